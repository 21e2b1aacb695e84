package server

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// feedPause lets the changes of a busy moment share one query.
const feedPause = 100 * time.Millisecond

// feed reads each change to a submission once, however many pages are open,
// and hands it to the pages that show it.
type feed struct {
	store *store.Store
	wake  chan struct{}

	mu        sync.Mutex
	changed   map[int64]struct{}
	followers map[*follower]struct{}
}

// follower is one open page.
type follower struct {
	wants func(store.LiveSubmission) bool
	// ready has a signal when updates is not empty.
	ready chan struct{}
	// updates holds the latest state of each, so a slow page costs no more memory than a quick one.
	updates map[int64]store.LiveSubmission
	// lost is closed when changes may have been missed. The page then connects again and catches up.
	lost chan struct{}
}

func newFeed(st *store.Store) *feed {
	return &feed{store: st, wake: make(chan struct{}, 1), changed: map[int64]struct{}{}, followers: map[*follower]struct{}{}}
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func (f *feed) follow(wants func(store.LiveSubmission) bool) (follow *follower, stop func()) {
	follow = &follower{
		wants: wants, ready: make(chan struct{}, 1), updates: map[int64]store.LiveSubmission{}, lost: make(chan struct{}),
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.followers[follow] = struct{}{}
	return follow, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.followers, follow)
	}
}

// take empties a follower's updates, oldest submission first.
func (f *feed) take(follow *follower) []store.LiveSubmission {
	f.mu.Lock()
	defer f.mu.Unlock()
	updates := make([]store.LiveSubmission, 0, len(follow.updates))
	for _, id := range slices.Sorted(maps.Keys(follow.updates)) {
		updates = append(updates, follow.updates[id])
	}
	clear(follow.updates)
	return updates
}

func (f *feed) note(event store.Event) {
	if event == (store.Event{}) {
		f.dropFollowers()
		return
	}
	// A rejudge shows nothing until it is applied, which is an event of its own.
	if event.Submission == 0 || event.Kind == model.TaskGrade && event.Priority != model.PriorityLive {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.followers) > 0 {
		f.changed[event.Submission] = struct{}{}
		signal(f.wake)
	}
}

func (f *feed) dropFollowers() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for follow := range f.followers {
		close(follow.lost)
	}
	clear(f.followers)
}

func (f *feed) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		}
		if err := f.spread(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("reading live changes failed", "error", err)
			f.dropFollowers()
		}
		time.Sleep(feedPause)
	}
}

func (f *feed) spread(ctx context.Context) error {
	f.mu.Lock()
	ids := slices.Collect(maps.Keys(f.changed))
	clear(f.changed)
	f.mu.Unlock()

	submissions, err := f.store.LiveSubmissions(ctx, ids)
	f.mu.Lock()
	defer f.mu.Unlock()
	for follow := range f.followers {
		for _, submission := range submissions {
			if follow.wants(submission) {
				follow.updates[submission.ID] = submission
				signal(follow.ready)
			}
		}
	}
	return err
}
