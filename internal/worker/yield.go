package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
)

// yieldPause keeps a task from circling while the worker that it waits for is busy.
const yieldPause = 500 * time.Millisecond

var errBetterWorker = errors.New("another worker has more of the languages of the problem's programs")

// yieldToBetterWorker fails with errBetterWorker if some worker can run all that
// this one can of the task's programs, and more. A queue stands for one language
// only, so a submission in C may reach a worker that lacks its checker's Python.
func (w *Worker) yieldToBetterWorker(ctx context.Context, t *task) error {
	own, lacking := []string{t.Language}, []string{}
	for _, program := range t.problem.Programs {
		switch {
		case !mayRun(t.Kind, program):
		case slices.Contains(w.self.Languages, program.Language):
			own = append(own, program.Language)
		default:
			lacking = append(lacking, program.Language)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	workers, err := w.store.Workers(ctx)
	if err != nil {
		return err
	}
	for _, other := range workers {
		has := func(id string) bool { return slices.Contains(other.Languages, id) }
		if slices.ContainsFunc(lacking, has) && !slices.ContainsFunc(own, func(id string) bool { return !has(id) }) {
			select {
			case <-time.After(yieldPause):
			case <-ctx.Done():
			}
			return errBetterWorker
		}
	}
	return nil
}

// mayRun reports whether a kind of task may need one of the problem's programs.
func mayRun(kind model.TaskKind, program model.Program) bool {
	switch kind {
	case model.TaskGrade, model.TaskExample, model.TaskAnswer:
		return program.Role == model.RoleChecker
	case model.TaskTimeLimit:
		return program.Role == model.RoleChecker || program.IsRight()
	default:
		return program.Role != model.RoleExample
	}
}
