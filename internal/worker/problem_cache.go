package worker

import (
	"log/slog"
	"sync"
	"time"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
	"github.com/gridjudge/gridjudge/internal/store"
)

// openProblems serves every worker of the process. A problem is shared for a
// fixed time, so that neither old revisions nor a compilation that load made
// fail are kept for good.
var openProblems = problemCache{lifetime: 10 * time.Minute, entries: map[problemKey]*sharedProblem{}}

// problemCache shares an opened problem between tasks, so that its checker and
// its other programs are compiled once rather than for each submission.
type problemCache struct {
	lifetime time.Duration

	mu      sync.Mutex
	entries map[problemKey]*sharedProblem
}

type problemKey struct {
	toolchains *language.Toolchains
	definition model.Hash
}

type sharedProblem struct {
	problem.Problem
	users sync.WaitGroup
}

// get opens a problem, which may be used until release is called.
func (c *problemCache) get(p store.Problem, toolchains *language.Toolchains) (_ problem.Problem, release func(), _ error) {
	opened, err := problem.Open(p.Problem, toolchains)
	if err != nil {
		return nil, nil, err
	}
	if p.ID == 0 || !problem.NeedsSandbox(p.Problem) {
		return opened, func() { closeProblem(opened) }, nil
	}
	key := problemKey{toolchains, model.Fingerprint(p.Problem)}

	c.mu.Lock()
	defer c.mu.Unlock()
	shared, ok := c.entries[key]
	if !ok {
		shared = &sharedProblem{Problem: opened}
		c.entries[key] = shared
		time.AfterFunc(c.lifetime, func() { c.retire(key) })
	}
	shared.users.Add(1)
	return shared.Problem, shared.users.Done, nil
}

func (c *problemCache) retire(key problemKey) {
	c.mu.Lock()
	shared := c.entries[key]
	delete(c.entries, key)
	c.mu.Unlock()
	shared.users.Wait()
	closeProblem(shared)
}

func closeProblem(p problem.Problem) {
	if err := p.Close(); err != nil {
		slog.Warn("a problem's compiled programs were not removed", "error", err)
	}
}
