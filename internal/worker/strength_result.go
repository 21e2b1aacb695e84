package worker

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
)

// strengthHandler ends a task with what the work returns. A fault of the
// problem's is part of the result, since no retry would mend it.
func strengthHandler(
	work func(*Worker, context.Context, *task, model.StrengthArgs) (model.StrengthResult, error),
) func(*Worker, context.Context, *task) error {
	return func(w *Worker, ctx context.Context, t *task) error {
		var args model.StrengthArgs
		if err := json.Unmarshal(t.Args, &args); err != nil {
			return err
		}
		t.grader.Slots = 1 // the other slots stay free for explanations
		result, err := work(w, ctx, t, args)
		if broken, ok := errors.AsType[*problem.BrokenError](err); ok {
			result.Refused = broken.WithDetail()
		} else if err != nil && !errors.As(err, &result.Refused) {
			return err
		}
		return w.store.Finish(ctx, t.Lease, result)
	}
}
