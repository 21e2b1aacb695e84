package store_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestRejudgeChangesNothingUntilApplied(t *testing.T) {
	f := newRejudging(t)
	accepted, wrong, answer := f.submit("c", "AC"), f.submit("c", "WA"), f.submit(model.AnswerLanguage, "AC")
	id := f.start(store.RejudgeScope{}, false)
	if state := judgetest.Must(f.ApplyRejudge(t.Context(), id))(t); state != store.RejudgeGrading {
		t.Fatalf("applying too early left it %s", state)
	}
	f.regrade(0, "WA")
	f.want(accepted, "AC")
	want := store.RejudgeSummary{Transitions: []store.Transition{{Before: "AC", After: "WA", Count: 1}}, Changed: 1, Unchanged: 1}
	preview := f.summary(id)

	f.apply(id)
	f.apply(id)
	f.want(accepted, "WA")
	f.want(wrong, "WA")
	f.want(answer, "AC")
	if diff := cmp.Diff([]store.RejudgeSummary{want, want}, []store.RejudgeSummary{preview, f.summary(id)}); diff != "" {
		t.Errorf("the summaries before and after applying:\n%s", diff)
	}
	if verdicts := judgetest.Must(f.Verdicts(t.Context(), accepted))(t); len(verdicts) != 2 || verdicts[1].Verdict != "AC" {
		t.Errorf("verdicts = %+v, want the new one and then AC", verdicts)
	}
	if state := judgetest.Must(f.CancelRejudge(t.Context(), id))(t); state != store.RejudgeApplied {
		t.Errorf("cancelling too late left it %s", state)
	}
}

func TestRejudgePressedTwiceIsOneUntilTheProblemChanges(t *testing.T) {
	f := newRejudging(t)
	f.submit("c", "AC")
	ids, errs := make([]int64, 4), make([]error, 4)
	var presses sync.WaitGroup
	for i := range ids {
		presses.Go(func() { ids[i], errs[i] = f.StartRejudge(t.Context(), store.RejudgeScope{}, f.user, false) })
	}
	presses.Wait()
	judgetest.Check(t, errors.Join(errs...))
	if tasks := f.count("tasks"); len(slices.Compact(slices.Clone(ids))) != 1 || tasks != 1 {
		t.Fatalf("rejudges %v with %d tasks, want one of each", ids, tasks)
	}
	f.regrade(0, "AC")
	judgetest.Must(f.AddTests(t.Context(), f.problem, f.user, nil))(t)
	if !f.summary(ids[0]).Outdated || f.start(store.RejudgeScope{}, false) == ids[0] {
		t.Error("after a change of the tests, the old rejudge must be outdated and a press must start a new one")
	}
}

func TestOverlappingRejudgesEndTheSameInAnyOrder(t *testing.T) {
	for _, order := range []string{"older first", "newer first", "at once"} {
		t.Run(order, func(t *testing.T) {
			f := newRejudging(t)
			submission := f.submit("c", "AC")
			older := f.start(store.RejudgeScope{}, false)
			f.regrade(1, "WA")
			newer := f.start(store.RejudgeScope{Submission: submission}, false)
			f.regrade(2, "TLE")
			switch order {
			case "older first":
				f.apply(older)
			case "newer first":
				f.apply(newer)
				if got := f.summary(older); got.Superseded != 1 || got.Changed != 0 {
					t.Errorf("the older one's preview is %+v, want it superseded", got)
				}
			}
			var applying sync.WaitGroup
			for _, id := range []int64{older, newer} {
				applying.Go(func() {
					if _, err := f.ApplyRejudge(t.Context(), id); err != nil {
						t.Error(err)
					}
				})
			}
			applying.Wait()
			f.want(submission, "TLE")
		})
	}
}

func TestRejudgeDuringTheFirstGrading(t *testing.T) {
	for name, firstEndsLate := range map[string]bool{"it ends before applying": false, "it ends after": true} {
		t.Run(name, func(t *testing.T) {
			f := newRejudging(t)
			submission := f.submit("c", "")
			first := f.claim(model.TaskGrade, model.PriorityLive)[0]
			id := f.start(store.RejudgeScope{}, false)
			f.regrade(2, "WA")
			if firstEndsLate {
				f.apply(id)
			}
			judgetest.Check(t, f.FinishGrading(t.Context(), first, 1, rejudgeOutcome("AC")))
			f.apply(id)
			f.want(submission, "WA")
		})
	}
}

func TestJudgeErrorOfARejudgeReplacesNothing(t *testing.T) {
	f := newRejudging(t)
	accepted, unlucky := f.submit("c", "AC"), f.submit("c", "JE")
	id := f.start(store.RejudgeScope{}, true)
	f.regrade(1, "JE")
	f.want(accepted, "AC")
	if got := f.summary(id); got.Failed != 2 || got.Changed != 0 {
		t.Errorf("summary = %+v, want two failed", got)
	}
	f.start(store.RejudgeScope{Filter: store.Filter{Verdict: "JE"}}, true)
	f.regrade(1, "WA")
	f.want(accepted, "AC")
	f.want(unlucky, "WA")
}

func TestDatabaseRefusesASecondCurrentVerdict(t *testing.T) {
	f := newRejudging(t)
	f.submit("c", "AC")
	f.start(store.RejudgeScope{}, false)
	_, err := f.db.Exec(t.Context(), `UPDATE judgements SET current = true`)
	if err == nil || !strings.Contains(err.Error(), "judgements_one_current") {
		t.Errorf("error = %v, want a violation of judgements_one_current", err)
	}
}

func TestCancelledRejudgeLeavesNoTrace(t *testing.T) {
	f := newRejudging(t)
	submission := f.submit("c", "AC")
	id := f.start(store.RejudgeScope{}, true)
	running := f.claim(model.TaskGrade, model.PriorityRejudge)[0]
	judgetest.Must(f.CancelRejudge(t.Context(), id))(t)
	if err := f.FinishGrading(t.Context(), running, 1, rejudgeOutcome("WA")); !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("finishing afterwards: %v, want a lost lease", err)
	}
	if state := judgetest.Must(f.ApplyRejudge(t.Context(), id))(t); state != store.RejudgeCancelled {
		t.Errorf("applying afterwards left it %s", state)
	}
	f.want(submission, "AC")
	if left := f.count("tasks") + f.count("judgements WHERE NOT current"); left != 0 {
		t.Errorf("%d tasks and staged judgements are left", left)
	}
}

func TestLargeRejudgeKeepsFewTasksOpen(t *testing.T) {
	const submissions = 230
	f := newRejudging(t)
	for range submissions {
		f.submit("c", "AC")
	}
	id := f.start(store.RejudgeScope{}, true)
	var open []int
	for range 4 {
		open = append(open, f.count("tasks WHERE finished_at IS NULL"))
		f.regrade(1, "WA")
	}
	if want := []int{100, 100, 30, 20}; !slices.Equal(open, want) {
		t.Errorf("open tasks = %v, want %v: three batches, then the first explanations", open, want)
	}
	rejudge := judgetest.Must(f.Rejudge(t.Context(), id))(t)
	if wrong := f.count("submissions WHERE verdict = 'WA'"); rejudge.State != store.RejudgeApplied || rejudge.Graded != submissions || wrong != submissions {
		t.Errorf("%+v with %d verdicts changed, want all applied", rejudge, wrong)
	}
	first, next, err := f.RejudgeChanges(t.Context(), id, 0, 200)
	judgetest.Check(t, err)
	rest, end, err := f.RejudgeChanges(t.Context(), id, next, 200)
	if len(first) != 200 || len(rest) != 30 || end != 0 || err != nil {
		t.Errorf("pages of %d and %d changes, then %d, %v", len(first), len(rest), end, err)
	}
}

func TestUnchangedFailureKeepsItsExplanation(t *testing.T) {
	f := newRejudging(t)
	submission := f.submit("c", "WA")
	explanation := model.Explanation{Counterexample: &model.Counterexample{Input: "1\n"}}
	judgetest.Check(t, f.FinishExplaining(t.Context(), f.claim(model.TaskExplain, model.PriorityExplain)[0], explanation))
	f.start(store.RejudgeScope{}, true)
	f.regrade(1, "WA")
	current := judgetest.Must(f.CurrentJudgement(t.Context(), submission))(t)
	got := judgetest.Must(f.Explained(t.Context(), current.ID))(t)
	if open := f.count("tasks WHERE finished_at IS NULL"); current.TestsVersion != 1 || !cmp.Equal(got.Explanation, explanation) || open != 0 {
		t.Errorf("explanation %+v of version %d with %d open tasks, want the old one carried over", got, current.TestsVersion, open)
	}
}
