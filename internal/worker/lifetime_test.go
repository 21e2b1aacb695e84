package worker_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
)

func TestWorkerTakesOnlyItsLanguagesAndTheRestSaySo(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{Languages: []string{"python"}})
	mina := j.NewUser("mina")
	inC := mina.Submit("1938", "c", "no program")
	if result := mina.Await(mina.Submit("1938", "python", "no program")); result.Verdict != model.CompileError {
		t.Fatalf("the later submission got %+v", result)
	}
	mina.Get(fmt.Sprint("/submissions/", inC)).Want(http.StatusOK, "No worker takes C")
	mina.API(http.MethodGet, fmt.Sprint("/submissions/", inC), nil).Want(http.StatusOK, `"queued"`, "No worker takes C")

	j.StartWorker("c")
	if result := mina.Await(inC); result.Verdict != model.CompileError {
		t.Errorf("with a worker for C: %+v", result)
	}
}
