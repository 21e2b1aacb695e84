package grade

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
)

// Load prepares a package's tests and keeps them in memory, for grading with no
// database. A model.Message says which test is refused, and why.
func (g Grader) Load(ctx context.Context, p problem.Problem, tests []model.PackageTest) (Suite, error) {
	cases := make([]problem.Case, len(tests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(g.Slots, 1))
	for i, test := range tests {
		group.Go(func() (err error) {
			if cases[i], err = problem.Prepare(ctx, p, test); err != nil {
				return fmt.Errorf("%s: %w", cmp.Or(test.File, test.Name), err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Suite{}, err
	}

	suite := Suite{Problem: p}
	bodies := map[model.Hash][]byte{}
	for _, c := range cases {
		suite.Tests = append(suite.Tests, c.Test)
		bodies[c.Test.Input], bodies[c.Test.Expected] = c.Input, c.Expected
	}
	suite.Bodies = func(_ context.Context, hash model.Hash) ([]byte, error) {
		body, ok := bodies[hash]
		if !ok {
			return nil, fmt.Errorf("no test body %s", hash)
		}
		return body, nil
	}
	return suite, nil
}
