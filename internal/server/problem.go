package server

import (
	"net/http"
	"slices"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// findProblem treats a hidden problem as absent, except for admins.
func (s *Server) findProblem(r *request, slug string) (store.Problem, error) {
	found, err := s.store.ProblemBySlug(r.ctx, slug)
	if err == nil && !r.maySee(found) {
		err = store.ErrNotFound
	}
	return found, orNotFound(err, model.Msg("There is no problem “{1}”.", slug))
}

// pathProblem is the problem that the path's :slug names.
func (s *Server) pathProblem(r *request) (store.Problem, error) {
	return s.findProblem(r, r.param("slug"))
}

func (r *request) maySee(p store.Problem) bool { return p.Published || r.user.Admin }

func (s *Server) visibleProblems(r *request) ([]store.Problem, error) {
	all, err := s.store.Problems(r.ctx)
	return slices.DeleteFunc(all, func(p store.Problem) bool { return !r.maySee(p) }), err
}

func (s *Server) apiListProblems(r *request) error {
	problems, err := s.visibleProblems(r)
	if err != nil {
		return err
	}
	type problemJSON struct {
		Slug      string          `json:"slug"`
		Title     string          `json:"title"`
		Titles    model.Localized `json:"titles"`
		Limits    model.Limits    `json:"limits"`
		Published bool            `json:"published"`
	}
	list := make([]problemJSON, len(problems))
	for i, p := range problems {
		list[i] = problemJSON{p.Slug, p.Title.In(r.locale.Tag), p.Title, p.Limits, p.Published}
	}
	return r.JSON(http.StatusOK, map[string]any{"problems": list})
}
