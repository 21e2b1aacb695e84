package ahead

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridjudge/gridjudge/internal/sandbox"
)

func TestResultsComeInOrderWhileASlowItemIsOvertaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seconds := []int{9, 1, 2, 3, 1, 2}
		sleep := func(_ context.Context, n int) (int, error) {
			time.Sleep(time.Duration(n) * time.Second)
			return n, nil
		}
		start := time.Now()
		var got []int
		for n := range Map(t.Context(), 2, slices.Values(seconds), sleep) {
			got = append(got, n)
		}
		if took := time.Since(start); !slices.Equal(got, seconds) || took != 9*time.Second {
			t.Errorf("got %v in %v, want %v in 9s", got, took, seconds)
		}
	})
}

func TestOnlyTheItemThatIsDueHasTheCallersPriority(t *testing.T) {
	for caller, early := range map[sandbox.Priority]sandbox.Priority{sandbox.Live: sandbox.Speculative, sandbox.Background: sandbox.Background} {
		synctest.Test(t, func(t *testing.T) {
			watch := func(ctx context.Context, seconds int) ([2]sandbox.Priority, error) {
				time.Sleep(time.Second)
				atFirst := sandbox.PriorityOf(ctx)
				time.Sleep(time.Duration(seconds) * time.Second)
				return [2]sandbox.Priority{atFirst, sandbox.PriorityOf(ctx)}, nil
			}
			var got [][2]sandbox.Priority
			for seen := range Map(sandbox.WithPriority(t.Context(), caller), 2, slices.Values([]int{1, 2}), watch) {
				got = append(got, seen)
			}
			if want := [][2]sandbox.Priority{{caller, caller}, {early, caller}}; !slices.Equal(got, want) {
				t.Errorf("priorities = %v, want %v", got, want)
			}
		})
	}
}

func TestLeavingTheLoopEndsTheWorkInHand(t *testing.T) {
	var ended atomic.Int32
	wait := func(ctx context.Context, item int) (int, error) {
		if item > 0 {
			<-ctx.Done()
		}
		ended.Add(1)
		return item, nil
	}
	for range Map(t.Context(), 3, slices.Values([]int{0, 1, 2, 3, 4}), wait) {
		break
	}
	if got := ended.Load(); got != 3 {
		t.Errorf("%d items ended, want the 3 that had started", got)
	}
}
