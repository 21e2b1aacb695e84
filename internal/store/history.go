package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridjudge/gridjudge/internal/model"
)

// Filter picks submissions. A zero field matches all.
type Filter struct {
	ProblemID int64
	UserID    int64
	Language  string
	Verdict   model.Verdict
	// Before keeps the submissions with a lower id.
	Before int64
	// Unpublished also keeps the submissions to hidden problems.
	Unpublished bool
}

// Matches is the filter for a submission that is already in hand, apart from Unpublished.
func (f Filter) Matches(s Submission) bool {
	return (f.ProblemID == 0 || s.ProblemID == f.ProblemID) && (f.UserID == 0 || s.UserID == f.UserID) &&
		(f.Language == "" || s.Language == f.Language) && (f.Verdict == "" || s.Verdict == f.Verdict) &&
		(f.Before == 0 || s.ID < f.Before)
}

// where spells out only the conditions in use, so that each combination gets a plan of its own.
func (f Filter) where() (sql string, args []any) {
	conditions := []string{"true"}
	add := func(used bool, condition string, arg any) {
		if used {
			args = append(args, arg)
			conditions = append(conditions, fmt.Sprintf(condition, len(args)))
		}
	}
	add(f.ProblemID != 0, "s.problem_id = $%d", f.ProblemID)
	add(f.UserID != 0, "s.user_id = $%d", f.UserID)
	add(f.Language != "", "s.language = $%d", f.Language)
	add(f.Verdict != "", "s.verdict = $%d::text", f.Verdict)
	add(f.Before != 0, "s.id < $%d", f.Before)
	if !f.Unpublished {
		conditions = append(conditions, "s.problem_id <> ALL (ARRAY(SELECT id FROM problems WHERE NOT published))")
	}
	return strings.Join(conditions, " AND "), args
}

// History returns up to limit submissions, newest first, and the Before of the
// next page, which is zero after the last.
func (s *Store) History(ctx context.Context, filter Filter, limit int) (page []Submission, nextBefore int64, err error) {
	where, args := filter.where()
	page, err = queryAll[Submission](ctx, s.pool, fmt.Sprintf(`
		SELECT %s FROM (SELECT * FROM submissions s WHERE %s ORDER BY s.id DESC LIMIT %d) s %s ORDER BY s.id DESC`,
		submissionColumns, where, limit+1, submissionJoins), args...)
	if len(page) > limit {
		page = page[:limit]
		nextBefore = page[limit-1].ID
	}
	return page, nextBefore, err
}
