package reference_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// BenchmarkSolveFullSize parses and solves each full-size family, and reports
// the time as a ratio to that of testdata/dominance.cpp on the same inputs.
func BenchmarkSolveFullSize(b *testing.B) {
	baseline := filepath.Join(b.TempDir(), "dominance")
	if output, err := exec.Command("g++", "-O2", "-o", baseline, "testdata/dominance.cpp").CombinedOutput(); err != nil {
		b.Fatalf("compile the baseline: %v\n%s", err, output)
	}
	problem, files := lookup(b, "14442"), map[string][]byte{}
	for family := range fullSizeAnswers {
		files[family] = generate(b, "14442", family, 1000, 1).Text()
	}
	var baselineTime time.Duration
	b.ReportAllocs()
	for b.Loop() {
		for family, want := range fullSizeAnswers {
			if input, err := problem.Parse(files[family]); err != nil || input.Answer() != want {
				b.Fatalf("%s is not solved: %v", family, err)
			}
			b.StopTimer()
			command := exec.Command(baseline)
			command.Stdin = bytes.NewReader(files[family])
			start := time.Now()
			if output, err := command.Output(); err != nil || string(output) != strconv.Itoa(want)+"\n" {
				b.Fatalf("the baseline prints %q for %s: %v", output, family, err)
			}
			baselineTime += time.Since(start)
			b.StartTimer()
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/baselineTime.Seconds(), "x-baseline")
}
