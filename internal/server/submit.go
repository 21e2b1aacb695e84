package server

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
	"github.com/gridjudge/gridjudge/internal/textfile"
)

// Sizes in bytes. A route through a full-size grid can have a million moves.
const (
	maxSource = 512 << 10
	maxAnswer = 64 << 10
	maxRoute  = 2 << 20
)

// pastedName is the name of a test that a user pasted.
const pastedName = "pasted"

// typedAnswer answers the public test Test, or else the pasted Input.
type typedAnswer struct {
	Test, Input, Answer, Route string
}

// checkProgram refuses a program that could not be compiled whatever it says.
func checkProgram(languageID string, source []byte) error {
	if _, ok := language.ByID(languageID); !ok {
		return unknownLanguage(languageID)
	}
	if len(source) > maxSource {
		return refuse(http.StatusRequestEntityTooLarge,
			model.Msg("The source has {1} bytes; the limit is {2}.", len(source), byteSize(maxSource)))
	}
	if len(bytes.TrimSpace(textfile.Decode(source))) == 0 {
		return model.Msg("The source is empty. Paste a program or choose a file.")
	}
	return nil
}

func unknownLanguage(id string) error {
	ids := strings.Join(language.IDs(), ", ")
	if id == "" {
		return model.Msg("Choose a language: {1}.", ids)
	}
	return model.Msg("There is no language “{1}”. Choose one of {2}.", id, ids)
}

func (s *Server) submitProgram(r *request, p store.Problem, languageID string, source []byte) (int64, error) {
	if err := checkProgram(languageID, source); err != nil {
		return 0, err
	}
	// Elsewhere a submission waits for a worker; here none is to be expected.
	if !s.config.NoSandbox.IsZero() {
		if err := s.needWorker(r, languageID); err != nil {
			return 0, err
		}
	}
	if err := s.limits.submissions.take(r, r.user.Name); err != nil {
		return 0, err
	}
	return s.submit(r, store.NewSubmission{ProblemID: p.ID, Language: languageID, Source: store.Source{Text: source}})
}

func (s *Server) submitAnswer(r *request, p store.Problem, typed typedAnswer) (int64, error) {
	switch {
	case strings.TrimSpace(typed.Answer) == "":
		return 0, model.Msg("Type an answer.")
	case len(typed.Answer) > maxAnswer || len(typed.Route) > maxRoute:
		return 0, refuse(http.StatusRequestEntityTooLarge,
			model.Msg("An answer may have {1} and a route {2}.", byteSize(maxAnswer), byteSize(maxRoute)))
	}
	if err := s.limits.submissions.take(r, r.user.Name); err != nil {
		return 0, err
	}
	test, err := s.answeredTest(r, p, typed)
	if err != nil {
		return 0, err
	}
	outcome, err := s.gradeAnswer(r, p, test, typed.Answer, typed.Route)
	if err != nil {
		return 0, err
	}
	return s.submit(r, store.NewSubmission{
		ProblemID: p.ID, Language: model.AnswerLanguage,
		Source: store.Source{Text: []byte(typed.Answer), Route: typed.Route}, Outcome: &outcome,
	})
}

func (s *Server) answeredTest(r *request, p store.Problem, typed typedAnswer) (model.Test, error) {
	switch pasted := strings.TrimSpace(typed.Input) != ""; {
	case pasted && typed.Test != "":
		return model.Test{}, model.Msg("Give a public test or an input of your own, not both.")
	case pasted:
		return s.prepareTest(r, p, model.PackageTest{Name: pastedName, Public: true, Input: textBody(typed.Input)})
	case typed.Test != "":
		return s.findPublicTest(r, p, typed.Test)
	default:
		return model.Test{}, model.Msg("Pick a public test or paste an input.")
	}
}

func (s *Server) submit(r *request, submission store.NewSubmission) (int64, error) {
	submission.UserID = r.user.ID
	// The content counts too: after Back, the same form may be sent with another program.
	if form := r.Request().PostForm; form.Get("key") != "" {
		submission.FormKey = string(model.HashOf(append([]byte(r.user.Name+" "+form.Encode()), submission.Source.Text...)))
	}
	return s.store.Submit(r.ctx, submission)
}

func submissionPath(id int64) string { return "/submissions/" + strconv.FormatInt(id, 10) }
