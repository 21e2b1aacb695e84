package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/judgetest"
)

func TestErrorPagesLeadOn(t *testing.T) {
	t.Parallel()
	learner := judgetest.Start(t, judgetest.Options{}).NewUser("learner")
	for action, page := range map[string]string{
		"/problems/1938/programs": "/problems/1938", "/account/tokens": "/account", "/logout": "/",
	} {
		if got := learner.Get(action).Want(http.StatusOK); got.Path != page {
			t.Errorf("opening %s led to %s", action, got.Path)
		}
	}
	for status, response := range map[int]*judgetest.Response{
		http.StatusNotFound:              learner.Get("/nowhere"),
		http.StatusMethodNotAllowed:      learner.Post("/account"),
		http.StatusRequestEntityTooLarge: learner.Post("/account/tokens", "label", strings.Repeat("x", 65<<10)),
	} {
		if response.Want(status).Find("#me").Text() != "learner" {
			t.Errorf("the page for %d takes the user for a visitor", status)
		}
	}
}
