package grade_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/grade/gradetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
	"github.com/gridjudge/gridjudge/internal/problem/problemtest"
)

// tests has n numbers in its nth test, so that a program can pick where to fail.
var tests = []model.PackageTest{
	problemtest.Test("one", "1\n5\n", "5"),
	problemtest.Test("two", "2\n-3 -5\n", "-3"),
	problemtest.Test("three", "3\n1 9 2\n", "9"),
	problemtest.Test("four", "4\n1 2 3 4\n", "4"),
}

func mustGrade(t *testing.T, definition model.Problem, statement string, options grade.Options) model.Outcome {
	t.Helper()
	grader := gradetest.Grader(t, "c")
	source := problemtest.Source(problemtest.Scan("-100", statement))
	outcome, err := grader.Grade(t.Context(), gradetest.Suite(t, grader, definition, tests...), source, options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func verdicts(outcome model.Outcome) string {
	var runs []model.Verdict
	for _, run := range outcome.Runs {
		runs = append(runs, run.Verdict)
	}
	return fmt.Sprintf("%s %v", string(outcome.Verdict), runs)
}

func TestVerdictIsThatOfTheFirstFailingTest(t *testing.T) {
	definition := problemtest.Largest()
	definition.Limits = model.Limits{TimeMS: 300, MemoryMiB: 32, OutputMiB: 1}
	for statement, want := range map[string]string{
		``:                       "AC [AC AC AC AC]",
		`best = 0;`:              "WA [AC WA]",
		`if (n == 3) abort();`:   "RTE [AC AC RTE]",
		`while (clock() < 9e6);`: "TLE [TLE]",
		`oops`:                   "CE []",
		`for (int i = 0; i < 400000; i++) puts("flood");`:                                 "OLE [OLE]",
		`static volatile char a[99 << 20]; for (x = 0; x < 99 << 8; x++) a[x << 12] = 1;`: "MLE [MLE]",
		// The second test fails sooner on the clock.
		`if (n == 2) abort(); usleep(200000); best = 6;`: "WA [WA]",
	} {
		if got := verdicts(mustGrade(t, definition, statement, grade.Options{})); got != want {
			t.Errorf("%q: %s, want %s", statement, got, want)
		}
	}
}

func TestAllTestsCanBeRunWithProgress(t *testing.T) {
	var reported []int
	options := grade.Options{All: true, Progress: func(done, total int) { reported = append(reported, 100*done/total) }}
	outcome := mustGrade(t, problemtest.Largest(), `best = 0; if (n == 4) abort();`, options)
	if got, want := verdicts(outcome), "WA [AC WA AC RTE]"; got != want || !outcome.Reason.IsZero() {
		t.Errorf("got %s (%v), want %s", got, outcome.Reason, want)
	}
	if want := []int{0, 25, 50, 75, 100}; !slices.Equal(reported, want) {
		t.Errorf("progress = %v, want %v", reported, want)
	}
}

func TestReasonsQuoteNothingFromAHiddenTest(t *testing.T) {
	outcome := mustGrade(t, problemtest.Largest(), `puts("LeakError"); fputs("LeakError: 5\n", stderr); return 77;`, grade.Options{})
	run := outcome.Runs[0]
	if outcome.Reason.Error() != "NZEC" || run.Reason != "NZEC" {
		t.Errorf("reasons = %q and %q, want NZEC", outcome.Reason, run.Reason)
	}
	if run.Detail != "exit code 77" || run.Stdout != "LeakError\n" || run.Stderr != "LeakError: 5\n" {
		t.Errorf("admins are shown %+v", run)
	}
}

func TestCrashedCheckerIsAJudgeError(t *testing.T) {
	checker := problemtest.C(model.RoleChecker, "checker.c", `if (getchar() == '5') return 42; fputs("secret", stderr); abort();`)
	outcome := mustGrade(t, problemtest.Largest(checker), ``, grade.Options{})
	if got, want := verdicts(outcome), "JE [AC]"; got != want || outcome.Reason.Error() != "the problem's program checker.c failed (Runtime error)" {
		t.Errorf("got %s (%v), want %s", got, outcome.Reason, want)
	}
}

func TestNoTestsAcceptNothing(t *testing.T) {
	outcome, err := grade.Grader{}.Grade(t.Context(), grade.Suite{}, problemtest.Source(""), grade.Options{})
	if outcome.Verdict != model.JudgeError || err != nil {
		t.Errorf("got %q, %v; want JE", outcome.Verdict, err)
	}
}

func TestFaultOfTheJudgeIsAnErrorAndNoVerdict(t *testing.T) {
	grader := gradetest.Grader(t, "c")
	suite := gradetest.Suite(t, grader, problemtest.Largest(), tests...)
	lost := errors.New("the database is gone")
	suite.Bodies = func(context.Context, model.Hash) ([]byte, error) { return nil, lost }
	if outcome, err := grader.Grade(t.Context(), suite, problemtest.Source(""), grade.Options{}); !errors.Is(err, lost) || outcome.Verdict != "" {
		t.Errorf("got %q, %v", outcome.Verdict, err)
	}
}

func TestTryRunsEveryInputBesideTheReference(t *testing.T) {
	grader := gradetest.Grader(t, "c")
	source := problemtest.Source(`puts("3");`)
	cases := []problem.Case{{Input: []byte("1 2 1\r\n00")}, {Input: []byte("1 3 1\n010\n"), Expected: []byte("3\n")}}
	walls := problemtest.Open(t, model.Problem{Reference: "14442"}, nil)
	tryout, err := grader.Try(t.Context(), walls, source, cases)
	if got, want := verdicts(tryout.Outcome), "WA [WA AC]"; err != nil || got != want || *tryout.Expected[0] != "2\n" {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := grader.Try(t.Context(), walls, source, []problem.Case{{Input: []byte("x")}}); !problem.IsInvalid(err) {
		t.Errorf("invalid input: error = %v", err)
	}

	tryout, err = grader.Try(t.Context(), problemtest.Open(t, problemtest.Largest(), nil), source, cases[:1])
	if err != nil || tryout.Expected[0] != nil || tryout.Runs[0].Stdout != "3\n" {
		t.Errorf("with no solution: %+v, %v", tryout, err)
	}
}

func TestTimeLimitIsDerivedFromTheSlowestRightSolution(t *testing.T) {
	grader := gradetest.Grader(t, "c")
	slow := problemtest.C(model.RoleExample, "slow.c", problemtest.Scan("-100", "while (clock() < 0.4 * CLOCKS_PER_SEC);"))
	slow.Expect = model.Accepted
	for want, programs := range map[int64][]model.Program{10_000: nil, 1000: {problemtest.Solution}, 2000: {slow, problemtest.Solution}} {
		suite := gradetest.Suite(t, grader, model.Problem{Programs: programs}, tests[0])
		if got, err := grader.DeriveTimeLimit(t.Context(), suite, model.TimeRule{Multiplier: 3, ResolutionMS: 1000}); got != want || err != nil {
			t.Errorf("%d programs: %d ms, %v; want %d", len(programs), got, err, want)
		}
	}
}

func TestLoadNamesTheTestThatIsRefused(t *testing.T) {
	_, err := grade.Grader{}.Load(t.Context(), problemtest.Open(t, model.Problem{Reference: "1938"}, nil), tests[:1])
	if !problem.IsInvalid(err) || !strings.HasPrefix(err.Error(), "one: line 1") {
		t.Errorf("error = %v", err)
	}
}
