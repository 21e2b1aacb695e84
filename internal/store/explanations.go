package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/gridjudge/gridjudge/internal/model"
)

// lookBack is how many of a user's earlier programs are searched for a counterexample.
const lookBack = 10

// queueExplanation queues the search that follows a verdict, if there is a
// failure to explain or an earlier counterexample to try again.
func (s *Store) queueExplanation(ctx context.Context, tx pgx.Tx, judgementID int64, rejudged bool) error {
	judged, err := queryOne[struct {
		SubmissionID, ProblemID, UserID int64
		Language                        string
		Verdict                         model.Verdict
		Wanted                          bool
	}](ctx, tx, `
		SELECT s.id, s.problem_id, s.user_id, s.language, j.verdict, p.explanations AND s.language <> $2
		FROM judgements j JOIN submissions s ON s.id = j.submission_id JOIN problems p ON p.id = s.problem_id
		WHERE j.id = $1`, judgementID, model.AnswerLanguage)
	if err != nil || !judged.Wanted {
		return err
	}
	task := Task{
		Kind: model.TaskExplain, ProblemID: judged.ProblemID, JudgementID: judgementID,
		UserID: judged.UserID, Language: judged.Language, Priority: model.PriorityExplain,
	}
	if rejudged {
		task.Priority, task.UserID = model.PriorityIdle, 0 // nobody is waiting, and there may be thousands
	}
	if !judged.Verdict.Explainable() {
		if rejudged || judged.Verdict == model.CompileError || judged.Verdict == model.JudgeError {
			return nil
		}
		if _, err := earlierCounterexample(ctx, tx, judged.SubmissionID); errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
	}
	_, err = s.enqueue(ctx, tx, task, nil)
	return err
}

// earlierCounterexample returns the judgement with the last counterexample that
// a submission's author got for the problem, unless a program was accepted since.
func earlierCounterexample(ctx context.Context, q querier, submissionID int64) (int64, error) {
	return queryValue[int64](ctx, q, `
		SELECT id FROM (
			SELECT j.id, j.counterexample
			FROM submissions this, LATERAL (
				SELECT id FROM submissions
				WHERE user_id = this.user_id AND problem_id = this.problem_id AND -id > -this.id AND language <> $2
				ORDER BY -id LIMIT $3 -- as submissions_by_attempt has it
			) earlier JOIN judgements j ON j.submission_id = earlier.id AND j.current
			WHERE this.id = $1 AND (j.counterexample OR j.verdict = 'AC')
			ORDER BY earlier.id DESC LIMIT 1
		) latest WHERE counterexample`, submissionID, model.AnswerLanguage, lookBack)
}

// EarlierCounterexample returns the input that a submission's author last failed on, or nil.
func (s *Store) EarlierCounterexample(ctx context.Context, submissionID int64) ([]byte, error) {
	judgementID, err := earlierCounterexample(ctx, s.pool, submissionID)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	earlier, err := s.Explained(ctx, judgementID)
	if err != nil {
		return nil, err
	}
	return []byte(earlier.Counterexample.Input), nil
}

// FinishExplaining ends an explaining task with what it found.
func (s *Store) FinishExplaining(ctx context.Context, lease Lease, explanation model.Explanation) error {
	var diagnosis *string
	if len(explanation.Diagnoses) > 0 {
		diagnosis = &explanation.Diagnoses[0].ID
	}
	return s.finishWith(ctx, lease, nil, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE judgements SET explanation = $2, counterexample = $3, diagnosis = $4 WHERE id = $1`,
			lease.JudgementID, explanation, explanation.Counterexample != nil, diagnosis)
		return err
	})
}

// Explained is a judgement's explanation, as far as it has come.
type Explained struct {
	// Status is empty where no explanation is due.
	Status model.Status
	// Failed is set where the search was given up.
	Failed bool
	model.Explanation
}

// Pending reports whether the explanation is still to come.
func (e Explained) Pending() bool { return e.Status == model.Queued || e.Status == model.Running }

// Explained returns a judgement's explanation.
func (s *Store) Explained(ctx context.Context, judgementID int64) (Explained, error) {
	row, err := queryOne[struct {
		Status      model.Status
		Failed      bool
		Explanation model.Explanation
	}](ctx, s.pool, `
		SELECT CASE WHEN j.explanation IS NOT NULL THEN 'done' WHEN t.id IS NULL THEN '' ELSE `+statusOfTask+` END,
		       coalesce(t.state = 'failed', false), coalesce(j.explanation, '{}')
		FROM judgements j LEFT JOIN tasks t ON t.judgement_id = j.id AND t.kind = $2
		WHERE j.id = $1 ORDER BY t.id DESC LIMIT 1`, judgementID, model.TaskExplain)
	return Explained{row.Status, row.Failed, row.Explanation}, err
}
