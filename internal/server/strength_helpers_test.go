package server_test

import (
	"net/http"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem/problemtest"
	"github.com/gridjudge/gridjudge/internal/store"
)

// strengthStartsAtZero is wrong where every number is negative, which no test of strengthProblem has.
var strengthStartsAtZero = problemtest.Source(problemtest.Scan("0", ""))

func strengthMistake(name, body string) model.Program {
	program := problemtest.C(model.RoleExample, name, body)
	program.Expect = model.WrongAnswer
	return program
}

// strengthProblem publishes the authored problem "largest" with two weak tests.
func strengthProblem(t *testing.T, j *judgetest.Judge, programs ...model.Program) int64 {
	t.Helper()
	id := judgetest.Must(j.Store.CreateProblem(t.Context(), problemtest.Largest(programs...)))(t)
	strengthAddTest(t, j, id, "single", "1\n5\n", "5\n")
	strengthAddTest(t, j, id, "last", "2\n1 7\n", "7\n")
	judgetest.Check(t, j.Store.EditProblem(t.Context(), id, func(p *store.Problem) error { p.Published = true; return nil }))
	return id
}

func strengthAddTest(t *testing.T, j *judgetest.Judge, problemID int64, name, input, expected string) {
	t.Helper()
	test := judgetest.Must(j.Store.PutTestBodies(t.Context(), model.Test{Name: name}, []byte(input), []byte(expected)))(t)
	admin := judgetest.Must(j.Store.UserByName(t.Context(), store.AdminName))(t)
	judgetest.Must(j.Store.AddTests(t.Context(), problemID, admin.ID, []model.Test{test}))(t)
}

func strengthAccepted(t *testing.T, c *judgetest.Client, source []byte) int64 {
	t.Helper()
	id := c.Submit("largest", "c", string(source))
	if got := c.Await(id).Verdict; got != model.Accepted {
		t.Fatalf("submission %d is %s, want it accepted by the weak tests", id, got)
	}
	return id
}

type strengthReply struct {
	Busy         bool
	Cells, Known int
	Mistakes     []struct {
		Name, Standing string
		CaughtBy       map[string]model.Verdict `json:"caught_by"`
	}
	Tests []struct {
		Name  string
		Own   []string
		Spare bool
	}
	Searches []struct{ Programs, Found int }
}

// strengthAtRest returns a problem's strength once nothing runs in the background.
func strengthAtRest(t *testing.T, admin *judgetest.Client, slug string) (reply strengthReply) {
	t.Helper()
	judgetest.Eventually(t, "the background runs end", func() bool {
		reply = strengthReply{}
		admin.API(http.MethodGet, "/problems/"+slug+"/strength", nil).Want(http.StatusOK).JSON(&reply)
		return !reply.Busy
	})
	return reply
}
