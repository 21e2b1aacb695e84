package server

import (
	"net/http"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func (s *Server) apiShowSubmission(r *request) error {
	wait, err := r.queryWait()
	if err != nil {
		return err
	}
	id := r.paramID("id")
	if wait > 0 {
		if err := s.awaitVerdict(r, id, wait); err != nil {
			return err
		}
	}
	return s.sendResult(r, http.StatusOK, id)
}

// awaitVerdict also waits for the explanation if the query has until=explanation.
func (s *Server) awaitVerdict(r *request, id int64, patience time.Duration) error {
	_, err := s.await(r, patience,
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
