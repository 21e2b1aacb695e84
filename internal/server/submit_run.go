package server

import (
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/store"
)

const tryPatience = 3 * time.Minute

type tryView struct {
	model.TryResult
	// Figure draws an input of the user's own.
	Figure template.HTML
}

// tryProgram is the Run button: it shows the form again with what the program did.
func (s *Server) tryProgram(r *request) error {
	p, err := s.pathProblem(r)
	if err != nil {
		return err
	}
	languageID, source, err := r.sentProgram()
	if err != nil {
		return err
	}
	form := programForm{Language: languageID, Source: sourceText(source), Input: r.FormValue("input")}
	if form.Tried, err = s.try(r, p, languageID, source, form.Input); err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			form.Error = message
			return s.renderProblem(r, status, p, problemForms{Program: form})
		})
	}
	return s.renderProblem(r, http.StatusOK, p, problemForms{Program: form})
}

func (s *Server) try(r *request, p store.Problem, languageID string, source []byte, input string) (*tryView, error) {
	if err := checkProgram(languageID, source); err != nil {
		return nil, err
	}
	if err := s.limits.runs.take(r, r.user.Name); err != nil {
		return nil, err
	}
	var view tryView
	args := model.TryArgs{Source: source}
	if strings.TrimSpace(input) != "" {
		args.Input = []byte(input)
		view.Figure = r.draw(p, args.Input, reference.Solved)
	}
	task := store.Task{Kind: model.TaskTry, ProblemID: p.ID, UserID: r.user.ID, Language: languageID, Priority: model.PriorityLive}
	if err := s.runTask(r, task, args, &view.TryResult, tryPatience); err != nil {
		return nil, err
	}
	if !view.Refused.IsZero() {
		return nil, view.Refused
	}
	return &view, nil
}
