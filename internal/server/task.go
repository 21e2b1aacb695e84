package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// runTask has a worker do a task while the request waits, and reads its result.
// The task is dropped if the sender leaves or patience runs out.
func (s *Server) runTask(r *request, task store.Task, args, result any, patience time.Duration) error {
	if err := s.needWorker(r, task.Language); err != nil {
		return err
	}
	id, err := s.store.Enqueue(r.ctx, task, args)
	if err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	var status store.TaskStatus
	done, err := s.hub.waitUntil(waiting,
		func(event store.Event) bool { return event.Task == id && event.Status == model.Done },
		func() (done bool, err error) {
			status, err = s.store.TaskStatus(r.ctx, id)
			return status.Status == model.Done, err
		})
	switch {
	case err != nil:
		return err
	case status.Failed:
		return fmt.Errorf("task %d failed: %s", id, status.Error)
	case !done:
		err = refuse(http.StatusServiceUnavailable, model.Msg("The workers are busy. Try again in a moment."))
	default:
		err = json.Unmarshal(status.Result, result)
	}
	return errors.Join(err, s.store.CancelTask(context.WithoutCancel(r.ctx), id))
}

// needWorker refuses work in a language that no living worker takes.
func (s *Server) needWorker(r *request, languageID string) error {
	reason, err := s.whyNoWorker(r, languageID)
	if err != nil || reason.IsZero() {
		return err
	}
	return refuse(http.StatusServiceUnavailable, reason)
}

// whyNoWorker returns the zero Message if a living worker takes the language.
func (s *Server) whyNoWorker(r *request, languageID string) (model.Message, error) {
	served, err := s.store.LanguagesServed(r.ctx)
	switch {
	case err != nil || slices.Contains(served, languageID):
		return model.Message{}, err
	case !s.config.NoSandbox.IsZero():
		return model.Msg("This judge cannot run programs. {1}", s.config.NoSandbox), nil
	default:
		return model.Msg("No worker takes {1} at the moment. Ask the admin to install it or to start a worker.", languageName(languageID)), nil
	}
}
