package server

import (
	"slices"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// testDeletionPage asks before a deletion that may let a known mistake pass.
type testDeletionPage struct {
	problemNav
	Path  string
	Tests []store.Test
	// Sole are the mistakes that only Tests catch, and Unknown those for which that is still open.
	Sole, Unknown []model.Program
}

func (s *Server) warningOfDeletion(r *request, p store.Problem, ids []int64) (testDeletionPage, error) {
	page := testDeletionPage{problemNav: r.problemNav(p, "tests"), Path: adminTestsPath(p)}
	live, err := s.store.Tests(r.ctx, p.ID)
	if err != nil {
		return page, err
	}
	page.Tests = slices.DeleteFunc(slices.Clone(live), func(test store.Test) bool { return !slices.Contains(ids, test.ID) })
	if len(page.Tests) == 0 || p.Published && len(page.Tests) == len(live) {
		return page, nil // the deletion will be refused
	}
	sole, unknown, err := s.deletionRisk(r, p, ids)
	for _, program := range p.Programs {
		if slices.Contains(sole, program.Name) {
			page.Sole = append(page.Sole, program)
		} else if slices.Contains(unknown, program.Name) {
			page.Unknown = append(page.Unknown, program)
		}
	}
	return page, err
}
