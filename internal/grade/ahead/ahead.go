// Package ahead spreads ordered work over idle sandbox slots.
package ahead

import (
	"context"
	"iter"
	"sync"

	"github.com/gridjudge/gridjudge/internal/sandbox"
)

// mostPending bounds the results that are held back behind a slow item.
const mostPending = 64

// Map yields work's results in the items' order, while working on up to width
// items at once. The item that is due runs at ctx's priority and the later ones
// at no more than speculative priority, so they take only slots that would be
// idle. Leaving the loop cancels the work in hand and waits for it to end.
func Map[Item, Result any](
	ctx context.Context, width int, items iter.Seq[Item], work func(context.Context, Item) (Result, error),
) iter.Seq2[Result, error] {
	type task struct {
		ctx    context.Context
		done   bool
		result Result
		err    error
	}
	width = max(width, 1)
	return func(yield func(Result, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		next, stop := iter.Pull(items)
		defer stop()

		var pending []*task
		finished := make(chan *task, width)
		for running := 0; ; {
			for ; running < width && len(pending) < max(mostPending, width); running++ {
				item, ok := next()
				if !ok {
					break
				}
				t := &task{ctx: sandbox.WithPriority(ctx, min(sandbox.PriorityOf(ctx), sandbox.Speculative))}
				pending = append(pending, t)
				workers.Go(func() {
					t.result, t.err = work(t.ctx, item)
					finished <- t
				})
			}
			if len(pending) == 0 {
				return
			}
			sandbox.Raise(pending[0].ctx, sandbox.PriorityOf(ctx))
			(<-finished).done = true
			running--
			for ; len(pending) > 0 && pending[0].done; pending = pending[1:] {
				if !yield(pending[0].result, pending[0].err) {
					return
				}
			}
		}
	}
}
