package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestTheTestFormKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	admin := judgetest.Start(t, judgetest.Options{}).Admin()
	typed := func(page *judgetest.Response) []string {
		return []string{page.Find("#test [name=name]").AttrOr("value", ""), page.Find("#test [name=input]").Text()}
	}
	const broken = "2 2 1\n</textarea>\n"
	refused := admin.Post(testsPages, "name", "a", "input", broken, "public", "on").Want(http.StatusBadRequest, "line 2")
	testsEqual(t, []string{"a", broken}, typed(refused))
	admin.Post(testsPages, "name", "\x00\xff", "input", "\x00\xff").Want(http.StatusBadRequest, "cannot be a name")

	admin.Post(testsPages, "name", "a", "input", testsGrid, "public", "on").Want(http.StatusOK, "Test a is saved.")
	admin.Post(testsPages, "input", testsGrid).Want(http.StatusOK, "Test test is saved. It has the same input as a.")
	added := testsOne(admin.API(http.MethodGet, testsAPI+"/a", nil), http.StatusOK)
	testsEqual(t, true, added.Public)

	page := testsPath(testsPages, added.ID)
	admin.API(http.MethodDelete, testsAPI+"/a", nil).Want(http.StatusNoContent)
	late := admin.Post(page, "name", "b", "input", testsGrid).Want(http.StatusConflict, "meanwhile")
	testsEqual(t, []string{"b", testsGrid}, typed(late))
	testsEqual(t, 1, admin.Get(page).Want(http.StatusOK, "Restore").Find("figure").Length())
	admin.Get(testsPath("/admin/problems/1938/tests", added.ID)).Want(http.StatusNotFound)
}

func TestALargeTestIsRenamedWithoutItsBody(t *testing.T) {
	t.Parallel()
	admin := judgetest.Start(t, judgetest.Options{}).Admin()
	large := testsAdd(admin, "large", "300 300 1\n"+strings.Repeat(strings.Repeat("0", 300)+"\n", 300))
	path := testsPath(testsPages, large.ID)
	page := admin.Get(path).Want(http.StatusOK, "too large to edit", "599")
	testsEqual(t, []int{0, 1}, []int{page.Find("textarea").Length(), page.Find("figure img").Length()})
	admin.Post(path, "name", "open-field").Want(http.StatusOK, "Test open-field is saved.")
	testsEqual(t, large.Input, admin.Get(path+"/input").Want(http.StatusOK).Body)
}

func TestDeletingTheOnlyTestThatCatchesAMistakeWarnsFirst(t *testing.T) {
	t.Parallel()
	judge := judgetest.Start(t, judgetest.Options{})
	admin, ctx := judge.Admin(), t.Context()
	p := judgetest.Must(judge.Store.ProblemBySlug(ctx, "14442"))(t)
	strength := judgetest.Must(judge.Store.Strength(ctx, p, judgetest.Must(judge.Store.Settings(ctx))(t).TimeScale))(t)
	remove := func(i int, fields ...string) *judgetest.Response {
		return admin.Post(testsPages+"/bulk", append(fields, "action", "delete", "id", fmt.Sprint(strength.Tests[i].ID))...)
	}
	remove(0).Want(http.StatusOK, "It is not known yet")

	// The first test catches every mistake, and the second all but one.
	for m, mistake := range strength.Mistakes {
		for i, test := range strength.Tests {
			verdict := model.Accepted
			if i == 0 || i == 1 && m > 0 {
				verdict = mistake.Expect
			}
			judgetest.Check(t, judge.Store.SaveCatch(ctx, p.ID, mistake, test.Test, verdict))
		}
	}
	warning := remove(0).Want(http.StatusOK, "No other test catches", strength.Tests[0].Name, strength.Mistakes[0].Summary.In("en"))
	testsEqual(t, 1, warning.Find("#confirm li").Length())
	testsEqual(t, len(strength.Tests), len(testsNames(admin)))
	remove(1).Want(http.StatusOK, "Tests deleted: 1.")
	remove(0, "confirmed", "yes").Want(http.StatusOK, "Tests deleted: 1.")
	testsEqual(t, len(strength.Tests)-2, len(testsNames(admin)))
}

func TestAProblemWithoutASolutionTakesExpectedOutputs(t *testing.T) {
	t.Parallel()
	judge := judgetest.Start(t, judgetest.Options{})
	admin := judge.Admin()
	id := judgetest.Must(judge.Store.CreateProblem(t.Context(), model.Problem{Slug: "sum", Title: model.Localized{"en": "Sum"}}))(t)
	const pages, scripts = "/admin/problems/sum/tests", "/problems/sum/tests"
	testsEqual(t, 0, admin.Get(pages).Want(http.StatusOK, "no tests yet").Find("#generate").Length())
	form := admin.Get(pages + "/new").Want(http.StatusOK)
	testsEqual(t, []int{1, 0}, []int{form.Find("[name=expected]").Length(), form.Find("[name=preview], #grid-tools").Length()})

	admin.Post(pages, "name", "a", "input", "1 2\r\n", "expected", "").Want(http.StatusBadRequest, "no model solution")
	admin.Post(pages, "name", "a", "input", "1 2\r\n", "expected", "4\r\n").Want(http.StatusOK, "Test a is saved.")
	added := testsOne(admin.API(http.MethodGet, scripts+"/a", nil), http.StatusOK)
	admin.Post(testsPath(pages, added.ID), "name", "a", "input", "1 2\r\n", "expected", "3").Want(http.StatusOK, "Test a is saved.")
	edited := testsOne(admin.API(http.MethodPatch, scripts+"/a", judgetest.Object{"input": "2 1\n"}), http.StatusOK)
	testsEqual(t, []string{"2 1\n", "3"}, []string{edited.Input, edited.Expected})
	testsUpload(t, admin, pages, "1.in", "2 1\n", "1.out", "5\n").Want(http.StatusOK, "Refused: it has the same input as a")

	preview := testsUpload(t, admin, pages, "1.in", "2 2\n", "1.out", "4\n").Want(http.StatusOK, "Add the new tests")
	judgetest.Check(t, judge.Store.EditProblem(t.Context(), id, func(p *store.Problem) error {
		p.Comparison.IgnoreCase = true
		return nil
	}))
	admin.Post(preview.Path).Want(http.StatusConflict, "has been edited")
	judge.Visitor().API(http.MethodGet, scripts, nil).Want(http.StatusNotFound)
	admin.API(http.MethodDelete, scripts+"/a", nil).Want(http.StatusNoContent) // the last test, but the problem is hidden
}
