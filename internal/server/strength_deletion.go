package server

import (
	"context"
	"slices"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// weighingPatience is how long a deletion waits for the runs that it lacks. They go on afterwards.
const weighingPatience = 15 * time.Second

// deletionRisk names the mistakes that only the doomed tests catch, and those
// for which that is not known yet. It runs just what it needs to tell.
func (s *Server) deletionRisk(r *request, p store.Problem, doomed []int64) (sole, unknown []string, err error) {
	strength, err := s.store.Strength(r.ctx, p, r.settings.TimeScale)
	if err != nil {
		return nil, nil, err
	}
	task := store.Task{Kind: model.TaskMeasure, ProblemID: p.ID, Priority: model.PriorityRejudge}
	started, err := s.measureMistakes(r, task, strength.Losses(store.UnknownLoss, doomed), doomed)
	if err == nil && started > 0 {
		if err = s.awaitWeighing(r, p); err == nil {
			strength, err = s.store.Strength(r.ctx, p, r.settings.TimeScale)
		}
	}
	return mistakeNames(strength.Losses(store.SoleCatch, doomed)), mistakeNames(strength.Losses(store.UnknownLoss, doomed)), err
}

// measureMistakes queues a task for each of the mistakes that a worker can run, and counts them.
func (s *Server) measureMistakes(r *request, task store.Task, mistakes []store.Mistake, doomed []int64) (started int, err error) {
	served, err := s.store.LanguagesServed(r.ctx)
	if err != nil {
		return 0, err
	}
	for _, mistake := range mistakes {
		if task.Language = mistake.Language; !slices.Contains(served, task.Language) {
			continue
		}
		if err := s.store.EnqueueOnce(r.ctx, task, model.StrengthArgs{Mistake: mistake.Name, Doomed: doomed}); err != nil {
			return 0, err
		}
		started++
	}
	return started, nil
}

func (s *Server) awaitWeighing(r *request, p store.Problem) error {
	waiting, cancel := context.WithTimeout(r.ctx, weighingPatience)
	defer cancel()
	_, err := s.hub.waitUntil(waiting,
		func(event store.Event) bool { return event.Kind == model.TaskMeasure && event.Status == model.Done },
		func() (bool, error) {
			tasks, err := s.store.StrengthTasks(r.ctx, p.ID)
			return !slices.ContainsFunc(tasks, func(t store.StrengthTask) bool { return t.Pending && t.Args.Doomed != nil }), err
		})
	return err
}

func mistakeNames(mistakes []store.Mistake) []string {
	names := make([]string, len(mistakes))
	for i, mistake := range mistakes {
		names[i] = mistake.Name
	}
	return names
}
