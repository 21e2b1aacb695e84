package grade

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// The bounds of a calibrated time scale.
const (
	leastScale = 1
	mostScale  = 3
)

const (
	calibrationRounds = 100
	// fastRound is a round's CPU time on a machine that needs no extra time.
	fastRound = 2000 * time.Microsecond
)

// Calibrate measures how much slower this machine is than the one that the time
// limits were set for: 1 to 3, in tenths. It takes the least CPU time of many
// short rounds, which other work on the machine hardly changes.
func Calibrate() (float64, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	table := make([]uint32, 1<<12)
	best := time.Duration(math.MaxInt64)
	for range calibrationRounds {
		var before, after unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &before); err != nil {
			return 0, fmt.Errorf("read the CPU clock: %w", err)
		}
		wander(table)
		if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &after); err != nil {
			return 0, fmt.Errorf("read the CPU clock: %w", err)
		}
		best = min(best, time.Duration(after.Nano()-before.Nano()))
	}
	return scaleFor(best), nil
}

func scaleFor(round time.Duration) float64 {
	return min(max(math.Round(10*float64(round)/float64(fastRound))/10, leastScale), mostScale)
}

// wander is one round: loads that depend on each other and branches that cannot
// be predicted, as in a search of a grid.
func wander(table []uint32) {
	state := uint32(1)
	for i := range table {
		state = state*1664525 + 1013904223
		table[i] = state
	}
	for step := range uint32(300_000) {
		at := int(state>>20) & (len(table) - 1)
		state = (state^table[at])*1664525 + step
		if state&(1<<16) != 0 {
			table[at] += step
		}
	}
}
