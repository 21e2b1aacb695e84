package server

import (
	"net/http"
	"strings"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
	"github.com/gridjudge/gridjudge/internal/textfile"
)

type programForm struct {
	Language, Source string
	// Input is for the Run button, and Tried is what came of it.
	Input string
	Tried *tryView
	Error model.Message
}

type answerForm struct {
	Test, Input, Answer, Route string
	Error                      model.Message
}

// sentProgram reads the program form. A chosen file goes before pasted text.
func (r *request) sentProgram() (languageID string, source []byte, err error) {
	name, source, err := r.upload("file")
	if len(source) == 0 {
		source = r.textArea("source")
	}
	languageID = r.FormValue("language")
	if guessed, ok := language.ByFileName(name); ok && languageID == "" {
		languageID = guessed.ID
	}
	return languageID, source, err
}

// sourceText is a program's bytes as a page shows them.
func sourceText(source []byte) string { return model.Printable(string(textfile.Decode(source))) }

func (s *Server) submitProgramForm(r *request) error {
	p, err := s.pathProblem(r)
	if err != nil {
		return err
	}
	languageID, source, err := r.sentProgram()
	if err != nil {
		return err
	}
	id, err := s.submitProgram(r, p, languageID, source)
	if err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			return s.renderProblem(r, status, p, problemForms{Program: programForm{
				Language: languageID, Source: sourceText(source), Input: r.FormValue("input"), Error: message,
			}})
		})
	}
	r.setCookie(lastLanguageCookie, languageID, preferenceLifetime)
	return r.redirect(submissionPath(id))
}

func (s *Server) submitAnswerForm(r *request) error {
	p, err := s.pathProblem(r)
	if err != nil {
		return err
	}
	form := answerForm{Test: r.FormValue("test"), Input: r.FormValue("input"), Answer: r.FormValue("answer"), Route: r.FormValue("route")}
	typed := typedAnswer{Test: form.Test, Input: form.Input, Answer: form.Answer, Route: form.Route}
	if strings.TrimSpace(typed.Input) != "" {
		typed.Test = "" // the list always has a test chosen
	}
	id, err := s.submitAnswer(r, p, typed)
	if err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			form.Error = message
			return s.renderProblem(r, status, p, problemForms{Answer: form})
		})
	}
	return r.redirect(submissionPath(id))
}

// resubmit sends an earlier program again, in the language that the form names.
func (s *Server) resubmit(r *request) error {
	v, source, err := s.findProgram(r, r.paramID("id"))
	if err != nil {
		return err
	}
	if !r.maySee(v.Of) {
		return store.ErrNotFound
	}
	id, err := s.submitProgram(r, v.Of, r.FormValue("language"), source)
	if err != nil {
		return err
	}
	return r.redirect(submissionPath(id))
}

// findProgram returns the source of a program that the sender may read.
func (s *Server) findProgram(r *request, id int64) (visibleSubmission, []byte, error) {
	v, err := s.findSubmission(r, id, currentJudgement)
	if err != nil {
		return v, nil, err
	}
	if !v.SourceOpen || v.IsAnswer() {
		return v, nil, refuse(http.StatusForbidden, model.Msg("That submission’s source is not open to you."))
	}
	source, err := s.store.Source(r.ctx, id)
	return v, source.Text, err
}
