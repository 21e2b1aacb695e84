package server_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"

	"github.com/gridjudge/gridjudge/internal/judgetest"
)

func TestAccountsOwnPasswordNameAndTokens(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	mina, elsewhere := j.NewUser("mina"), j.Visitor()
	accountsSignIn(elsewhere, "mina", judgetest.Password)
	change := func(current, chosen string) *judgetest.Response {
		return mina.Post("/account/password", "current_password", current, "new_password", chosen)
	}
	change("wrong", "a new password").Want(http.StatusBadRequest, "current password is wrong")
	change(judgetest.Password, "short").Want(http.StatusBadRequest, "8 to 256")
	accountsWantUser(t, elsewhere, "mina")
	change(judgetest.Password, "a new password").Want(http.StatusOK, "password is changed")
	accountsWantUser(t, mina, "mina")
	accountsWantUser(t, elsewhere, "")
	accountsSignIn(elsewhere, "mina", judgetest.Password).Want(http.StatusUnauthorized)
	accountsSignIn(elsewhere, "mina", "a new password").Want(http.StatusOK)

	long := strings.Repeat("가", 65)
	for typed, shown := range map[string]string{"김\x00 \n\"<b>\xff": "김 \"<b>\uFFFD", long: long} {
		if got := mina.Post("/account/display-name", "display_name", typed).Find("[name=display_name]").AttrOr("value", ""); got != shown {
			t.Errorf("%q is shown as %q", typed, got)
		}
	}
	mina.Post("/account/tokens", "label", long).Want(http.StatusBadRequest, "at most 64")

	made := mina.Post("/account/tokens", "label", "<laptop>").Want(http.StatusCreated, "JUDGE_SERVER="+j.URL)
	mina.Token = made.Text("#new-token pre")
	mina.Submit("1938", "python", "print(0)")
	list := mina.Get("/account").Want(http.StatusOK, "<laptop>")
	if strings.Contains(list.Body, mina.Token) || made.Header.Get("Cache-Control") != "no-store" {
		t.Error("the token can be read again")
	}
	revoke := list.Find("#tokens tbody form").AttrOr("action", "")
	j.Admin().Post(revoke).Want(http.StatusNotFound)
	mina.Post(revoke).Want(http.StatusOK, "is revoked")
	mina.API(http.MethodGet, "/problems", nil).Want(http.StatusUnauthorized)
}

func TestAccountsClosingTheJudge(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	admin, mina, visitor := j.Admin(), j.NewUser("mina"), j.Visitor()
	mina.Submit("1938", "python", "print(0)")
	mina.Post("/admin/access").Want(http.StatusForbidden)
	admin.Post("/admin/access", "sign_in_to_read", "on").Want(http.StatusOK, "are saved")

	jun := judgetest.Object{"name": "jun", "password": judgetest.Password}
	visitor.Get("/register").Want(http.StatusForbidden, "closed")
	visitor.Post("/register", "name", "jun", "password", judgetest.Password).Want(http.StatusForbidden, "closed")
	visitor.API(http.MethodPost, "/users", jun).Want(http.StatusForbidden, "closed")
	admin.API(http.MethodPost, "/users", jun).Want(http.StatusCreated)

	for _, path := range []string{"/", "/problems/1938", "/problems/1938/editorial", "/submissions?user=mina", "/submissions/1", "/submissions/live?new=1"} {
		for _, method := range []string{http.MethodGet, http.MethodHead} {
			if got := visitor.Do(method, path, "", nil); got.Path != "/login?next="+url.QueryEscape(path) {
				t.Errorf("%s %s led to %s", method, path, got.Path)
			}
		}
	}
	mina.Get("/submissions/1").Want(http.StatusOK, "print(0)")
	for _, path := range []string{"/problems", "/submissions", "/submissions/1"} {
		visitor.API(http.MethodGet, path, nil).Want(http.StatusUnauthorized)
		mina.API(http.MethodGet, path, nil).Want(http.StatusOK)
	}
	visitor.Get("/healthz").Want(http.StatusOK)
}

func TestAccountsManagingAUser(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	admin, mina := j.Admin(), j.NewUser("미나")
	const path = "/admin/users/미나"
	mina.Post(path+"/admin", "on", "true").Want(http.StatusForbidden)
	admin.Get("/admin/users/nobody%00").Want(http.StatusNotFound)
	admin.Post(path+"/admin").Want(http.StatusBadRequest, "true or false")

	admin.Post(path+"/disabled", "on", "true").Want(http.StatusOK, "Enable the account")
	mina.API(http.MethodGet, "/problems", nil).Want(http.StatusUnauthorized)
	accountsSignIn(j.Visitor(), "미나", judgetest.Password).Want(http.StatusForbidden, "disabled")
	admin.Post(path+"/disabled", "on", "false").Want(http.StatusOK)
	mina.API(http.MethodGet, "/problems", nil).Want(http.StatusOK)
	accountsWantUser(t, mina, "")

	accountsSignIn(mina, "미나", judgetest.Password)
	generated := admin.Post(path + "/password").Want(http.StatusOK).Text("#new-password pre")
	accountsWantUser(t, mina, "")
	mina.API(http.MethodGet, "/problems", nil).Want(http.StatusUnauthorized)
	accountsSignIn(mina, "미나", generated).Want(http.StatusOK)

	admin.Post("/admin/users/admin/admin", "on", "false").Want(http.StatusBadRequest, "without an admin")
	admin.Post("/admin/users/admin/disabled", "on", "true").Want(http.StatusBadRequest, "without an admin")
	admin.Post(path+"/admin", "on", "true").Want(http.StatusOK)
	admin.Post("/admin/users/admin/admin", "on", "false").Want(http.StatusOK)
	admin.Get("/admin/users").Want(http.StatusForbidden)
	mina.Get("/admin/users").Want(http.StatusOK)
}

func TestAccountsListIsSearchedAndPaged(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	for i := range 52 {
		j.NewUser(fmt.Sprintf("S%02d", i))
	}
	admin := j.Admin()
	judgetest.Check(t, j.Store.SetDisplayName(t.Context(), admin.User.ID, "박 교원"))
	first := admin.Get("/admin/users?search=s")
	last := admin.Get(first.Find("[rel=next]").AttrOr("href", ""))
	if first.Find("#users tbody tr").Length() != 50 || last.Text("#users tbody a") != "S50S51" || last.Find("[rel=next]").Length() != 0 {
		t.Errorf("pages of %q and %q", first.Text("#users tbody a"), last.Text("#users tbody a"))
	}
	for search, want := range map[string]string{"교원": "admin", "s07": "S07", "%": "", "\x00\xff": ""} {
		if got := admin.Get("/admin/users?search=" + url.QueryEscape(search)).Want(http.StatusOK).Text("#users tbody a"); got != want {
			t.Errorf("%q finds %q", search, got)
		}
	}
}

func TestAccountsForAClass(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	admin := j.Admin()
	const clashing = "이름,아이디\n김민수,\n박지우,Admin\n"
	refused := accountsUpload(t, admin, "/admin/class", "반.csv", judgetest.Must(korean.EUCKR.NewEncoder().String(clashing))(t))
	if kept := refused.Want(http.StatusBadRequest, "Line 3", "already a user “Admin”").Find("[name=list]").Text(); kept != clashing {
		t.Errorf("the form holds %q", kept)
	}

	send := func() *judgetest.Response {
		return admin.Post("/admin/class", "key", refused.Find("#class [name=key]").AttrOr("value", ""),
			"list", "이름\t학번\n김민수\t\n김민수\t\n=1+1\t10103\n").Want(http.StatusCreated, "New accounts: 3", "김민수2 namesake")
	}
	made := send()
	cell := func(row int) string { return made.Find("#accounts code").Eq(row).Text() }
	_, encoded, _ := strings.Cut(made.Find("#download").AttrOr("href", ""), ",")
	file := string(judgetest.Must(base64.StdEncoding.DecodeString(encoded))(t))
	want := fmt.Sprintf("\uFEFFDisplay name,User name,Password\r\n김민수,김민수,%s\r\n김민수,김민수2,%s\r\n'=1+1,10103,%s\r\n", cell(0), cell(1), cell(2))
	if file != want || cell(0) == cell(1) {
		t.Errorf("the file is %q, want %q", file, want)
	}
	if again := send(); again.Text("#accounts") != made.Text("#accounts") {
		t.Errorf("a double click gave %q", again.Text("#accounts"))
	}
	accountsSignIn(j.Visitor(), "김민수2", cell(1)).Want(http.StatusOK)
	if users := judgetest.Must(j.Store.SearchUsers(t.Context(), "", "", 10))(t); len(users) != 4 {
		t.Errorf("the users are %v", users)
	}
}
