package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gridjudge/gridjudge/internal/browsertest"
	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

type rejudgeReply struct {
	ID      int64
	State   store.RejudgeState
	Changes []store.VerdictChange
}

func rejudgeAwait(t *testing.T, admin *judgetest.Client, id int64, state store.RejudgeState) (reply rejudgeReply) {
	t.Helper()
	judgetest.Eventually(t, "the rejudge is "+string(state), func() bool {
		admin.API(http.MethodGet, fmt.Sprint("/rejudges/", id), nil).Want(http.StatusOK).JSON(&reply)
		return reply.State == state
	})
	return reply
}

// rejudgeOverturnable has an accepted submission that the problem's tests no longer pass.
func rejudgeOverturnable(t *testing.T) (j *judgetest.Judge, submission int64, stopWorker func()) {
	t.Helper()
	j = judgetest.Start(t, judgetest.Options{})
	stopWorker = j.StartWorker("c")
	problemID := strengthProblem(t, j)
	submission = strengthAccepted(t, j.NewUser("learner"), strengthStartsAtZero.Code)
	strengthAddTest(t, j, problemID, "negative", "1\n-5\n", "-5\n")
	return j, submission, stopWorker
}

func TestRejudgeThroughTheAPI(t *testing.T) {
	t.Parallel()
	j, submission, _ := rejudgeOverturnable(t)
	admin := j.Admin()
	var started rejudgeReply
	admin.API(http.MethodPost, "/rejudges", map[string]any{"user": "learner", "verdict": "AC"}).Want(http.StatusAccepted).JSON(&started)
	want := store.VerdictChange{Submission: submission, User: "learner", Problem: "largest", Language: "c", Before: "AC", After: "WA", Test: "negative"}
	if got := rejudgeAwait(t, admin, started.ID, store.RejudgeReady).Changes; len(got) != 1 || got[0] != want {
		t.Errorf("changes = %+v, want %+v", got, want)
	}
	path := fmt.Sprint("/rejudges/", started.ID)
	admin.API(http.MethodPost, path+"/cancel", nil).Want(http.StatusOK, `"cancelled"`)
	admin.API(http.MethodPost, path+"/apply", nil).Want(http.StatusConflict, "was cancelled")
	if got := admin.Await(submission).Verdict; got != model.Accepted {
		t.Errorf("a cancelled rejudge left the verdict %s", got)
	}

	admin.API(http.MethodPost, "/problems/largest/rejudge", nil).Want(http.StatusAccepted).JSON(&started)
	judgetest.Eventually(t, "it applies itself", func() bool { return admin.Await(submission).Verdict == model.WrongAnswer })
	admin.API(http.MethodPost, fmt.Sprint("/rejudges/", started.ID, "/cancel"), nil).Want(http.StatusConflict, "has been applied")
	admin.API(http.MethodGet, "/rejudges", nil).Want(http.StatusOK, `"applied"`, `"cancelled"`)
	admin.API(http.MethodPost, "/problems/1938/rejudge", nil).Want(http.StatusAccepted, `"total":0`)
}

func TestRejudgePageRefreshesWithoutJavaScript(t *testing.T) {
	t.Parallel()
	j, submission, stopWorker := rejudgeOverturnable(t)
	stopWorker()
	page := j.Browser(store.AdminName, browsertest.Options{NoJavaScript: true})
	page.Open(fmt.Sprint("/submissions/", submission))
	page.Click("[name=submission]")
	page.WaitForText("#rejudge", "Graded: 0 of 1")
	page.WaitForText("#rejudge", "No worker takes C")
	j.StartWorker("c")
	page.WaitForText("#state", "Ready to apply")
	page.Click("#apply")
	page.WaitForText("#effects", "Verdicts changed: 1")
}

func TestRetryOfAJudgeErrorAppliesItself(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"c"}})
	admin := j.Admin()
	id := judgetest.Must(j.Store.Submit(t.Context(), store.NewSubmission{
		UserID: admin.User.ID, ProblemID: strengthProblem(t, j), Language: "c",
		Source: store.Source{Text: strengthStartsAtZero.Code}, Outcome: &model.Outcome{Verdict: model.JudgeError},
	}))(t)
	admin.Post("/admin/rejudges", "submission", fmt.Sprint(id)).Want(http.StatusOK)
	judgetest.Eventually(t, "the retry counts", func() bool { return admin.Await(id).Verdict == model.Accepted })
}

func TestRejudgeRefusesWhatItCannotDo(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	admin, learner := j.Admin(), j.NewUser("learner")
	answer := learner.API(http.MethodPost, "/submissions", map[string]string{"problem": "1938", "test": "sample-1", "answer": "1"}).Result()
	admin.Post("/admin/rejudges", "submission", fmt.Sprint(answer.ID)).Want(http.StatusBadRequest, "Typed answers are not rejudged")
	admin.Post("/admin/rejudges", "problem", "1938").Want(http.StatusBadRequest, "nothing to rejudge")
	admin.Post("/admin/rejudges", "user", "\x00\xff").Want(http.StatusBadRequest, "nothing to rejudge")
	admin.Post("/admin/rejudges", "verdict", "maybe").Want(http.StatusBadRequest, "There is no verdict")
	admin.Post("/admin/rejudges", "submission", "").Want(http.StatusNotFound, "There is no submission")
	admin.API(http.MethodPost, "/rejudges", map[string]any{"submission": 0}).Want(http.StatusNotFound, "There is no submission")
	admin.API(http.MethodPost, "/rejudges/7/apply", nil).Want(http.StatusNotFound, "There is no rejudge")
	admin.Get("/admin/rejudges").Want(http.StatusOK, "Nothing has been rejudged yet")
	learner.Post("/admin/rejudges", "problem", "1938").Want(http.StatusForbidden)
	learner.API(http.MethodPost, "/problems/1938/rejudge", nil).Want(http.StatusForbidden)
}
