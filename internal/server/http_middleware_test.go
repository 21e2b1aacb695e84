package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gridjudge/gridjudge/internal/judgetest"
)

func TestAccountsFormsFromOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	mina := j.NewUser("mina")
	for _, c := range []struct {
		fetchSite, origin string
		status            int
	}{
		{"same-origin", j.URL, http.StatusOK},
		{"", j.URL, http.StatusOK}, // plain HTTP has no Sec-Fetch-Site
		{"", "", http.StatusOK},    // not a browser
		{"cross-site", "https://other.example", http.StatusForbidden},
		{"same-site", j.URL, http.StatusForbidden},
		{"", "http://other.example", http.StatusForbidden},
		{"", "null", http.StatusForbidden},
	} {
		mina.Header = http.Header{"Sec-Fetch-Site": {c.fetchSite}, "Origin": {c.origin}}
		name := fmt.Sprint(c)
		mina.Post("/account/display-name", "display_name", name).Want(c.status)
		saved := judgetest.Must(j.Store.UserByName(t.Context(), "mina"))(t).DisplayName
		if (saved == strings.Join(strings.Fields(name), " ")) != (c.status == http.StatusOK) {
			t.Errorf("%v: the display name is %q", c, saved)
		}
	}
	accountsSignIn(mina, "admin", judgetest.Password).Want(http.StatusForbidden, "another site")
}

// accountsGuess tries wrong passwords, each from the address that is given for it, until it is stopped.
func accountsGuess(t *testing.T, c *judgetest.Client, name string, address func(try int) string) *judgetest.Response {
	t.Helper()
	for try := range 100 {
		c.Header.Set("X-Forwarded-For", address(try))
		if got := accountsSignIn(c, name, "a guess"); got.Status != http.StatusUnauthorized {
			if try < 10 || got.Header.Get("Retry-After") == "" {
				t.Errorf("stopped at try %d with %v", try, got.Header)
			}
			return got.Want(http.StatusTooManyRequests, "the limit is 10 a minute")
		}
	}
	t.Fatal("guessing was not stopped")
	return nil
}

func accountsSessionCookie(t *testing.T, j *judgetest.Judge, proto string) *http.Cookie {
	t.Helper()
	c := j.Visitor()
	c.Header.Set("X-Forwarded-Proto", proto)
	c.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cookie := judgetest.Must(http.ParseSetCookie(accountsSignIn(c, "admin", judgetest.Password).Header.Get("Set-Cookie")))(t)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Domain != "" {
		t.Errorf("unsafe cookie %v", cookie)
	}
	return cookie
}

func TestAccountsForwardedHeadersAreIgnoredWithoutAProxy(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	if accountsSessionCookie(t, j, "https").Secure {
		t.Error("X-Forwarded-Proto was believed")
	}
	stopped := accountsGuess(t, j.Visitor(), "Nobody", func(try int) string { return fmt.Sprint("192.0.2.", try) })
	if stopped.Find("[name=name]").AttrOr("value", "") != "Nobody" {
		t.Error("the typed name is lost")
	}
}

func TestAccountsForwardedHeadersOfAProxyCount(t *testing.T) {
	t.Parallel()
	j := accountsBehindProxy(t)
	if !accountsSessionCookie(t, j, "https").Secure || accountsSessionCookie(t, j, "http").Secure {
		t.Error("Secure does not follow X-Forwarded-Proto")
	}
	// Neither what a client puts before the proxy's entry, nor its choice within a /64, makes it another.
	c := j.Visitor()
	accountsGuess(t, c, "admin", func(try int) string { return fmt.Sprintf("192.0.2.%d, 2001:db8::%d", try, try) })
	c.Header.Set("X-Forwarded-For", "198.51.100.1")
	accountsSignIn(c, "admin", judgetest.Password).Want(http.StatusOK)
}

func TestAccountsAClassroomGetsInFromOneAddress(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	for i := range 60 {
		student := judgetest.Object{"name": fmt.Sprint("학생", i), "password": judgetest.Password}
		j.Visitor().API(http.MethodPost, "/users", student).Want(http.StatusCreated)
		j.Visitor().API(http.MethodPost, "/tokens", student).Want(http.StatusCreated)
	}
}

func TestAccountsOversizedBodiesAreRefusedBeforeTheyEnd(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	const size = 70 << 10
	for _, path := range []string{"/login", "/api/v1/users"} {
		for _, rest := range []string{
			fmt.Sprintf("Content-Length: %d\r\n\r\n", size),
			"Content-Length: 10000000000\r\n\r\n",
			fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n", size, strings.Repeat("a", size)),
		} {
			conn := judgetest.Must(net.Dial("tcp", strings.TrimPrefix(j.URL, "http://")))(t)
			// A server that waited for the body would take 30 s.
			judgetest.Check(t, conn.SetDeadline(time.Now().Add(25*time.Second)))
			fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: judge\r\nContent-Type: application/x-www-form-urlencoded\r\n%s", path, rest)
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			judgetest.Check(t, err)
			body := string(judgetest.Must(io.ReadAll(response.Body))(t))
			if response.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(body, "the limit here is 64 KB") {
				t.Errorf("%s with %.40q: %s %s", path, rest, response.Status, body)
			}
			response.Body.Close()
			conn.Close()
		}
	}
}

func TestAccountsHeadAndSecurityHeadersAreEverywhere(t *testing.T) {
	t.Parallel()
	c := judgetest.Start(t, judgetest.Options{}).Visitor()
	c.HTTP.Timeout = time.Minute
	// The stream is first: were it still running, the next request on its connection would hang.
	c.Do(http.MethodHead, "/submissions/live", "", nil).Want(http.StatusOK)
	for _, path := range []string{"/", "/healthz", "/static/site.css", "/account", "/api/v1/problems", "/nowhere"} {
		head, get := c.Do(http.MethodHead, path, "", nil), c.Get(path)
		if head.Status != get.Status || head.Path != get.Path || head.Header.Get("Content-Type") != get.Header.Get("Content-Type") {
			t.Errorf("%s: HEAD gave %d %v, GET %d %v", path, head.Status, head.Header, get.Status, get.Header)
		}
		policy := get.Header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || get.Header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: headers %v", path, get.Header)
		}
	}
}
