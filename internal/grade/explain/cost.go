package explain

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
)

// A program that is let run on gets three times its limits, within these bounds.
const (
	runOnFactor  = 3
	mostExtraMS  = 45_000
	mostExtraMiB = 1024
)

// slowRuntimes has, for a language, a faster one that takes the same source, and
// the id of the heading under which an editorial may say how to pass without it.
var slowRuntimes = map[string]struct{ faster, section string }{
	"python": {faster: "pypy", section: "plain-python"},
}

// measureCost tells how far over a limit the program is, and what would help.
func (s subject) measureCost(ctx context.Context, request Request) (*model.Cost, error) {
	limits := s.program.Limits
	cost := &model.Cost{Verdict: request.Failed.Verdict, LimitMS: limits.TimeMS, LimitKB: limits.MemoryMiB << 10}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		cost.Needed, err = s.runOn(ctx, request.Failed.Test)
		return err
	})
	group.Go(func() (err error) {
		cost.Growth, cost.RightLanguage, err = s.measureGrowth(ctx, request)
		return err
	})
	if slow, ok := slowRuntimes[request.Source.Language]; ok {
		if strings.Contains(s.suite.Problem.Definition().Editorial.In("en"), "#"+slow.section) {
			cost.Section = slow.section
		}
		group.Go(func() (err error) {
			cost.Alternative, err = s.gradeAs(ctx, request.Source, slow.faster)
			return err
		})
	}
	return cost, group.Wait()
}

func (s subject) runOn(ctx context.Context, test model.Test) (model.Usage, error) {
	input, err := s.suite.Bodies(ctx, test.Input)
	if err != nil {
		return model.Usage{}, err
	}
	limits := s.program.Limits
	limits.TimeMS = min(limits.TimeMS*runOnFactor, limits.TimeMS+mostExtraMS)
	limits.MemoryMiB = min(limits.MemoryMiB*runOnFactor, limits.MemoryMiB+mostExtraMiB)
	return measure(ctx, s.program, input, limits)
}

func measure(ctx context.Context, program *grade.Program, input []byte, limits model.Limits) (model.Usage, error) {
	result, err := program.Measure(ctx, input, limits)
	return model.Usage{TimeMS: result.TimeMS, MemoryKB: result.MemoryKB, Stopped: result.Verdict != model.Accepted}, err
}

// gradeAs grades the source on every test, so that its promise can be relied on.
// It returns nil where this machine cannot tell.
func (s subject) gradeAs(ctx context.Context, source language.Source, id string) (*model.Alternative, error) {
	source.Language = id
	outcome, err := s.grader.Grade(ctx, s.suite, source, grade.Options{})
	if errors.As(err, new(*language.MissingError)) || outcome.Verdict == model.JudgeError {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	lang, _ := language.ByID(id)
	return &model.Alternative{Language: id, Name: lang.Name, Verdict: outcome.Verdict, TimeMS: outcome.TimeMS}, nil
}
