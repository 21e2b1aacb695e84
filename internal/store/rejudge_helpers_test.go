package store_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/localpg/pgtest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// rejudging is a store with one user and one problem, in which the test plays the worker.
type rejudging struct {
	*store.Store
	t             *testing.T
	db            *pgx.Conn
	user, problem int64
}

func newRejudging(t *testing.T) *rejudging {
	t.Helper()
	t.Parallel()
	url := pgtest.NewDatabase(t)
	f := &rejudging{Store: judgetest.Must(store.Open(t.Context(), url))(t), t: t, db: judgetest.Must(pgx.Connect(t.Context(), url))(t)}
	t.Cleanup(func() { f.Close(); _ = f.db.Close(t.Context()) })
	f.user = judgetest.Must(f.CreateUser(t.Context(), store.User{Name: "learner"}))(t).ID
	f.problem = judgetest.Must(f.CreateProblem(t.Context(), model.Problem{Slug: "sum"}))(t)
	return f
}

func (f *rejudging) count(sql string) (n int) {
	f.t.Helper()
	judgetest.Check(f.t, f.db.QueryRow(f.t.Context(), "SELECT count(*) FROM "+sql).Scan(&n))
	return n
}

// submit stores a program with a verdict, or queues it if that is empty.
func (f *rejudging) submit(language string, verdict model.Verdict) int64 {
	f.t.Helper()
	submission := store.NewSubmission{UserID: f.user, ProblemID: f.problem, Language: language}
	if verdict != "" {
		submission.Outcome = new(rejudgeOutcome(verdict))
	}
	return judgetest.Must(f.Submit(f.t.Context(), submission))(f.t)
}

func rejudgeOutcome(verdict model.Verdict) model.Outcome {
	return model.Outcome{Verdict: verdict, Runs: []model.Run{{Test: model.Test{Name: "only"}, Verdict: verdict}}}
}

func (f *rejudging) start(scope store.RejudgeScope, automatic bool) int64 {
	f.t.Helper()
	return judgetest.Must(f.StartRejudge(f.t.Context(), scope, f.user, automatic))(f.t)
}

// claim takes every queued task of a kind and priority.
func (f *rejudging) claim(kind model.TaskKind, priority model.Priority) (leases []store.Lease) {
	f.t.Helper()
	rows, _ := f.db.Query(f.t.Context(), `SELECT id FROM tasks WHERE state = 'queued' AND kind = $1 AND priority = $2`, kind, priority)
	for _, id := range judgetest.Must(pgx.CollectRows(rows, pgx.RowTo[int64]))(f.t) {
		leases = append(leases, judgetest.Must(f.Claim(f.t.Context(), id, "worker"))(f.t))
	}
	return leases
}

// regrade gives the queued rejudge tasks a verdict on a version of the tests.
func (f *rejudging) regrade(version int64, verdict model.Verdict) {
	f.t.Helper()
	for _, lease := range f.claim(model.TaskGrade, model.PriorityRejudge) {
		judgetest.Check(f.t, f.FinishGrading(f.t.Context(), lease, version, rejudgeOutcome(verdict)))
	}
	judgetest.Check(f.t, f.AdvanceRejudges(f.t.Context()))
}

func (f *rejudging) apply(id int64) {
	f.t.Helper()
	if state := judgetest.Must(f.ApplyRejudge(f.t.Context(), id))(f.t); state != store.RejudgeApplied {
		f.t.Fatalf("rejudge %d is %s after applying", id, state)
	}
}

// want checks a submission's verdict, and that its one current judgement agrees.
func (f *rejudging) want(id int64, verdict model.Verdict) {
	f.t.Helper()
	got := judgetest.Must(f.Submission(f.t.Context(), id))(f.t).Verdict
	if current := judgetest.Must(f.CurrentJudgement(f.t.Context(), id))(f.t).Verdict; got != verdict || current != verdict {
		f.t.Errorf("submission %d is %q and its judgement %q, want %q", id, got, current, verdict)
	}
}

func (f *rejudging) summary(id int64) store.RejudgeSummary {
	f.t.Helper()
	return judgetest.Must(f.RejudgeSummary(f.t.Context(), id))(f.t)
}
