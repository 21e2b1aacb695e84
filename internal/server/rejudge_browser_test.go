package server_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"

	"github.com/gridjudge/gridjudge/internal/browsertest"
	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestWeakenedTestsAreMendedByAnImportAndARejudge(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"python"}})
	mistake := judgetest.Example(t, "1938", model.WrongAnswer)
	p := judgetest.Must(j.Store.ProblemBySlug(t.Context(), "1938"))(t)
	judgetest.Check(t, j.Store.EditProblem(t.Context(), p.ID, func(p *store.Problem) error {
		p.Programs = []model.Program{mistake} // the other mistakes would only take time
		return nil
	}))
	page := j.Browser(store.AdminName, browsertest.Options{})

	page.Open("/admin/problems/1938/strength")
	page.Click("#measure")
	strengthAtRest(t, j.Admin(), "1938")
	page.WaitForText("#standing", "Known mistakes caught: 1 of 1")
	page.Reload()
	var catching []string
	page.Eval(`[...document.querySelectorAll("[data-test]:has(.verdict)")].map((row) => row.dataset.test)`, &catching)
	page.ClickText("Tests")
	for _, name := range catching {
		page.Check(fmt.Sprintf(`#tests [aria-label=%q]`, name), true)
	}
	page.Click("#tests [value=delete]")
	page.WaitForText("#confirm", "No other test catches these mistakes")
	page.WaitForText("#confirm", mistake.Name)
	page.Click("#confirm button")
	page.ClickText("Strength")
	page.WaitForText("#mistakes", "it survives")

	submission := j.NewUser("learner").Submit("1938", mistake.Language, mistake.Source)
	page.Open(fmt.Sprint("/submissions/", submission))
	page.WaitForText("#verdict", "Accepted")

	page.Open("/admin/problems/1938/tests")
	// There is no room to turn, unless the trees in the corners are overlooked.
	page.Upload("#import [type=file]", rejudgeWindowsZip(t, "5\n1B111\n1B111\n1B111\nEEE11\n10111\n"))
	page.Click("#import button")
	page.Click("#confirm button")

	page.Open("/admin/rejudges")
	page.Select("#start [name=problem]", "1938")
	page.Click("#start button")
	page.WaitForText("#state", "Ready to apply")
	page.WaitForText("#changes", "Accepted Wrong answer")
	if got := j.Admin().Await(submission).Verdict; got != model.Accepted {
		t.Fatalf("the preview changed the verdict to %s", got)
	}
	page.Click("#apply")
	page.WaitForText("#state", "Applied")

	page.ClickText("History")
	page.WaitForText(fmt.Sprint("#submission-", submission), "Wrong answer before a rejudge: Accepted")
	page.Open(fmt.Sprint("/submissions/", submission))
	page.WaitForText("#verdicts li:first-child", "Wrong answer")
	page.WaitForText("#verdicts li:last-child", "Accepted")
	page.WaitForText("#counterexample", "on which it fails")
}

func TestDeletionIsWeighedOnAFreshJudge(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"c"}})
	id := strengthProblem(t, j, strengthMistake("prints-five.c", `puts("5");`), strengthMistake("silent.c", ""))
	admin := j.Admin()
	last := fmt.Sprint(judgetest.Must(j.Store.TestByName(t.Context(), id, "last"))(t).ID)
	var warning *judgetest.Response
	judgetest.Eventually(t, "the runs are done", func() bool {
		warning = admin.Post("/admin/problems/largest/tests/bulk", "action", "delete", "id", last)
		return !strings.Contains(warning.Body, "not known yet")
	})
	warning.Want(http.StatusOK, "No other test catches")
	if got := warning.Text("#confirm li"); got != "prints-five.c" {
		t.Errorf("the warning names %q, want only prints-five.c", got)
	}
	if got := strengthAtRest(t, admin, "largest"); got.Known != 3 {
		t.Errorf("%d runs were made, want 3: the first test already catches silent.c", got.Known)
	}
}

// rejudgeWindowsZip packs an input as Korean Windows does: CP949 names, backslashes, a BOM and CRLF.
func rejudgeWindowsZip(t *testing.T, input string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	name := judgetest.Must(korean.EUCKR.NewEncoder().String(`새 폴더\모서리.IN`))(t)
	file := judgetest.Must(w.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: true, Method: zip.Deflate}))(t)
	judgetest.Must(file.Write([]byte("\uFEFF" + strings.ReplaceAll(input, "\n", "\r\n"))))(t)
	judgetest.Check(t, w.Close())
	path := filepath.Join(t.TempDir(), "테스트.zip")
	judgetest.Check(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return path
}
