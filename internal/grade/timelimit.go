package grade

import (
	"context"
	"errors"
	"math"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
)

// timeMargin is the least ratio of a derived limit to a right solution's time.
const timeMargin = 3

// DeriveTimeLimit finds a time limit, in whole seconds and before scaling, for a
// problem that gives none: enough for its slowest right solution, with a margin.
// With no right solution that runs here, it is ten seconds.
func (g Grader) DeriveTimeLimit(ctx context.Context, suite Suite) (timeMS int64, err error) {
	slowest := int64(-1)
	for _, program := range suite.Problem.Definition().Programs {
		if program.Role != model.RoleSolution && program.Expect != model.Accepted {
			continue
		}
		outcome, err := g.Grade(ctx, suite, problem.SourceOf(program), Options{})
		if _, missing := errors.AsType[*language.MissingError](err); err != nil && !missing {
			return 0, err
		}
		if outcome.Verdict == model.Accepted {
			slowest = max(slowest, outcome.TimeMS)
		}
	}
	if slowest < 0 {
		return defaultTimeMS, nil
	}
	seconds := math.Ceil(float64(slowest) * timeMargin / max(g.TimeScale, leastScale) / 1000)
	return max(int64(seconds), 1) * 1000, nil
}
