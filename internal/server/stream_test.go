package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/store"
)

type update struct {
	ID            int64
	Stage, Status string
}

// openStream returns a function that gives the stream's next update.
func openStream(t *testing.T, j *judgetest.Judge, query string) func() update {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	req := judgetest.Must(http.NewRequestWithContext(ctx, http.MethodGet, j.URL+"/submissions/live?"+query, nil))(t)
	response, err := http.DefaultClient.Do(req)
	judgetest.Check(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() (u update) {
		t.Helper()
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				judgetest.Check(t, json.Unmarshal([]byte(data), &u))
				return u
			}
		}
		t.Fatalf("the stream ended: %v", lines.Err())
		return u
	}
}

func TestAStreamCatchesUpAndFollows(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	first, second := j.NewUser("first"), j.NewUser("second")
	first.Submit("1938", "python", "print(1)")
	id := second.Submit("1938", "python", "print(1)")
	query := fmt.Sprintf("ids=%d", id)

	next := openStream(t, j, query)
	if u := next(); u.ID != id || !strings.Contains(u.Status, "number 2 in the queue") {
		t.Fatalf("first update = %+v", u)
	}
	j.StartWorker("python")
	for u := next(); u.Stage != "WA"; u = next() {
		if u.ID != id {
			t.Fatalf("an update for another submission: %+v", u)
		}
	}
	if u := openStream(t, j, query)(); u.Stage != "WA" || !strings.Contains(u.Status, "Wrong answer") {
		t.Errorf("a later stream starts with %+v", u)
	}
}

func TestAStreamKeepsToItsFilterAndToPublishedProblems(t *testing.T) {
	t.Parallel()
	j := judgetest.Start(t, judgetest.Options{})
	setOptions(t, j, "14442", func(o *store.ProblemOptions) { o.Published = false })
	admin := j.Admin()
	hidden := admin.Submit("14442", "c", "hidden")
	next := openStream(t, j, fmt.Sprintf("new=1&language=c&ids=%d", hidden))
	admin.Submit("14442", "c", "hidden too")
	admin.Submit("1938", "go", "another language")
	if want, got := admin.Submit("1938", "c", "wanted"), next(); got.ID != want {
		t.Errorf("first update = %+v, want submission %d", got, want)
	}
}
