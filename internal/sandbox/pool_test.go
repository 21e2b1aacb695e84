package sandbox

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

// poolScene plays named jobs on a pool, a settled step at a time.
type poolScene struct {
	t       *testing.T
	pool    *pool
	started []string
	finish  map[string]chan struct{}
}

func playPool(t *testing.T, slots int, play func(*poolScene)) {
	synctest.Test(t, func(t *testing.T) {
		s := &poolScene{t: t, pool: newPool(slots), finish: map[string]chan struct{}{}}
		defer s.pool.close()
		play(s)
	})
}

func (s *poolScene) submit(ctx context.Context, name string) <-chan error {
	finish, ended := make(chan struct{}), make(chan error, 1)
	s.finish[name] = finish
	go func() {
		ended <- s.pool.do(ctx, func(ctx context.Context, _ int) error {
			s.started = append(s.started, name)
			select {
			case <-finish:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	}()
	synctest.Wait()
	return ended
}

func (s *poolScene) at(priority Priority) context.Context {
	return WithPriority(s.t.Context(), priority)
}

func (s *poolScene) end(names ...string) {
	for _, name := range names {
		close(s.finish[name])
		synctest.Wait()
	}
}

func (s *poolScene) expectStarted(want ...string) {
	s.t.Helper()
	synctest.Wait()
	if !slices.Equal(s.started, want) {
		s.t.Errorf("started %q, want %q", s.started, want)
	}
}

func TestPoolOrdersByPriorityThenArrival(t *testing.T) {
	playPool(t, 1, func(s *poolScene) {
		s.submit(s.t.Context(), "first")
		s.submit(s.at(Background), "background")
		s.submit(s.at(Speculative), "guess 1")
		s.submit(s.at(Speculative), "guess 2")
		s.submit(s.t.Context(), "live")
		s.end("first", "live", "guess 1", "guess 2")
		s.expectStarted("first", "live", "guess 1", "guess 2", "background")
	})
}

func TestPoolPreemptsTheLeastUrgentOnly(t *testing.T) {
	playPool(t, 2, func(s *poolScene) {
		ended := s.submit(s.at(Background), "background")
		s.submit(s.at(Speculative), "guess")
		s.submit(s.at(Background), "later")
		s.submit(s.at(Live), "live")
		s.end("live", "background")
		s.expectStarted("background", "guess", "live", "background", "later")
		if err := <-ended; err != nil {
			t.Errorf("the caller saw %v", err)
		}
	})
}

func TestRaisingAWaitingRunPreempts(t *testing.T) {
	playPool(t, 1, func(s *poolScene) {
		s.submit(s.at(Background), "background")
		guess := s.at(Speculative)
		s.submit(guess, "guess")
		s.expectStarted("background")
		Raise(guess, Live)
		s.expectStarted("background", "guess")
	})
}

func TestRaisingARunningRunProtectsIt(t *testing.T) {
	playPool(t, 1, func(s *poolScene) {
		guess := s.at(Speculative)
		s.submit(guess, "guess")
		Raise(guess, Live)
		Raise(guess, Background)
		s.submit(s.at(Live), "live")
		s.expectStarted("guess")
		if got := PriorityOf(guess); got != Live {
			t.Errorf("priority %d, want Live", got)
		}
	})
}

func TestCancelledWaiterTakesNoSlot(t *testing.T) {
	playPool(t, 1, func(s *poolScene) {
		s.submit(s.at(Live), "first")
		ctx, cancel := context.WithCancel(s.t.Context())
		ended := s.submit(ctx, "cancelled")
		s.submit(s.at(Live), "last")
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
		s.end("first")
		s.expectStarted("first", "last")
	})
}
