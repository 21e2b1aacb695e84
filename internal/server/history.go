package server

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

const (
	historyPageSize    = 50
	largestHistoryPage = 1000
)

// historyQuery is a filter as it stands in a URL.
type historyQuery struct {
	Problem, User, Language, Verdict string
}

func (r *request) historyQuery() historyQuery {
	get := func(name string) string { return model.Printable(strings.TrimSpace(r.FormValue(name))) }
	return historyQuery{
		Problem: get("problem"), User: get("user"), Language: get("language"), Verdict: strings.ToUpper(get("verdict")),
	}
}

// nobody is the id in a filter for a user or a problem that does not exist, and so has no submissions.
const nobody = -1

func (s *Server) historyFilter(r *request) (filter store.Filter, err error) {
	query := r.historyQuery()
	filter = store.Filter{Language: query.Language, Verdict: model.Verdict(query.Verdict), Unpublished: r.user.Admin}
	if _, ok := language.ByID(query.Language); !ok && query.Language != "" && query.Language != model.AnswerLanguage {
		return filter, unknownLanguage(query.Language)
	}
	if filter.Verdict != "" && !slices.Contains(model.Verdicts, filter.Verdict) {
		return filter, model.Msg("There is no verdict “{1}”. Choose one of {2}.", query.Verdict, model.Verdicts)
	}
	if query.Problem != "" {
		p, err := s.store.ProblemBySlug(r.ctx, query.Problem)
		if filter.ProblemID, err = idOrNobody(p.ID, err); err != nil {
			return filter, err
		}
	}
	if query.User != "" {
		user, err := s.store.UserByName(r.ctx, query.User)
		if filter.UserID, err = idOrNobody(user.ID, err); err != nil {
			return filter, err
		}
	}
	filter.Before, err = r.queryInt("before", 0)
	return filter, err
}

func idOrNobody(id int64, err error) (int64, error) {
	if errors.Is(err, store.ErrNotFound) {
		return nobody, nil
	}
	return id, err
}

func (s *Server) history(r *request) (page []store.Submission, nextBefore int64, err error) {
	filter, err := s.historyFilter(r)
	if err != nil {
		return nil, 0, err
	}
	limit, err := r.queryInt("limit", historyPageSize)
	if err != nil {
		return nil, 0, err
	}
	return s.store.History(r.ctx, filter, int(min(max(limit, 1), largestHistoryPage)))
}

type historyPage struct {
	Query       historyQuery
	Problems    []store.Problem
	Languages   []language.Language
	Verdicts    []model.Verdict
	Submissions []store.Submission
	// Older and Newest are the addresses of other pages, where there are any.
	Older, Newest string
	Error         model.Message
}

func (s *Server) showHistory(r *request) error {
	problems, err := s.visibleProblems(r)
	if err != nil {
		return err
	}
	page := historyPage{Query: r.historyQuery(), Problems: problems, Languages: language.All, Verdicts: model.Verdicts}
	var nextBefore int64
	if page.Submissions, nextBefore, err = s.history(r); err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			page.Error = message
			return r.renderStatus(status, "history", page)
		})
	}
	query := r.Request().URL.Query()
	if query.Has("before") {
		query.Del("before")
		page.Newest = "/submissions?" + query.Encode()
	}
	if nextBefore != 0 {
		query.Set("before", strconv.FormatInt(nextBefore, 10))
		page.Older = "/submissions?" + query.Encode()
	}
	return r.render("history", page)
}

func (s *Server) apiListSubmissions(r *request) error {
	submissions, nextBefore, err := s.history(r)
	if err != nil {
		return err
	}
	results := make([]model.Result, len(submissions))
	for i, submission := range submissions {
		results[i] = resultOf(submission)
	}
	return r.JSON(http.StatusOK, struct {
		Submissions []model.Result `json:"submissions"`
		NextBefore  int64          `json:"next_before,omitempty"`
	}{results, nextBefore})
}
