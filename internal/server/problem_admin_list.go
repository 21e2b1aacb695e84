package server

import (
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

type adminProblemsPage struct {
	Problems []store.Problem
	// Tests counts each problem's tests, by its id.
	Tests map[int64]int
	// Error is about the list.
	Error  model.Message
	New    newProblemForm
	Import importForm
}

type newProblemForm struct {
	Slug, Title string
	Error       model.Message
}

type importForm struct {
	Slug             string
	Replace, Publish bool
	Error            model.Message
}

func (s *Server) showAdminProblems(r *request) error {
	return s.renderAdminProblems(r, http.StatusOK, adminProblemsPage{})
}

func (s *Server) renderAdminProblems(r *request, status int, page adminProblemsPage) (err error) {
	if page.Problems, err = s.store.Problems(r.ctx); err != nil {
		return err
	}
	if page.Tests, err = s.store.TestsPerProblem(r.ctx); err != nil {
		return err
	}
	return r.renderStatus(status, "admin_problems", page)
}

var slugPattern = regexp.MustCompile(`^[A-Za-z0-9][\w-]{0,63}$`)

func checkSlug(slug string) error {
	if !slugPattern.MatchString(slug) {
		return model.Msg("“{1}” cannot be a problem’s short name. Use up to 64 English letters, digits, hyphens and underscores, as in “two-sum”.", slug)
	}
	return nil
}

func slugTaken(slug string) error {
	return refuse(http.StatusConflict, model.Msg("There is already a problem “{1}”.", slug))
}

func problemEditorPath(slug string) string { return "/admin/problems/" + slug }

func (s *Server) createProblem(r *request) error {
	form := newProblemForm{Slug: r.typedLine("slug"), Title: r.typedLine("title")}
	definition := model.Problem{
		Slug: form.Slug, Title: model.Localized{r.locale.Tag: form.Title},
		Limits: model.Limits{TimeMS: 2000, MemoryMiB: 256}, Allowances: true,
	}
	err := checkDefinition(definition)
	if err == nil {
		if _, err = s.store.CreateProblem(r.ctx, definition); errors.Is(err, store.ErrSlugTaken) {
			err = slugTaken(form.Slug)
		}
	}
	if err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			form.Error = message
			return s.renderAdminProblems(r, status, adminProblemsPage{New: form})
		})
	}
	return r.redirectWith(problemEditorPath(form.Slug), model.Msg("The problem is made, and hidden. Write its statement, add tests, then publish it."))
}

func (s *Server) publishProblem(r *request) error {
	p, err := s.pathProblem(r)
	if err != nil {
		return err
	}
	published := r.FormValue("published") == "true"
	if err := s.store.EditProblem(r.ctx, p.ID, func(p *store.Problem) error { p.Published = published; return nil }); err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			return s.renderAdminProblems(r, status, adminProblemsPage{Error: message})
		})
	}
	if published {
		return r.redirectWith("/admin", model.Msg("{1} is published.", p.Slug))
	}
	return r.redirectWith("/admin", model.Msg("{1} is hidden.", p.Slug))
}

// typedLine is a one-line field without the blanks around it.
func (r *request) typedLine(field string) string { return strings.TrimSpace(r.typedText(field)) }

// typedText is a text area's content with the line ends that were typed.
func (r *request) typedText(field string) string {
	return model.Printable(strings.ReplaceAll(r.FormValue(field), "\r\n", "\n"))
}
