package grade_test

import (
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
	"github.com/gridjudge/gridjudge/internal/problem/problemtest"
)

func TestTypedAnswer(t *testing.T) {
	p := problemtest.Open(t, model.Problem{Reference: "14442"}, nil)
	open := problem.Case{Input: []byte("2 4 1\n0110\n0000\n"), Expected: []byte("5\n")}
	shut := problem.Case{Input: []byte("1 4 1\n0110\n"), Expected: []byte("-1\n")}
	for _, c := range []struct {
		test          problem.Case
		answer, route string
		want          model.Verdict
		reason        string
	}{
		{open, " 5\r\n", "", model.Accepted, ""},
		{open, "５", "ｄ r,rR", model.Accepted, ""},
		{shut, "−1", " ", model.Accepted, ""},
		{open, "4", "", model.WrongAnswer, ""},
		{open, "five\x00", "", model.WrongAnswer, "one whole number"},
		{open, "", "DRRR", model.WrongAnswer, "one whole number"},
		{open, "5", "RRRD", model.WrongAnswer, "move 2 (R)"},
		{open, "5", "DRR", model.WrongAnswer, "not at the goal"},
		{open, "5", "DUDRRR", model.WrongAnswer, "amounts to 7, but there is a shorter one"},
		{open, "4", "DRRR", model.WrongAnswer, "amounts to 5, which is not the number typed"},
		{shut, "-1", "RRR", model.WrongAnswer, "move 2 (R)"},
	} {
		outcome, err := grade.Answer(t.Context(), p, c.test, c.answer, c.route)
		if err != nil {
			t.Fatal(err)
		}
		reason := outcome.Reason.Error()
		if outcome.Verdict != c.want || outcome.Runs[0].Verdict != c.want || !strings.Contains(reason, c.reason) || c.reason == "" && reason != "" {
			t.Errorf("%q by %q: %s (%s), want %s (%s)", c.answer, c.route, outcome.Verdict, reason, c.want, c.reason)
		}
	}
}

func TestTypedTextIsNotFolded(t *testing.T) {
	p := problemtest.Open(t, model.Problem{}, nil)
	test := problem.Case{Expected: []byte("Ａ\n")}
	if outcome, err := grade.Answer(t.Context(), p, test, "Ａ", ""); outcome.Verdict != model.Accepted {
		t.Errorf("got %q, %v", outcome.Verdict, err)
	}
	if _, err := grade.Answer(t.Context(), p, test, "Ａ", "UD"); !problem.IsInvalid(err) {
		t.Errorf("a route where there are none: error = %v", err)
	}
}
