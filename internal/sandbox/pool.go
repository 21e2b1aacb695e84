package sandbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

var (
	errClosed    = errors.New("the sandbox is closed")
	errPreempted = errors.New("pre-empted by a live run")
)

// pool hands out slot numbers by priority.
type pool struct {
	arrivals atomic.Int64
	turns    sync.WaitGroup

	mu      sync.Mutex
	closed  bool
	free    []int
	waiting []*turn
	running []*turn
}

// turn is one wait for a slot, and the use of it.
type turn struct {
	arrival int64
	urgency *urgency
	stop    context.CancelCauseFunc
	granted chan struct{}

	// These are guarded by the pool's mutex.
	priority  Priority
	slot      int
	preempted bool
}

func newPool(slots int) *pool {
	p := &pool{}
	for slot := range slots {
		p.free = append(p.free, slot)
	}
	return p
}

// do calls work while holding a slot. Work that fails after being pre-empted is
// called again, and keeps its place in the queue.
func (p *pool) do(ctx context.Context, work func(ctx context.Context, slot int) error) error {
	arrival := p.arrivals.Add(1)
	for {
		if err := p.takeTurn(ctx, arrival, work); !errors.Is(err, errPreempted) {
			return err
		}
	}
}

func (p *pool) takeTurn(ctx context.Context, arrival int64, work func(context.Context, int) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	t := &turn{arrival: arrival, urgency: urgencyOf(ctx), stop: stop, granted: make(chan struct{})}
	if !p.join(t) {
		return errClosed
	}
	defer p.leave(t)
	for {
		_, raised := t.urgency.current()
		p.mu.Lock()
		p.schedule()
		p.mu.Unlock()
		select {
		case <-raised:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-t.granted:
			err := work(ctx, t.slot)
			if err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		}
	}
}

func (p *pool) join(t *turn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.waiting = append(p.waiting, t)
		p.turns.Add(1)
	}
	return !p.closed
}

func (p *pool) leave(t *turn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.running, t); i >= 0 {
		p.running = slices.Delete(p.running, i, i+1)
		p.free = append(p.free, t.slot)
	} else {
		p.waiting = slices.DeleteFunc(p.waiting, func(other *turn) bool { return other == t })
	}
	p.schedule()
	p.turns.Done()
}

// schedule gives the free slots to the most urgent turns, and then stops one
// lesser run for each live turn that is left waiting.
func (p *pool) schedule() {
	sortByUrgency(p.waiting)
	for len(p.free) > 0 && len(p.waiting) > 0 {
		t := p.waiting[0]
		t.slot = p.free[0]
		p.free, p.waiting, p.running = p.free[1:], p.waiting[1:], append(p.running, t)
		close(t.granted)
	}

	wanted := 0
	for _, t := range p.waiting {
		if t.priority == Live {
			wanted++
		}
	}
	for _, t := range p.running {
		if t.preempted {
			wanted--
		}
	}
	sortByUrgency(p.running)
	for _, t := range slices.Backward(p.running) {
		if wanted > 0 && t.priority < Live && !t.preempted {
			t.preempted = true
			t.stop(errPreempted)
			wanted--
		}
	}
}

func sortByUrgency(turns []*turn) {
	for _, t := range turns {
		t.priority, _ = t.urgency.current()
	}
	slices.SortFunc(turns, func(a, b *turn) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.arrival, b.arrival))
	})
}

// close stops every turn, and waits until all have left.
func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	for _, t := range slices.Concat(p.waiting, p.running) {
		t.stop(errClosed)
	}
	p.mu.Unlock()
	p.turns.Wait()
}
