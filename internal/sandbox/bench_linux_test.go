package sandbox

import (
	"os/exec"
	"testing"
	"time"
)

// BenchmarkEmptyRun alternates runs of an empty static program here and under
// bubblewrap, so that both meet the same load, and reports the ratio of their times.
func BenchmarkEmptyRun(b *testing.B) {
	bwrap := need(b, "bwrap")
	f := newFixture(b, Config{Slots: 1})
	spec := f.probe()
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		f.expect(b, spec, OK)
		between := time.Now()
		check(exec.Command(bwrap, "--unshare-all", "--ro-bind", spec.Argv[0], "/probe", "/probe").Run())
		ours, theirs = ours+between.Sub(start), theirs+time.Since(between)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(theirs)/float64(b.N), "bwrap-ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "x-bwrap")
}
