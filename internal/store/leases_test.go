package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/gridjudge/gridjudge/internal/localpg/pgtest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// queueRig is a store with one problem, whose test plays the workers and the clock.
type queueRig struct {
	*store.Store
	db      *pgxpool.Pool
	problem int64
	t       *testing.T
}

func newQueueRig(t *testing.T) *queueRig {
	t.Helper()
	t.Parallel()
	q, url := &queueRig{t: t}, pgtest.NewDatabase(t)
	var err error
	q.Store, err = store.Open(t.Context(), url)
	q.check(err)
	t.Cleanup(q.Close)
	q.db, err = pgxpool.New(t.Context(), url)
	q.check(err)
	t.Cleanup(q.db.Close)
	q.problem, err = q.InstallBuiltIn(t.Context(), model.Problem{Slug: "sum"})
	q.check(err)
	q.exec(`UPDATE problems SET explanations = false`)
	return q
}

func (q *queueRig) check(err error) {
	q.t.Helper()
	if err != nil {
		q.t.Fatal(err)
	}
}

func (q *queueRig) exec(sql string, args ...any) {
	q.t.Helper()
	_, err := q.db.Exec(q.t.Context(), sql, args...)
	q.check(err)
}

// want compares a query's one column, joined by spaces.
func (q *queueRig) want(sql, want string) {
	q.t.Helper()
	rows, _ := q.db.Query(q.t.Context(), sql)
	values, err := pgx.CollectRows(rows, pgx.RowTo[any])
	q.check(err)
	if got := strings.TrimSpace(fmt.Sprintln(values...)); got != want {
		q.t.Fatalf("%s: got %q, want %q", sql, got, want)
	}
}

func (q *queueRig) wantStates(want string) {
	q.t.Helper()
	q.want(`SELECT state FROM tasks ORDER BY id`, want)
}

func (q *queueRig) user(name string) int64 {
	user, err := q.CreateUser(q.t.Context(), store.User{Name: name})
	q.check(err)
	return user.ID
}

// submit queues programs. Their tasks are numbered from one.
func (q *queueRig) submit(user int64, count int) {
	for range count {
		_, err := q.Submit(q.t.Context(), store.NewSubmission{UserID: user, ProblemID: q.problem, Language: "c"})
		q.check(err)
	}
}

func (q *queueRig) claim(task int64) store.Lease {
	q.t.Helper()
	q.exec(`UPDATE river_job SET state = 'completed', finalized_at = now() WHERE id = (SELECT job_id FROM tasks WHERE id = $1)`, task)
	lease, err := q.Claim(q.t.Context(), task, "worker")
	q.check(err)
	return lease
}

func (q *queueRig) finish(lease store.Lease, verdict model.Verdict) error {
	return q.FinishGrading(q.t.Context(), lease, 0, model.Outcome{Verdict: verdict})
}

// recoverAfter does what maintenance would do once the time has passed.
func (q *queueRig) recoverAfter(passed time.Duration) {
	q.t.Helper()
	q.exec(`UPDATE tasks SET lease_until = lease_until - $1::interval`, passed)
	q.exec(`UPDATE river_job SET attempted_at = attempted_at - $1::interval`, passed)
	q.check(q.Recover(q.t.Context()))
}

// deliveries selects the tasks that River has to offer, in its order.
const deliveries = `SELECT args->>'task_id' FROM river_job WHERE state = 'available' ORDER BY id`

func TestSilentWorkersTaskIsTakenOverAndItsLateWritesAreDiscarded(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 1)
	old := q.claim(1)
	q.recoverAfter(0)
	q.wantStates("running")

	refused := func(when string) {
		for write, err := range map[string]error{
			"finish": q.finish(old, model.WrongAnswer), "renew": q.Renew(t.Context(), old, 50),
			"fail": q.Fail(t.Context(), old, errors.New("late")), "hand back": q.HandBack(t.Context(), old),
		} {
			if !errors.Is(err, store.ErrLeaseLost) {
				t.Errorf("%s %s: %v", write, when, err)
			}
		}
	}
	q.recoverAfter(20 * time.Second)
	q.want(deliveries, "1")
	refused("while the task waits")
	successor := q.claim(1)
	refused("while another has the task")
	q.check(q.finish(successor, model.Accepted))
	refused("after the verdict")
	q.want(`SELECT verdict FROM submissions`, "AC")
	q.want(`SELECT verdict || count FROM grading_totals`, "AC1")
}

func TestRenewingKeepsATask(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 1)
	lease := q.claim(1)
	for range 3 {
		q.check(q.Renew(t.Context(), lease, 50))
		q.recoverAfter(store.LeaseTime / 2)
	}
	q.check(q.finish(lease, model.Accepted))
}

func TestTaskThatKeepsFailingEndsAsJudgeErrorAndFreesTheShare(t *testing.T) {
	for name, attempt := range map[string]func(*queueRig, store.Lease) error{
		"by an error":           func(q *queueRig, l store.Lease) error { return q.Fail(q.t.Context(), l, errors.New("bad \x00\xff")) },
		"by killing its worker": func(*queueRig, store.Lease) error { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			q := newQueueRig(t)
			q.submit(q.user("mina"), 3)
			for attempts, failed := 0, false; !failed; attempts++ {
				if attempts == 20 {
					t.Fatal("the task is tried without end")
				}
				q.check(attempt(q, q.claim(1)))
				q.recoverAfter(time.Minute)
				status, err := q.TaskStatus(t.Context(), 1)
				q.check(err)
				failed = status.Failed
			}
			q.want(`SELECT failures FROM tasks WHERE id = 1`, "5")
			q.want(`SELECT verdict FROM submissions WHERE id = 1`, "JE")
			q.wantStates("failed queued queued")
		})
	}
}

func TestHandingBackIsNoFailure(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 1)
	q.check(q.HandBack(t.Context(), q.claim(1)))
	q.want(deliveries, "1")
	q.want(`SELECT state || failures FROM tasks`, "queued0")
}

func TestJobLostBetweenFetchAndClaimIsDeliveredAgain(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 1)
	q.exec(`UPDATE river_job SET state = 'running', attempted_at = now()`)
	q.recoverAfter(0)
	q.want(deliveries, "")
	q.recoverAfter(20 * time.Second)
	q.want(deliveries, "1")

	for _, loss := range []string{`UPDATE river_job SET state = 'discarded', finalized_at = now()`, `DELETE FROM river_job`} {
		q.exec(loss)
		q.recoverAfter(0)
		q.recoverAfter(time.Hour)
		q.want(deliveries, "1")
	}
	q.want(`SELECT failures FROM tasks`, "0")
}

func TestTaskDeliveredManyTimesIsClaimedOnce(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 1)
	const workers = 6
	claims := make(chan error)
	for range workers {
		go func() {
			_, err := q.Claim(t.Context(), 1, "worker")
			claims <- err
		}()
	}
	won := 0
	for range workers {
		if err := <-claims; err == nil {
			won++
		} else if !errors.Is(err, store.ErrNotFound) {
			t.Error(err)
		}
	}
	if won != 1 {
		t.Errorf("%d workers got the task", won)
	}
}

func TestOutagesAreToldFromFaults(t *testing.T) {
	if !store.IsUnavailable(pgconn.ErrConnClosed) {
		t.Error("a connection that closed under a query is taken for a fault")
	}
	for code, want := range map[string]bool{
		"53100": true, "57P01": true, "08006": true, "25P03": true, "40P01": true, "23505": false, "42P01": false,
	} {
		if got := store.IsUnavailable(fmt.Errorf("save: %w", &pgconn.PgError{Code: code})); got != want {
			t.Errorf("IsUnavailable(%s) = %v", code, got)
		}
	}
}
