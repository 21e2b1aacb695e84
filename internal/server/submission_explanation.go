package server

import (
	"crypto/rand"
	"fmt"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/store"
)

type explanationView struct {
	store.Explained
	SubmissionID int64
	// Editorial is its address, if the reader may open it.
	Editorial string
	// Test lays the counterexample out, and AdoptURL lets an admin make it a test.
	Test     testView
	AdoptURL string
	FormKey  string
}

func (s *Server) viewOfExplanation(r *request, v visibleSubmission) (*explanationView, error) {
	if v.Explained.Status == "" {
		return nil, nil
	}
	view := &explanationView{Explained: v.Explained, SubmissionID: v.ID, FormKey: rand.Text()}
	if found := v.Explained.Counterexample; found != nil {
		url := v.judgementPath() + "/counterexample"
		view.Test = r.viewOfCase(v.Of, []byte(found.Input), []byte(found.Expected), url, reference.Solved)
		if r.user.Admin {
			view.AdoptURL = url
		}
	}
	open, err := s.mayReadEditorial(r, v.Of)
	if open {
		view.Editorial = "/problems/" + v.Of.Slug + "/editorial"
	}
	return view, err
}

func (s *Server) pathCounterexample(r *request) (visibleSubmission, *model.Counterexample, error) {
	v, err := s.pathSubmission(r)
	if err == nil && v.Explained.Counterexample == nil {
		err = store.ErrNotFound
	}
	return v, v.Explained.Counterexample, err
}

func counterexampleName(v visibleSubmission) string { return fmt.Sprintf("counterexample-%d", v.ID) }

func (s *Server) downloadCounterexample(r *request) error {
	v, found, err := s.pathCounterexample(r)
	if err != nil {
		return err
	}
	return r.downloadFinding(counterexampleName(v), *found)
}

// downloadFinding sends the body that the path's :part names.
func (r *request) downloadFinding(name string, found model.Counterexample) error {
	switch r.Param("part") {
	case "input":
		return r.download(name+".in", []byte(found.Input))
	case "expected":
		return r.download(name+".out", []byte(found.Expected))
	default:
		return store.ErrNotFound
	}
}

// adoptCounterexample makes a counterexample a hidden test, once.
func (s *Server) adoptCounterexample(r *request) error {
	v, found, err := s.pathCounterexample(r)
	if err != nil {
		return err
	}
	tests, err := s.store.Tests(r.ctx, v.Of.ID)
	if err != nil {
		return err
	}
	hash := model.HashOf([]byte(found.Input))
	for _, test := range tests {
		if test.Input == hash {
			return r.redirectWith(submissionPath(v.ID), model.Msg("That input is a test already: {1}.", test.Name))
		}
	}
	test, err := s.prepareTest(r, v.Of, model.PackageTest{Name: counterexampleName(v), Input: textBody(found.Input)})
	if err != nil {
		return err
	}
	added, err := s.store.AddTests(r.ctx, v.Of.ID, r.user.ID, []model.Test{test})
	if err != nil {
		return err
	}
	return r.redirectWith(submissionPath(v.ID), model.Msg("The counterexample is now the test {1}.", added[0].Name))
}
