package store_test

import (
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestHidingATestHidesItInOldVerdicts(t *testing.T) {
	f, ctx := newRejudging(t), t.Context()
	test := func(public bool, input, expected string) model.Test {
		return judgetest.Must(f.PutTestBodies(ctx, model.Test{Name: "a", Public: public}, []byte(input), []byte(expected)))(t)
	}
	live := func() int64 { return judgetest.Must(f.TestByName(ctx, f.problem, "a"))(t).ID }
	add := func(test model.Test) { judgetest.Must(f.AddTests(ctx, f.problem, f.user, []model.Test{test}))(t) }
	edit := func(test model.Test) { judgetest.Must(f.EditTest(ctx, f.problem, f.user, live(), test))(t) }
	remove := func() { judgetest.Check(t, f.DeleteTests(ctx, f.problem, []int64{live()})) }
	replace := func(test model.Test) {
		judgetest.Must(f.ImportProblem(ctx, store.ProblemImport{
			Definition: model.Problem{Slug: "sum"}, Tests: []model.Test{test}, UserID: f.user, Replace: true,
		}))(t)
	}

	original := test(true, "1", "1")
	add(original)
	outcome := model.Outcome{Verdict: model.Accepted, Runs: []model.Run{{Test: original, Verdict: model.Accepted}}}
	id := judgetest.Must(f.Submit(ctx, store.NewSubmission{UserID: f.user, ProblemID: f.problem, Language: "c", Outcome: &outcome}))(t)
	for _, step := range []struct {
		name   string
		change func()
		shown  bool
	}{
		{"a new output", func() { edit(test(true, "1", "2")) }, true},
		{"hiding the edited test", func() { edit(test(false, "1", "2")) }, false},
		{"deleting the hidden test", remove, false},
		{"adding it as public", func() { add(original) }, true},
		{"deleting the public test", remove, true},
		{"adding it as hidden", func() { add(test(false, "1", "1")) }, false},
		{"a package that shows it", func() { replace(original) }, true},
		{"a package that hides it", func() { replace(test(false, "1", "1")) }, false},
		{"making it public", func() { edit(original) }, true},
		{"hiding it with a new input", func() { edit(test(false, "2", "2")) }, false},
	} {
		step.change()
		if got := judgetest.Must(f.CurrentJudgement(ctx, id))(t).Runs[0].Test.Public; got != step.shown {
			t.Errorf("after %s, the old verdict shows the test: %t, want %t", step.name, got, step.shown)
		}
	}
}
