package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

const longestWait = 120 * time.Second

func (s *Server) apiSubmit(r *request) error {
	var body struct {
		Problem  string  `json:"problem"`
		Language string  `json:"language"`
		Source   string  `json:"source"`
		Test     string  `json:"test"`
		Input    string  `json:"input"`
		Answer   *string `json:"answer"`
		Route    string  `json:"route"`
	}
	if err := r.readJSON(&body); err != nil {
		return err
	}
	p, err := s.findProblem(r, body.Problem)
	if err != nil {
		return err
	}
	var id int64
	switch {
	case body.Answer != nil && body.Source == "":
		id, err = s.submitAnswer(r, p, typedAnswer{Test: body.Test, Input: body.Input, Answer: *body.Answer, Route: body.Route})
	case body.Answer == nil && body.Test == "" && body.Input == "":
		id, err = s.submitProgram(r, p, body.Language, []byte(body.Source))
	default:
		err = model.Msg("Send either language and source, or an answer with a test or an input.")
	}
	if err != nil {
		return err
	}
	r.Response().Header().Set("Location", api+submissionPath(id))
	return s.sendResult(r, http.StatusCreated, id)
}

func (s *Server) apiShowSubmission(r *request) error {
	id := r.paramID("id")
	if text := r.QueryParam("wait"); text != "" {
		wait, err := strconv.ParseFloat(text, 64)
		if err != nil || !(wait >= 0) {
			return model.Msg("wait must be a number of seconds, not “{1}”.", text)
		}
		if err := s.awaitVerdict(r, id, time.Duration(min(wait, longestWait.Seconds())*float64(time.Second))); err != nil {
			return err
		}
	}
	return s.sendResult(r, http.StatusOK, id)
}

// awaitVerdict also waits for the explanation if the query has until=explanation.
func (s *Server) awaitVerdict(r *request, id int64, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	_, err := s.hub.waitUntil(ctx,
		func(event store.Event) bool { return event.Submission == id && event.Status == model.Done },
		func() (bool, error) {
			v, err := s.findSubmission(r, id, currentJudgement)
			return v.Status == model.Done && (r.QueryParam("until") != "explanation" || !v.Explained.Pending()), err
		})
	return err
}

func (s *Server) sendResult(r *request, status int, id int64) error {
	v, err := s.findSubmission(r, id, currentJudgement)
	if err != nil {
		return err
	}
	result := resultOf(v.Submission)
	switch v.Status {
	case model.Done:
		result.SetOutcome(v.Judgement.Outcome)
		if result.Explanation = v.Explained.Status; result.Explanation == model.Done {
			result.SetExplanation(v.Explained.Explanation)
		}
	case model.Queued:
		reason, err := s.whyNoWorker(r, v.Language)
		if err != nil {
			return err
		}
		result.Reason = reason.Error()
	}
	return r.JSON(status, result)
}

// resultOf is the part of a result that a list of submissions has.
func resultOf(submission store.Submission) model.Result {
	result := model.Result{
		ID: submission.ID, Problem: submission.Problem, User: submission.User, Language: submission.Language,
		Status: submission.Status, Verdict: submission.Verdict, Progress: submission.Progress,
	}
	if submission.Measured() {
		result.TimeMS, result.MemoryKB = &submission.TimeMS, &submission.MemoryKB
	}
	return result
}
