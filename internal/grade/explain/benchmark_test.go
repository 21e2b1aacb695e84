package explain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/grade/gradetest"
	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
)

const rewritesDir = "../../../problems/testdata/rewrites"

// BenchmarkExplain explains every catalogued mistake and every rewrite of one.
// Times are medians, beside the median time to accept a right program.
func BenchmarkExplain(b *testing.B) {
	for _, slug := range []string{"1938", "14442"} {
		for _, group := range []struct {
			name      string
			languages []string
		}{
			{"native", []string{"c", "cpp", "go", "rust"}},
			{"others", []string{"java", "python", "pypy", "node"}},
		} {
			b.Run(slug+"/"+group.name, func(b *testing.B) {
				grader := gradetest.Grader(b, group.languages...)
				grader.TimeScale = 3 // so that no right program fails for time
				f := fixture{grader, gradetest.Builtin(b, grader, slug)}
				programs := slices.DeleteFunc(append(f.suite.Problem.Definition().Programs, rewrites(b, slug)...),
					func(program model.Program) bool { return !slices.Contains(group.languages, program.Language) })
				var t tally
				for b.Loop() {
					t = tally{}
					for _, program := range programs {
						t.add(b, f, program)
					}
				}
				t.report(b)
			})
		}
	}
}

// rewrites are named after the mistake that they make.
func rewrites(b *testing.B, slug string) []model.Program {
	files, _ := filepath.Glob(filepath.Join(rewritesDir, slug, "*"))
	if len(files) == 0 {
		b.Fatalf("no rewrites for %s", slug)
	}
	var programs []model.Program
	for _, file := range files {
		code, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		lang, _ := language.ByFileName(file)
		programs = append(programs, model.Program{Name: filepath.Base(file), Language: lang.ID, Source: string(code), Expect: model.WrongAnswer})
	}
	return programs
}

type tally struct {
	named, misnamed                      int
	cells, explainSeconds, acceptSeconds []float64
}

func (t *tally) add(b *testing.B, f fixture, program model.Program) {
	source := problem.SourceOf(program)
	if program.Expect == model.Accepted {
		start := time.Now()
		if outcome, err := f.grader.Grade(b.Context(), f.suite, source, grade.Options{}); outcome.Verdict != model.Accepted {
			b.Errorf("%s: %q, %v", program.Name, outcome.Verdict, err)
		}
		t.acceptSeconds = append(t.acceptSeconds, time.Since(start).Seconds())
	}
	if !isWrong(program.Expect) {
		return
	}
	request := Request{Source: source, Failed: f.failedRun(b, source)}
	start := time.Now()
	explanation := f.answer(b, request)
	t.explainSeconds = append(t.explainSeconds, time.Since(start).Seconds())

	size := "nothing found"
	if example := explanation.Counterexample; example == nil {
		b.Errorf("%s: no counterexample", program.Name)
	} else if grid, err := f.suite.Problem.(problem.Gridded).Parse([]byte(example.Input)); err != nil {
		b.Errorf("%s: %v", program.Name, err)
	} else {
		size, t.cells = grid.Size().String(), append(t.cells, float64(grid.Size().Cells()))
	}
	switch named := ids(explanation.Diagnoses); {
	case named == "":
	case strings.HasPrefix(program.Name, strings.TrimSuffix(named, ".pypy")+"."):
		t.named++
	default:
		t.misnamed++
		b.Errorf("%s is diagnosed as %s", program.Name, named)
	}
	if testing.Verbose() {
		b.Logf("%-36s %-18s %5.1f s  %s", program.Name, size, time.Since(start).Seconds(), ids(explanation.Diagnoses))
	}
}

func (t *tally) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(t.explainSeconds)), "programs")
	b.ReportMetric(float64(len(t.cells)), "found")
	b.ReportMetric(median(t.cells), "median-cells")
	b.ReportMetric(float64(t.named), "named")
	b.ReportMetric(float64(t.misnamed), "misnamed")
	b.ReportMetric(median(t.explainSeconds), "explain-s")
	b.ReportMetric(median(t.acceptSeconds), "accept-s")
	b.ReportMetric(median(t.explainSeconds)/median(t.acceptSeconds), "explain/accept")
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
