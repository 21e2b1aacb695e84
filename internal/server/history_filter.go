package server

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// historyQuery is a filter as it stands in a URL.
type historyQuery struct {
	Problem, User, Language, Verdict string
	// From and To are days in Zone, and both included.
	From, To, Zone string
}

func (r *request) historyQuery() historyQuery {
	return historyQuery{
		Problem: r.queryField("problem"), User: r.queryField("user"),
		Language: r.queryField("language"), Verdict: strings.ToUpper(r.queryField("verdict")),
		From: r.queryField("from"), To: r.queryField("to"), Zone: r.queryField("tz"),
	}
}

// Values holds the fields that narrow the history.
func (q historyQuery) Values() url.Values {
	if q.From == "" && q.To == "" {
		q.Zone = ""
	}
	return filledIn("problem", q.Problem, "user", q.User, "language", q.Language, "verdict", q.Verdict,
		"from", q.From, "to", q.To, "tz", q.Zone)
}

// parse fills in the parts of a filter that need no look-up.
func (q historyQuery) parse() (filter store.Filter, err error) {
	filter = store.Filter{Language: q.Language, Verdict: model.Verdict(q.Verdict)}
	if _, ok := language.ByID(q.Language); !ok && q.Language != "" && q.Language != model.AnswerLanguage {
		return filter, unknownLanguage(q.Language)
	}
	if filter.Verdict != "" && !slices.Contains(model.Verdicts, filter.Verdict) {
		return filter, unknownVerdict(q.Verdict)
	}
	zone, err := parseZone(q.Zone)
	if err != nil {
		return filter, err
	}
	if filter.From, _, err = parseDay(q.From, zone); err != nil {
		return filter, err
	}
	if _, filter.Until, err = parseDay(q.To, zone); err != nil {
		return filter, err
	}
	if q.To != "" && q.To < q.From {
		return filter, model.Msg("The first day, {1}, is after the last, {2}.", q.From, q.To)
	}
	return filter, nil
}

func unknownVerdict(code string) error {
	codes := make([]string, len(model.Verdicts))
	for i, verdict := range model.Verdicts {
		codes[i] = string(verdict)
	}
	return model.Msg("There is no verdict “{1}”. Choose one of {2}.", code, strings.Join(codes, ", "))
}

// nobody is the id in a filter for a user or a problem that does not exist, and so has no submissions.
const nobody = -1

func (s *Server) historyFilter(r *request) (store.Filter, error) {
	query := r.historyQuery()
	filter, err := query.parse()
	if err != nil {
		return filter, err
	}
	filter.Unpublished = r.user.Admin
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
