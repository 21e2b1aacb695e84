package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
)

const slowSource = "while True: pass"

// plantExplanation gives a fresh judge one failed submission, and returns its author and its page.
func plantExplanation(t *testing.T, verdict model.Verdict, explanation model.Explanation) (*judgetest.Client, *judgetest.Response) {
	t.Helper()
	j, ctx := judgetest.Start(t, judgetest.Options{}), t.Context()
	author := j.NewUser("author")
	id := author.Submit("14442", "python", slowSource)
	p := judgetest.Must(j.Store.ProblemBySlug(ctx, "14442"))(t)
	test := judgetest.Must(j.Store.TestByName(ctx, p.ID, "sample-1"))(t).Test

	grading := judgetest.Must(j.Store.Claim(ctx, 1, "test"))(t)
	outcome := model.Outcome{Verdict: verdict, Runs: []model.Run{{Test: test, Verdict: verdict}}}
	judgetest.Check(t, j.Store.FinishGrading(ctx, grading, p.TestsVersion, outcome))
	explaining := judgetest.Must(j.Store.Claim(ctx, 2, "test"))(t)
	judgetest.Check(t, j.Store.FinishExplaining(ctx, explaining, explanation))
	return author, author.Get(fmt.Sprintf("/submissions/%d", id))
}

func plantCost(t *testing.T, underPyPy model.Verdict) (*judgetest.Client, *judgetest.Response) {
	t.Helper()
	return plantExplanation(t, model.TimeLimitExceeded, model.Explanation{Cost: &model.Cost{
		Verdict: model.TimeLimitExceeded, LimitMS: 8000, Needed: model.Usage{TimeMS: 20_000},
		Growth: []model.Growth{{Dimension: model.Msg("Input size"), Points: []model.GrowthPoint{
			{Value: 500, Program: model.Usage{TimeMS: 4100}, Right: &model.Usage{TimeMS: 300}},
			{Value: 1000, Program: model.Usage{TimeMS: 8000, Stopped: true}, Right: &model.Usage{TimeMS: 1200}},
		}}},
		RightLanguage: "python", Section: "plain-python",
		Alternative: &model.Alternative{Language: "pypy", Name: "PyPy", Verdict: underPyPy, TimeMS: 3000},
	}})
}

func TestASlowProgramIsShownItsCostAndResubmittedAsPyPy(t *testing.T) {
	t.Parallel()
	author, page := plantCost(t, model.Accepted)
	page.Want(http.StatusOK, "it needed 20.0 s: 2.5 times the limit of 8.0 s", "passes under PyPy, in 3.0 s")
	for column, want := range []string{"1000", "over 8000 ms", "1200 ms"} {
		if got := page.Text(fmt.Sprintf(".growth tbody tr:last-child td:nth-child(%d)", column+1)); !strings.HasPrefix(got, want) {
			t.Errorf("column %d of the last row is %q, want %q", column+1, got, want)
		}
	}
	editorial, section, _ := strings.Cut(page.Find("#explanation a").AttrOr("href", ""), "#")
	if heading := author.Get(editorial).Text("#" + section); heading != "Can plain Python pass?" {
		t.Errorf("the link leads to %q", heading)
	}

	form := page.Find("#explanation form")
	next := author.Post(form.AttrOr("action", ""),
		"key", form.Find("[name=key]").AttrOr("value", ""), "language", form.Find("button[name=language]").AttrOr("value", ""),
	).Want(http.StatusOK, slowSource)
	if got := author.API(http.MethodGet, next.Path, nil).Result(); next.Path == page.Path || got.Language != "pypy" {
		t.Errorf("the button led to %s, in %q", next.Path, got.Language)
	}
}

func TestPyPyIsNotOfferedWhereItFailsToo(t *testing.T) {
	t.Parallel()
	_, page := plantCost(t, model.MemoryLimitExceeded)
	if page.Want(http.StatusOK, "does not pass under PyPy either").Find("#explanation button").Length() > 0 {
		t.Error("the page offers to resubmit")
	}
}

func TestALargeCounterexampleIsAPictureAndADownload(t *testing.T) {
	t.Parallel()
	input := "100 100 1\n" + strings.Repeat(strings.Repeat("0", 100)+"\n", 100)
	author, page := plantExplanation(t, model.WrongAnswer, model.Explanation{
		Counterexample: &model.Counterexample{Input: input, Expected: "199", Got: "-57", Verdict: model.WrongAnswer},
	})
	page.Want(http.StatusOK, "so this one is large", "A route of length 199")
	if page.Find(`#counterexample img[src^="data:image/png"]`).Length() != 1 {
		t.Error("the grid is not drawn as a picture")
	}
	if got := author.Get(page.Find(`#counterexample a[href$="/input"]`).AttrOr("href", "")).Body; got != input {
		t.Errorf("the download is %.100q", got)
	}
}
