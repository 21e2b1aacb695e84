package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestOneUsersFloodDoesNotStarveAnother(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("flood"), 30)
	q.submit(q.user("mina"), 1)
	q.want(deliveries, "1 2 31")

	q.claim(1)
	q.check(q.finish(q.claim(2), model.Accepted))
	q.want(deliveries, "31 3")
	q.check(q.CancelTask(t.Context(), 1))
	q.want(deliveries, "31 3 4")
}

func TestHeldTasksGoOnWhenThoseAheadVanish(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 5)
	q.check(q.ReleaseHeld(t.Context()))
	q.wantStates("queued queued held held held")
	q.exec(`DELETE FROM tasks WHERE id <= 2`)
	q.check(q.ReleaseHeld(t.Context()))
	q.wantStates("queued queued held")
}

func TestFinishingDoesNotWaitForATaskBeingCancelled(t *testing.T) {
	q := newQueueRig(t)
	q.submit(q.user("mina"), 3)
	cancelling, err := q.db.Begin(t.Context())
	q.check(err)
	defer cancelling.Rollback(t.Context())
	_, err = cancelling.Exec(t.Context(), `DELETE FROM tasks WHERE id = 3`)
	q.check(err)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	q.check(q.FinishGrading(ctx, q.claim(1), 0, model.Outcome{Verdict: model.Accepted}))
}

func TestArrivalsEndsAndCancellationsAtOnceStrandNothing(t *testing.T) {
	q := newQueueRig(t)
	task := store.Task{Kind: model.TaskTry, ProblemID: q.problem, UserID: q.user("mina"), Language: "c", Priority: model.PriorityLive}
	deadline, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(deadline)
	for sender := range 6 {
		group.Go(func() error {
			for range 10 {
				id, err := q.Enqueue(ctx, task, nil)
				if err == nil && sender%2 == 0 {
					err = q.CancelTask(ctx, id)
				} else if err == nil {
					err = q.finishInTurn(ctx, id)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	q.check(group.Wait())
	q.want(`SELECT state || count(*) FROM tasks GROUP BY state`, "done30")
}

func (q *queueRig) finishInTurn(ctx context.Context, task int64) error {
	for tick := time.Tick(5 * time.Millisecond); ; <-tick {
		if lease, err := q.Claim(ctx, task, "worker"); err == nil {
			return q.Finish(ctx, lease, nil)
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
}
