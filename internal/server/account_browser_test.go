package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridjudge/gridjudge/internal/browsertest"
	"github.com/gridjudge/gridjudge/internal/judgetest"
)

func TestAccountsBrowserOnASchoolNetwork(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	page := j.Browser("", browsertest.Options{Language: "ko", MadeUpHost: true, Phone: true})
	page.Open("/account")
	page.ClickText("계정이 없나요? 회원 가입")
	page.Fill("[name=name]", "미나")
	page.Fill("[name=password]", judgetest.Password)
	page.Press(browsertest.Enter)

	page.Fill("[name=label]", "노트북")
	page.ClickText("토큰 만들기")
	token := page.Text("#new-token pre")
	page.ClickText("복사")
	page.WaitForText("#new-token button", "복사됨")
	page.Click("[name=label]")
	page.Press("v", browsertest.Ctrl)
	if pasted := page.Value("[name=label]"); pasted != token {
		t.Errorf("copied %q, want %q", pasted, token)
	}
	page.ClickText("폐기")
	page.WaitForText("#tokens", "아직 만든 토큰이 없습니다.")

	page.Fill("[name=current_password]", judgetest.Password)
	page.Fill("[name=new_password]", "새로 정한 비밀번호")
	page.ClickText("비밀번호 바꾸기")
	page.ClickText("로그아웃")

	page.Open("/problems/1938")
	page.Select("[name=language]", "python")
	page.Fill("[name=source]", "# 통나무\nprint(0)")
	page.ExpectStatus(http.StatusUnauthorized)
	page.Click("#submit")
	page.Fill("[name=held_name]", "미나")
	page.Fill("[name=held_password]", "새로 정한 비밀번호")
	page.ClickText("로그인하고 보내기")
	page.WaitForText("main", "# 통나무")
	page.WaitForText("#me", "미나")
}

func TestAccountsBrowserTeacherWithoutJavaScript(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	list := filepath.Join(t.TempDir(), "class.csv")
	judgetest.Check(t, os.WriteFile(list, []byte("Name;Student ID\r\nMina Kim;10101\r\n"), 0o600))
	page := j.Browser("admin", browsertest.Options{NoJavaScript: true, MadeUpHost: true})
	page.Open("/admin/users")
	page.Check("[name=registration_open]", false)
	page.Click("#access button")
	page.WaitForText("main", "The access settings are saved.")
	j.Visitor().Get("/register").Want(http.StatusForbidden)

	page.Upload("#class [type=file]", list)
	page.ClickText("Make the accounts")
	accountsSignIn(j.Visitor(), "10101", page.Text("#accounts code")).Want(http.StatusOK)
	page.ClickText("All users")
	page.Fill("[name=search]", "mina")
	page.Press(browsertest.Enter)
	page.ClickText("10101")
	page.ClickText("Reset the password")
	generated := page.Text("#new-password pre")
	page.ClickText("Give admin rights")
	page.ClickText("Disable the account")
	page.WaitForText("h2", "10101 Mina Kim admin rights disabled")
	accountsSignIn(j.Visitor(), "10101", generated).Want(http.StatusForbidden, "disabled")
}
