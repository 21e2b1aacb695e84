package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// awaitExplanation returns a result once nothing more is to come.
func awaitExplanation(t *testing.T, c *judgetest.Client, id int64) model.Result {
	t.Helper()
	var result model.Result
	judgetest.Eventually(t, "the explanation is in", func() bool {
		result = c.API(http.MethodGet, pathOf(id)+"?wait=120&until=explanation", nil).Want(http.StatusOK).Result()
		return result.Status == model.Done && (result.Explanation == "" || result.Explanation == model.Done)
	})
	return result
}

func setOptions(t *testing.T, j *judgetest.Judge, slug string, change func(*store.ProblemOptions)) {
	t.Helper()
	p := judgetest.Must(j.Store.ProblemBySlug(t.Context(), slug))(t)
	judgetest.Check(t, j.Store.EditProblem(t.Context(), p.ID, func(p *store.Problem) error {
		change(&p.ProblemOptions)
		return nil
	}))
}

// leaky passes the public tests that come first, and on the next tells all that it can.
const leaky = `import sys
text = sys.stdin.read()
known = {"6 4 1": 15, "6 4 2": 9, "4 4 3": -1, "1 1 1": 1}
if text[:5] in known:
    print(known[text[:5]])
else:
    secret = "LEAK"[::-1]
    print(secret, text)
    raise type(secret, (Exception,), {})(text)
`

func TestWhatAProgramPrintsOnAHiddenTestIsForAdmins(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"python"}})
	setOptions(t, j, "14442", func(o *store.ProblemOptions) { o.Explanations = false })
	author := j.NewUser("author")
	result := author.Await(author.Submit("14442", "python", leaky))
	if last := result.Tests[len(result.Tests)-1]; result.Verdict != model.RuntimeError || last.Name != "two-cells" || result.Explanation != "" {
		t.Fatalf("result = %+v", result)
	}
	path := pathOf(result.ID)
	download := j.Admin().Get(path).Want(http.StatusOK, "KAEL", "Test two-cells").Find("#runs a").Last().AttrOr("href", "")
	for _, page := range []string{path, path + download, "/api/v1" + path} {
		if body := author.Get(page).Want(http.StatusOK).Body; strings.Contains(body, "KAEL") {
			t.Errorf("%s shows the author what the program printed", page)
		}
	}
	author.Get(path+"/judgements/1/runs/0/input").Want(http.StatusOK, "6 4 1")
	author.Get(path + "/judgements/1/runs/4/input").Want(http.StatusNotFound)
	j.Admin().Get(path + "/judgements/1/runs/4/input").Want(http.StatusOK)
}

func TestSourceIsForItsAuthorAndOptionallySolvers(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"python"}})
	author, other := j.NewUser("author"), j.NewUser("other")
	first := author.Submit("1938", "python", "print(mine\n")
	path := pathOf(author.Await(author.Submit("1938", "python", "print(mine,\n")).ID)
	author.Get(path).Want(http.StatusOK, "Compile error", "SyntaxError", "-print(mine +print(mine,")
	sees := func(c *judgetest.Client) bool {
		return strings.Contains(c.Get(path).Body+c.Get("/api/v1"+path).Body+c.Get("/problems/1938?from=1").Body, "mine")
	}
	other.Post("/problems/1938/answers", "test", "sample-1", "answer", "9").Want(http.StatusOK, "Accepted")
	setOptions(t, j, "1938", func(o *store.ProblemOptions) { o.SolversSeeSource = true })
	if sees(other) || sees(j.Visitor()) || !sees(j.Admin()) {
		t.Error("the source is not for its author and admins alone")
	}
	other.Post(pathOf(first)+"/resubmit", "language", "python").Want(http.StatusForbidden)

	right := judgetest.Example(t, "1938", model.Accepted)
	other.Await(other.Submit("1938", right.Language, right.Source))
	if page := other.Get(path).Want(http.StatusOK, "print(mine,"); strings.Contains(page.Body, "SyntaxError") {
		t.Error("a solver sees another's compiler messages")
	}
	setOptions(t, j, "1938", func(o *store.ProblemOptions) { o.SolversSeeSource = false })
	if sees(other) {
		t.Error("a solver sees source that the admin has not opened")
	}
}

func TestAWrongProgramIsExplainedAndItsSuccessorRetested(t *testing.T) {
	t.Parallel()
	wrong, right := judgetest.Example(t, "14442", model.WrongAnswer), judgetest.Example(t, "14442", model.Accepted)
	j := judgetest.Start(t, judgetest.Options{Languages: []string{wrong.Language, right.Language}})
	author, admin := j.NewUser("author"), j.Admin()
	result := awaitExplanation(t, author, author.Submit("14442", wrong.Language, wrong.Source))
	if result.Verdict != model.WrongAnswer || result.Counterexample == nil || result.Diagnosis == nil || result.Diagnosis.ID != wrong.ID() {
		t.Fatalf("result = %+v", result)
	}
	path := pathOf(result.ID)
	page := author.Get(path).Want(http.StatusOK, "Your answers match "+wrong.Summary["en"])
	if got := page.Find("#counterexample pre").First().Text(); got != result.Counterexample.Input {
		t.Errorf("the page shows %q, the API %q", got, result.Counterexample.Input)
	}
	editorial, section, _ := strings.Cut(page.Find(".diagnosis a").AttrOr("href", ""), "#")
	if author.Get(editorial).Want(http.StatusOK).Find("#"+section).Length() != 1 {
		t.Errorf("the editorial has no section %q", section)
	}

	other := j.NewUser("other")
	if seen := other.Await(result.ID); seen.Counterexample != nil || seen.Diagnosis != nil || other.Get(path).Find("#explanation").Length() != 0 {
		t.Errorf("another user sees the explanation: %+v", seen)
	}
	adopt := admin.Get(path).Find("#counterexample form").AttrOr("action", "")
	other.Get(adopt + "/input").Want(http.StatusNotFound)
	author.Get(adopt+"/input").Want(http.StatusOK, result.Counterexample.Input)
	admin.Post(adopt).Want(http.StatusOK, "is now the test counterexample-", "tests have changed")
	admin.Post(adopt).Want(http.StatusOK, "a test already")

	next := awaitExplanation(t, author, author.Submit("14442", right.Language, right.Source))
	author.Get(pathOf(next.ID)).Want(http.StatusOK, "Accepted", "passes your previous counterexample")
	if after := author.Await(author.Submit("14442", right.Language, right.Source)); after.Explanation != "" {
		t.Errorf("a settled counterexample is tried again: %+v", after)
	}
}

func TestTheAdminDecidesWhoReadsAnEditorial(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"python"}})
	learner := j.NewUser("learner")
	const path = "/problems/1938/editorial"
	reads := func(c *judgetest.Client) bool { return c.Get(path).Find("article.prose svg").Length() > 0 }
	if !reads(j.Visitor()) {
		t.Error("by default a visitor cannot read it")
	}
	setOptions(t, j, "1938", func(o *store.ProblemOptions) { o.EditorialAccess = store.EditorialAfterSolving })
	learner.Get(path).Want(http.StatusOK, "opens once")
	right := judgetest.Example(t, "1938", model.Accepted)
	learner.Await(learner.Submit("1938", right.Language, right.Source))
	if !reads(learner) || reads(j.Visitor()) {
		t.Error("it is not for solvers alone")
	}
	setOptions(t, j, "1938", func(o *store.ProblemOptions) { o.EditorialAccess = store.EditorialNever })
	learner.Get(path).Want(http.StatusNotFound)
	if !reads(j.Admin()) {
		t.Error("the admin cannot read it")
	}
}

func TestWaitEndsWithoutAVerdict(t *testing.T) {
	t.Parallel()
	learner := judgetest.Start(t, judgetest.Options{}).NewUser("learner")
	path := pathOf(learner.Submit("1938", "go", "package main"))
	learner.API(http.MethodGet, path+"?wait=0.05", nil).Want(http.StatusOK, `"status":"queued"`, "No worker takes Go")
	learner.API(http.MethodGet, path+"?wait=soon", nil).Want(http.StatusBadRequest, "number of seconds")
	learner.API(http.MethodGet, "/submissions/99?wait=120", nil).Want(http.StatusNotFound)
}
