package store

import (
	"fmt"
	"strings"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
)

// Filter picks submissions. A zero field matches all. A rejudge stores one as JSON.
type Filter struct {
	ProblemID int64         `json:"problem_id,omitempty"`
	UserID    int64         `json:"user_id,omitempty"`
	Language  string        `json:"language,omitempty"`
	Verdict   model.Verdict `json:"verdict,omitempty"`
	// From is the first instant kept, and Until the first that is not.
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`
	// Before keeps the submissions with a lower id.
	Before int64 `json:"before,omitempty"`
	// Unpublished also keeps the submissions to hidden problems.
	Unpublished bool `json:"unpublished,omitempty"`
}

// Matches is the filter for a submission that is already in hand, apart from Unpublished.
func (f Filter) Matches(s Submission) bool {
	return (f.ProblemID == 0 || s.ProblemID == f.ProblemID) && (f.UserID == 0 || s.UserID == f.UserID) &&
		(f.Language == "" || s.Language == f.Language) && (f.Verdict == "" || s.Verdict == f.Verdict) &&
		!s.CreatedAt.Before(f.From) && (f.Until.IsZero() || s.CreatedAt.Before(f.Until)) &&
		(f.Before == 0 || s.ID < f.Before)
}

// where is the filter as a condition on submissions s, for work on all that
// match. A page of them comes from History, which finds it without a scan.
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
	add(!f.From.IsZero(), "s.created_at >= $%d", f.From)
	add(!f.Until.IsZero(), "s.created_at < $%d", f.Until)
	add(f.Before != 0, "s.id < $%d", f.Before)
	if !f.Unpublished {
		conditions = append(conditions, "s.problem_id <> ALL (ARRAY(SELECT id FROM problems WHERE NOT published))")
	}
	return strings.Join(conditions, " AND "), args
}
