package server

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

const (
	rejudgesListed  = 100
	changesPageSize = 100
)

var rejudgeStateNames = map[store.RejudgeState]model.Message{
	store.RejudgeGrading:    model.Msg("Grading again"),
	store.RejudgeReady:      model.Msg("Ready to apply"),
	store.RejudgeApplying:   model.Msg("Applying"),
	store.RejudgeApplied:    model.Msg("Applied"),
	store.RejudgeCancelling: model.Msg("Cancelling"),
	store.RejudgeCancelled:  model.Msg("Cancelled"),
}

type rejudgeView struct{ store.Rejudge }

func (v rejudgeView) StateName() model.Message { return rejudgeStateNames[v.State] }

// Subject says which submissions are rejudged, and SubjectURL shows them.
func (v rejudgeView) Subject() model.Message {
	filter := v.filter()
	switch {
	case v.Scope.Submission != 0:
		return model.Msg("Submission {1}", v.Scope.Submission)
	case len(filter) == 0:
		return model.Msg("Every program")
	case len(filter) == 1 && filter["problem"] != "":
		return model.Msg("All of problem {1}", filter["problem"])
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(filter)) {
		fields = append(fields, name+"="+filter[name])
	}
	return model.Msg("Filter: {1}", strings.Join(fields, ", "))
}

func (v rejudgeView) SubjectURL() string {
	if v.Scope.Submission != 0 {
		return submissionPath(v.Scope.Submission)
	}
	return "/submissions?" + v.Scope.Query
}

func (v rejudgeView) filter() map[string]string {
	query, _ := url.ParseQuery(v.Scope.Query) // it was encoded here
	fields := map[string]string{}
	for name := range query {
		fields[name] = query.Get(name)
	}
	return fields
}

type rejudgesPage struct {
	Problems []store.Problem
	// Chosen is the slug of the problem that the form has selected.
	Chosen   string
	Rejudges []rejudgeView
	Error    model.Message
}

func (s *Server) showRejudges(r *request) error {
	return s.renderRejudges(r, http.StatusOK, model.Message{})
}

func (s *Server) renderRejudges(r *request, status int, refusal model.Message) (err error) {
	page := rejudgesPage{Chosen: r.FormValue("problem"), Error: refusal}
	if page.Problems, err = s.store.Problems(r.ctx); err != nil {
		return err
	}
	rejudges, err := s.store.Rejudges(r.ctx, rejudgesListed)
	if err != nil {
		return err
	}
	for _, rejudge := range rejudges {
		page.Rejudges = append(page.Rejudges, rejudgeView{rejudge})
	}
	return r.renderStatus(status, "rejudges", page)
}

// rejudgeReport is a rejudge with one page of its changes.
type rejudgeReport struct {
	rejudgeView
	Summary    store.RejudgeSummary
	Changes    []store.VerdictChange
	NextBefore int64
	// NoWorker says why grading may wait long.
	NoWorker model.Message
}

func (s *Server) reportRejudge(r *request, id int64) (report rejudgeReport, err error) {
	before, err := r.queryInt("before", 0)
	if err != nil {
		return report, err
	}
	if report.Rejudge, err = s.store.Rejudge(r.ctx, id); err != nil {
		return report, orNoRejudge(r, err)
	}
	if report.NoWorker, err = s.whyAnyLacksWorker(r, report.Languages); err != nil {
		return report, err
	}
	if report.Summary, err = s.store.RejudgeSummary(r.ctx, id); err != nil {
		return report, err
	}
	report.Changes, report.NextBefore, err = s.store.RejudgeChanges(r.ctx, id, before, changesPageSize)
	return report, err
}

// whyAnyLacksWorker is whyNoWorker for the first of the languages that has none.
func (s *Server) whyAnyLacksWorker(r *request, languages []string) (model.Message, error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(languages))) {
		if reason, err := s.whyNoWorker(r, id); err != nil || !reason.IsZero() {
			return reason, err
		}
	}
	return model.Message{}, nil
}

func (s *Server) showRejudge(r *request) error {
	report, err := s.reportRejudge(r, r.paramID("id"))
	if err != nil {
		return err
	}
	return r.render("rejudge", report)
}
