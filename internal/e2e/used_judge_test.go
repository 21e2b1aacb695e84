package e2e_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/gridjudge/gridjudge/internal/archive"
	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/language/languagetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem/problemtest"
)

// What usedJudge leaves, and so what every fixture holds.
const (
	learnerName = "미나"
	// oddComment is in CP949, and ends as on Windows.
	oddComment  = "# \xba\xae\\N\t\\.\r\n"
	wrongSource = "print(15)  # 벽"
	picture     = "\x89PNG\r\n\x1a\n\x00\x00"
	hiddenInput = "1 7 1\n0001000\n"
)

// usedJudge returns the database of a judge that has had a little of every use.
func usedJudge(t *testing.T, machine *judgetest.Machine) database {
	languagetest.Toolchains(t, "python")
	db := newDatabase(t)
	db.installSamplesOnly()
	server := machine.Serve("--database-url", db.url, "--languages", "python")
	admin, learner := signIn(t, server, "admin"), register(t, server, learnerName)
	admin.API(http.MethodPost, "/problems/14442/tests", judgetest.Object{"name": "corridor", "input": hiddenInput}).Want(http.StatusCreated)

	learner.API(http.MethodPost, "/submissions", judgetest.Object{"problem": "14442", "input": hiddenInput, "answer": "7"}).Want(http.StatusCreated)
	learner.Post("/problems/14442/programs", "language", "python", "source", oddComment+wallsInPython).Want(http.StatusOK)
	learner.Await(2)
	admin.API(http.MethodPost, "/problems/14442/rejudge", nil).Want(http.StatusAccepted)
	learner.Submit("14442", "python", wrongSource)
	admin.Post("/admin/class", "list", "jiho\n").Want(http.StatusCreated)
	admin.Do(http.MethodPut, "/api/v1/problems/double/package", "application/zip", doublePackage(t)).Want(http.StatusCreated)
	admin.Do(http.MethodPost, "/api/v1/problems/double/tests/import/preview", "application/zip", doublePackage(t)).Want(http.StatusOK)
	admin.API(http.MethodPost, "/problems/double/strength/measure", nil).Want(http.StatusAccepted)
	db.await(`SELECT 1 FROM rejudges WHERE state = 'applied' AND NOT EXISTS (SELECT FROM tasks WHERE finished_at IS NULL)`)
	learner.Submit("1938", "c", "int main(void) { return 3; }") // no worker takes it, so it stays queued

	server.Stop()
	db.ask(`UPDATE tasks SET worker = 'worker' WHERE worker <> ''`) // not this host's name
	return db
}

// doublePackage is an authored problem: print twice the number.
func doublePackage(t *testing.T) io.Reader {
	example := func(name, source string, verdict model.Verdict) model.Program {
		return model.Program{Role: model.RoleExample, Name: name, Language: "python", Source: source, Expect: verdict}
	}
	var zipped bytes.Buffer
	judgetest.Check(t, archive.WritePackage(&zipped, model.Package{
		Problem: model.Problem{
			Slug: "double", Title: model.Localized{"en": "Double"}, Statement: model.Localized{"en": "Print twice the number. ![](two.png)"},
			Limits: model.Limits{TimeMS: 2000, MemoryMiB: 128},
			Programs: []model.Program{
				example("twice.py", "print(2 * int(input()))", model.Accepted), example("square.py", "print(int(input()) ** 2)", model.WrongAnswer),
			},
		},
		Tests:  []model.PackageTest{problemtest.Test("three", "3\n", "6\n")},
		Images: map[string][]byte{"two.png": []byte(picture)},
	}))
	return &zipped
}

func servesWhatWasDone(t *testing.T, server *judgetest.Process) {
	admin, learner := signIn(t, server, "admin"), signIn(t, server, learnerName)
	for i, want := range []model.Verdict{model.Accepted, model.Accepted, model.WrongAnswer, model.RuntimeError} {
		if got := learner.Await(int64(i + 1)); got.Verdict != want || got.User != learnerName {
			t.Errorf("submission %d is %+v, want %s", i+1, got, want)
		}
		learner.Get(fmt.Sprint("/submissions/", i+1)).Want(http.StatusOK, want.Name().Error())
	}
	if rows := learner.Get("/submissions?problem=14442").Want(http.StatusOK).Find("[id^=submission-]").Length(); rows != 3 {
		t.Errorf("the history has %d rows, want 3", rows)
	}
	learner.Get("/submissions/2").Want(http.StatusOK, "pending.append(step)")
	learner.Get("/submissions/3").Want(http.StatusOK, "print(15) # 벽")
	if learner.Await(3).Counterexample == nil {
		t.Error("the counterexample is gone")
	}
	admin.API(http.MethodGet, "/problems/14442/tests/corridor/input", nil).Want(http.StatusOK, hiddenInput)
	learner.API(http.MethodGet, "/problems/14442/tests/corridor/input", nil).Want(http.StatusNotFound)
	admin.Get("/problems/double").Want(http.StatusOK, "Print twice the number.")
	admin.Get("/problems/double/images/two.png").Want(http.StatusOK, picture)

	if id := learner.Submit("14442", "python", wallsInPython); id != 5 {
		t.Errorf("the next submission has the id %d, want 5", id)
	}
	register(t, server, "jun")
}
