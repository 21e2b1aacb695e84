package bench

import (
	"slices"
	"testing"
	"time"
)

type samples []time.Duration

func (s *samples) time(work func()) {
	start := time.Now()
	work()
	*s = append(*s, time.Since(start))
}

func (s *samples) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(*s))[len(*s)*p/100]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// compare reports two times and their ratio in place of the time per iteration, which would hold both.
func compare(b *testing.B, ours, baseline time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(ours), "ms")
	b.ReportMetric(milliseconds(baseline), "baseline-ms")
	b.ReportMetric(float64(ours)/float64(baseline), "x-baseline")
}
