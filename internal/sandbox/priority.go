package sandbox

import (
	"context"
	"sync"
)

// Priority orders the runs that wait for a slot. The greater goes first, and
// equals go in the order in which they came.
type Priority int

// A run below Live that holds a slot while a Live one waits is stopped, and run
// again later without its caller noticing.
const (
	// Background is work that nobody is waiting for.
	Background Priority = iota - 2
	// Speculative is work that somebody may soon be waiting for.
	Speculative
	// Live is work that somebody is waiting for. It is the default.
	Live
)

// WithPriority sets the priority of the runs made under the returned context.
func WithPriority(ctx context.Context, priority Priority) context.Context {
	return context.WithValue(ctx, urgencyKey{}, &urgency{priority: priority, raised: make(chan struct{})})
}

// PriorityOf returns the priority that ctx carries now.
func PriorityOf(ctx context.Context) Priority {
	priority, _ := urgencyOf(ctx).current()
	return priority
}

// Raise lifts the priority that the nearest WithPriority gave ctx, for runs that
// already wait or run too. It never lowers it.
func Raise(ctx context.Context, priority Priority) {
	u := urgencyOf(ctx)
	u.mu.Lock()
	defer u.mu.Unlock()
	if priority = min(priority, Live); priority > u.priority {
		u.priority = priority
		close(u.raised)
		u.raised = make(chan struct{})
	}
}

type urgencyKey struct{}

// urgency is a priority that can change.
type urgency struct {
	mu       sync.Mutex
	priority Priority
	raised   chan struct{}
}

func urgencyOf(ctx context.Context) *urgency {
	if u, ok := ctx.Value(urgencyKey{}).(*urgency); ok {
		return u
	}
	return &urgency{priority: Live}
}

// current returns the priority, and a channel that is closed when it next rises.
func (u *urgency) current() (Priority, <-chan struct{}) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.priority, u.raised
}
