package server_test

import (
	"bytes"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/server"
)

// accountsBehindProxy starts a judge that takes the test itself for its proxy.
func accountsBehindProxy(t *testing.T) *judgetest.Judge {
	t.Helper()
	proxy := &net.IPNet{IP: net.IPv4(127, 0, 0, 1), Mask: net.CIDRMask(128, 128)}
	return judgetest.Start(t, judgetest.Options{Server: server.Config{TrustedProxies: []*net.IPNet{proxy}}})
}

func accountsSignIn(c *judgetest.Client, name, password string) *judgetest.Response {
	return c.Post("/login", "name", name, "password", password)
}

// accountsWantUser checks who a client's session says that it is; "" is nobody.
func accountsWantUser(t *testing.T, c *judgetest.Client, name string) {
	t.Helper()
	if got := c.Get("/register").Text("#me"); got != name {
		t.Errorf("signed in as %q, want %q", got, name)
	}
}

func accountsUpload(t *testing.T, c *judgetest.Client, path, fileName, content string) *judgetest.Response {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	judgetest.Must(judgetest.Must(form.CreateFormFile("file", fileName))(t).Write([]byte(content)))(t)
	judgetest.Check(t, form.Close())
	return c.Do(http.MethodPost, path, form.FormDataContentType(), &body)
}

// accountsResend sends a held form again with a password, and with a name unless that is "".
func accountsResend(c *judgetest.Client, held *judgetest.Response, name, password string) *judgetest.Response {
	var fields []string
	held.Find("#held input, #held textarea").Each(func(_ int, field *goquery.Selection) {
		value := field.AttrOr("value", strings.ReplaceAll(field.Text(), "\n", "\r\n")) // as a browser sends a text area
		if field.Is("[type=password]") {
			value = password
		} else if field.Is("[autocomplete=username]") && name != "" {
			value = name
		}
		fields = append(fields, field.AttrOr("name", ""), value)
	})
	return c.Post(held.Find("#held").AttrOr("action", ""), fields...)
}
