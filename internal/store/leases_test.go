package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestSilentWorkersTaskIsTakenOverAndItsLateWritesAreDiscarded(t *testing.T) {
	r := newQueueRig(t)
	r.queuePrograms(r.user, 1)
	old := r.claim(1)
	r.recoverAfter(0)
	r.wantStates("running")

	refused := func(when string) {
		for write, err := range map[string]error{
			"finish": r.finish(old, model.WrongAnswer), "renew": r.Renew(t.Context(), old, 50),
			"fail": r.Fail(t.Context(), old, errors.New("late")), "hand back": r.HandBack(t.Context(), old),
		} {
			if !errors.Is(err, store.ErrLeaseLost) {
				t.Errorf("%s %s: %v", write, when, err)
			}
		}
	}
	r.recoverAfter(20 * time.Second)
	r.want(deliveries, "1")
	refused("while the task waits")
	successor := r.claim(1)
	refused("while another has the task")
	r.check(r.finish(successor, model.Accepted))
	refused("after the verdict")
	r.want(`SELECT verdict FROM submissions`, "AC")
	r.want(`SELECT verdict || count FROM grading_totals`, "AC1")
}

func TestRenewingKeepsATask(t *testing.T) {
	r := newQueueRig(t)
	r.queuePrograms(r.user, 1)
	lease := r.claim(1)
	for range 3 {
		r.check(r.Renew(t.Context(), lease, 50))
		r.recoverAfter(store.LeaseTime / 2)
	}
	r.check(r.finish(lease, model.Accepted))
}

func TestTaskThatKeepsFailingEndsAsJudgeErrorAndFreesTheShare(t *testing.T) {
	for name, attempt := range map[string]func(*rig, store.Lease) error{
		"by an error":           func(r *rig, l store.Lease) error { return r.Fail(r.t.Context(), l, errors.New("bad \x00\xff")) },
		"by killing its worker": func(*rig, store.Lease) error { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			r := newQueueRig(t)
			r.queuePrograms(r.user, 3)
			for attempts, failed := 0, false; !failed; attempts++ {
				if attempts == 20 {
					t.Fatal("the task is tried without end")
				}
				r.check(attempt(r, r.claim(1)))
				r.recoverAfter(time.Minute)
				status, err := r.TaskStatus(t.Context(), 1)
				r.check(err)
				failed = status.Failed
			}
			r.want(`SELECT failures FROM tasks WHERE id = 1`, "5")
			r.want(`SELECT verdict FROM submissions WHERE id = 1`, "JE")
			r.wantStates("failed queued queued")
		})
	}
}

func TestHandingBackIsNoFailure(t *testing.T) {
	r := newQueueRig(t)
	r.queuePrograms(r.user, 1)
	r.check(r.HandBack(t.Context(), r.claim(1)))
	r.want(deliveries, "1")
	r.want(`SELECT state || failures FROM tasks`, "queued0")
}

func TestJobLostBetweenFetchAndClaimIsDeliveredAgain(t *testing.T) {
	r := newQueueRig(t)
	r.queuePrograms(r.user, 1)
	r.exec(`UPDATE river_job SET state = 'running', attempted_at = now()`)
	r.recoverAfter(0)
	r.want(deliveries, "")
	r.recoverAfter(20 * time.Second)
	r.want(deliveries, "1")

	for _, loss := range []string{`UPDATE river_job SET state = 'discarded', finalized_at = now()`, `DELETE FROM river_job`} {
		r.exec(loss)
		r.recoverAfter(0)
		r.recoverAfter(time.Hour)
		r.want(deliveries, "1")
	}
	r.want(`SELECT failures FROM tasks`, "0")
}

func TestTaskDeliveredManyTimesIsClaimedOnce(t *testing.T) {
	r := newQueueRig(t)
	r.queuePrograms(r.user, 1)
	const workers = 6
	claims := make(chan error)
	for range workers {
		go func() {
			_, err := r.Claim(t.Context(), 1, "worker")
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
