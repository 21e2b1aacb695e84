package server

import (
	"fmt"
	"html/template"
	"strconv"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/store"
)

type submissionPage struct {
	visibleSubmission
	// NoWorker says why a queued submission may wait long.
	NoWorker model.Message
	// TestsChanged is set when the problem's tests are no longer those that it ran on.
	TestsChanged bool
	// Shown is the run whose test is laid out in full, if any.
	Shown  *shownRun
	Source template.HTML
	Answer store.Source
}

type shownRun struct {
	model.Run
	Position int
	View     testView
}

func (s *Server) showSubmission(r *request) error {
	v, err := s.findSubmission(r, r.paramID("id"))
	if err != nil {
		return err
	}
	page := submissionPage{visibleSubmission: v}
	page.TestsChanged = v.Judgement.TestsVersion != 0 && v.Judgement.TestsVersion != v.Of.TestsVersion
	if v.Status == model.Queued {
		if page.NoWorker, err = s.whyNoWorker(r, v.Language); err != nil {
			return err
		}
	}
	if v.SourceOpen {
		source, err := s.store.Source(r.ctx, v.ID)
		if err != nil {
			return err
		}
		if l, ok := language.ByID(v.Language); ok {
			page.Source = highlight(sourceText(source.Text), l.Lexer, true)
		} else {
			page.Answer = source
		}
	}
	if page.Shown, err = s.showRun(r, v, page.Answer.Route); err != nil {
		return err
	}
	return r.render("submission", page)
}

// showRun lays out the run that the query names, or else the one that decided the verdict.
func (s *Server) showRun(r *request, v visibleSubmission, route string) (*shownRun, error) {
	position, err := strconv.Atoi(r.QueryParam("run"))
	if err != nil {
		if v.Verdict == model.Accepted && !v.IsAnswer() {
			return nil, nil
		}
		position = len(v.Judgement.Runs) - 1
	}
	run, ok := v.openRun(position)
	if !ok {
		return nil, nil
	}
	stage := reference.Solved
	if route != "" {
		stage = func(input reference.Input) reference.Scene { return reference.Replayed(input, route) }
	}
	view, err := s.viewOfTest(r, v.Of, run.Test, fmt.Sprintf("%s/runs/%d", submissionPath(v.ID), position), stage)
	return &shownRun{Run: run, Position: position, View: view}, err
}

// openRun returns a run if its test may be shown.
func (v visibleSubmission) openRun(position int) (model.Run, bool) {
	if position < 0 || position >= len(v.Judgement.Runs) {
		return model.Run{}, false
	}
	run := v.Judgement.Runs[position]
	return run, run.Test.Input != ""
}

func (s *Server) downloadRun(r *request) error {
	v, err := s.findSubmission(r, r.paramID("id"))
	if err != nil {
		return err
	}
	run, ok := v.openRun(int(r.paramID("position")))
	if !ok {
		return store.ErrNotFound
	}
	return s.downloadTest(r, run.Test)
}
