package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
)

func TestAccountsRegisterSignInAndOut(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	c := j.Visitor()
	if got := c.Post("/register", "name", norm.NFD.String(" 민수Kim "), "password", judgetest.Password, "next", "/problems/1938"); got.Path != "/problems/1938" {
		t.Errorf("registering led to %s", got.Path)
	}
	accountsWantUser(t, c, "민수Kim")
	j.Visitor().Post("/register", "name", "민수kIM", "password", judgetest.Password).Want(http.StatusConflict, "taken")
	if short := j.Visitor().Post("/register", "name", "<mina>", "password", "short"); short.Find("[name=name]").AttrOr("value", "") != "<mina>" {
		t.Errorf("the typed name is lost: %s", short.Body)
	}

	site := judgetest.Must(url.Parse(j.URL))(t)
	copied := j.Visitor()
	copied.HTTP.Jar.SetCookies(site, c.HTTP.Jar.Cookies(site))
	c.Post("/logout")
	accountsWantUser(t, copied, "")

	for _, name := range []string{"nobody", "민수kim", "a\x00b", "a\xffb"} {
		accountsSignIn(c, name, "wrong\x00\xff").Want(http.StatusUnauthorized, "The name or the password is wrong.")
	}
	for _, name := range []string{"a\x00b", "a\xffb", ""} {
		c.Post("/register", "name", name, "password", judgetest.Password).Want(http.StatusBadRequest, "1 to 32 letters")
	}
	accountsSignIn(c, norm.NFD.String("민수KIM"), judgetest.Password)
	accountsWantUser(t, c, "민수Kim")
}

func TestAccountsThroughTheAPI(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	c, mina := j.Visitor(), judgetest.Object{"name": "mina", "password": judgetest.Password}
	c.Token = "stale"
	c.API(http.MethodGet, "/problems", nil).Want(http.StatusUnauthorized, "valid token")
	c.API(http.MethodPost, "/users", mina).Want(http.StatusCreated)
	c.API(http.MethodPost, "/users", mina).Want(http.StatusConflict)
	c.API(http.MethodPost, "/tokens", judgetest.Object{"name": "mina"}).Want(http.StatusUnauthorized)
	var made struct{ Token string }
	c.API(http.MethodPost, "/tokens", mina).Want(http.StatusCreated).JSON(&made)
	c.Token = made.Token
	c.Submit("1938", "python", "print(0)")
	accountsWantUser(t, c, "") // a token opens no page

	browser := j.NewUser("jun")
	browser.Token = "" // and a cookie no API
	browser.API(http.MethodPost, "/submissions", judgetest.Object{}).Want(http.StatusUnauthorized)
}

func TestAccountsRedirectsStayOnTheSite(t *testing.T) {
	t.Parallel()
	c := judgetest.Start(t, judgetest.Options{}).Visitor()
	c.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for _, next := range []string{"https://other.example/", "//other.example", `/\other.example`, "/\t/other.example", "javascript:alert(1)"} {
		for _, got := range []*judgetest.Response{
			c.Get("/language/ko?next=" + url.QueryEscape(next)),
			c.Post("/login", "name", "admin", "password", judgetest.Password, "next", next),
		} {
			if to := got.Want(http.StatusSeeOther).Header.Get("Location"); to != "/" {
				t.Errorf("%s with %q leads to %q", got.Path, next, to)
			}
		}
	}
}

func TestAccountsAnExpiredSessionKeepsTheSource(t *testing.T) {
	t.Parallel()
	const path, source = "/problems/1938/programs", "\n# 통나무 </textarea>\nprint(0)\n"
	j := judgetest.Start(t, judgetest.Options{})
	mina := j.NewUser("mina")
	judgetest.Check(t, j.Store.SetDisabled(t.Context(), j.NewUser("jun").User.ID, true))
	db := judgetest.Must(pgx.Connect(t.Context(), j.DatabaseURL))(t)
	defer db.Close(t.Context())

	for i, send := range []func() *judgetest.Response{
		func() *judgetest.Response { return mina.Post(path, "language", "python", "source", source) },
		func() *judgetest.Response { return accountsUpload(t, mina, path, "log.py", "\uFEFF"+source) },
	} {
		judgetest.Must(db.Exec(t.Context(), `UPDATE sessions SET expires_at = now()`))(t)
		held := send().Want(http.StatusUnauthorized, "is kept below")
		held = accountsResend(mina, held, "jun", judgetest.Password).Want(http.StatusUnauthorized, "disabled")
		held = accountsResend(mina, held, "mina", "mistyped").Want(http.StatusUnauthorized, "password is wrong")
		if strings.Contains(held.Body, "mistyped") {
			t.Error("the page holds the password")
		}
		id := int64(i + 1)
		if got := accountsResend(mina, held, "", judgetest.Password).Want(http.StatusOK); got.Path != fmt.Sprint("/submissions/", id) {
			t.Fatalf("sending again led to %s", got.Path)
		}
		if stored := judgetest.Must(j.Store.Source(t.Context(), id))(t); string(stored.Text) != source {
			t.Errorf("stored %q", stored.Text)
		}
		if result := mina.API(http.MethodGet, fmt.Sprint("/submissions/", id), nil).Result(); result.Language != "python" || result.Status != model.Queued {
			t.Errorf("got %+v", result)
		}
	}
	accountsUpload(t, j.Visitor(), path, "tests.zip", "PK\x03\x04\x00").Want(http.StatusUnauthorized, "tests.zip could not be kept")
	if page := j.Visitor().Post("/account/password", "new_password", "a secret").Want(http.StatusUnauthorized); strings.Contains(page.Body, "a secret") {
		t.Error("the page holds the password")
	}
}

func TestAccountsAnOutageKeepsTheTypedName(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	db := judgetest.Must(pgx.Connect(t.Context(), j.DatabaseURL))(t)
	defer db.Close(t.Context())
	judgetest.Must(db.Exec(t.Context(), `
		CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER full_disk BEFORE INSERT ON sessions EXECUTE FUNCTION full_disk()`))(t)
	c := j.Visitor()
	held := c.Post("/login", "name", "admin", "password", judgetest.Password, "next", "/account").Want(http.StatusServiceUnavailable)
	if strings.Contains(held.Body, judgetest.Password) {
		t.Error("the page holds the password")
	}
	judgetest.Must(db.Exec(t.Context(), `DROP TRIGGER full_disk ON sessions`))(t)
	accountsResend(c, held, "", judgetest.Password).Want(http.StatusOK, "Account admin")
}
