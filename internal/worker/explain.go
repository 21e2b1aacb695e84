package worker

import (
	"context"

	"github.com/gridjudge/gridjudge/internal/grade/explain"
)

func (w *Worker) explain(ctx context.Context, t *task) error {
	source, err := w.submittedSource(ctx, t)
	if err != nil {
		return err
	}
	judgement, err := w.store.Judgement(ctx, t.SubmissionID, t.JudgementID)
	if err != nil {
		return err
	}
	request := explain.Request{Source: source}
	if runs := judgement.Runs; judgement.Verdict.Explainable() && len(runs) > 0 {
		request.Failed = runs[len(runs)-1]
	}
	if request.Earlier, err = w.store.EarlierCounterexample(ctx, t.SubmissionID); err != nil {
		return err
	}
	explanation, err := explain.Explain(ctx, t.grader, t.suite, request)
	if err != nil {
		return err
	}
	return w.store.FinishExplaining(ctx, t.Lease, explanation)
}
