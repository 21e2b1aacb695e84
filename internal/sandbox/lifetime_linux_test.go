package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startSleeper starts a probe that sleeps beside a child, and returns their ids.
func (f fixture) startSleeper(ctx context.Context, t *testing.T, dir *Dir) ([2]int, <-chan error) {
	ended := make(chan error, 1)
	go func() {
		_, err := f.Run(ctx, f.compiler(dir, "leave-child-and-sleep", "pids"))
		ended <- err
	}()
	return awaitPIDs(t, dir.Path+"/pids"), ended
}

func expectDead(t *testing.T, pids [2]int) {
	t.Helper()
	if alive(pids[0]) || alive(pids[1]) {
		t.Errorf("one of the processes %v outlived its run", pids)
	}
}

func TestNoProcessOutlivesItsRun(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		dir := must(f.NewDir())
		f.expect(t, f.compiler(dir, "leave-child", "pids"), OK)
		expectDead(t, awaitPIDs(t, dir.Path+"/pids"))
	})
}

func TestCancellingKillsTheRun(t *testing.T) {
	f := newFixture(t, Config{Slots: 1})
	ctx, cancel := context.WithCancel(t.Context())
	pids, ended := f.startSleeper(ctx, t, must(f.NewDir()))
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	expectDead(t, pids)
}

func TestLateCancellingSparesTheNextRun(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		for delay := time.Duration(0); delay < 3*time.Millisecond; delay += 150 * time.Microsecond {
			ctx, cancel := context.WithTimeout(t.Context(), delay)
			if got, err := f.Run(ctx, f.probe()); got.Status != OK && !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %q and %v", got.Status, err)
			}
			cancel()
			for range f.Slots() {
				f.expect(t, f.probe(), OK)
			}
		}
	})
}

func TestCloseEndsEverything(t *testing.T) {
	f := newFixture(t, Config{Slots: 1})
	pids, ended := f.startSleeper(t.Context(), t, must(f.NewDir()))
	check(f.Close())
	expectDead(t, pids)
	_, later := f.Run(t.Context(), f.probe())
	if err := <-ended; !errors.Is(err, errClosed) || !errors.Is(later, errClosed) {
		t.Errorf("the run under way got %v, and a later one %v", err, later)
	}
	if _, err := os.Stat(f.scratch.path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the scratch directory is still there: %v", err)
	}
}

func TestPreemptedRunStartsAfresh(t *testing.T) {
	f := newFixture(t, Config{Slots: 1})
	dir := must(f.NewDir())
	check(dir.WriteFile("given", nil))
	ctx, cancel := context.WithCancel(WithPriority(t.Context(), Background))
	first, ended := f.startSleeper(ctx, t, dir)

	for name, want := range map[string]string{"pids": "refused", "given": "done"} {
		f.expectOutput(t, f.compiler(dir, "read", name), want)
	}
	expectDead(t, first)
	if again := awaitPIDs(t, dir.Path+"/pids"); !alive(again[0]) {
		t.Error("the background run was not started again")
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the background run ended with %v", err)
	}
}

func TestDeadWatcherIsReplaced(t *testing.T) {
	f := newFixture(t, Config{Slots: 1})
	check(f.slots[0].link.process.Process.Kill())
	f.expect(t, f.probe(), OK)

	watcher := f.slots[0].link.process.Process
	pids, ended := f.startSleeper(t.Context(), t, must(f.NewDir()))
	check(watcher.Kill())
	if err := <-ended; err == nil {
		t.Error("a run that lost its watcher has a result")
	}
	eventually(t, "the run has died", func() bool { return !alive(pids[0]) && !alive(pids[1]) })
	f.expect(t, f.probe(), OK)
}

func TestStartSweepsOnlyAbandonedDirectories(t *testing.T) {
	temp := publicDir(t)
	living := newFixture(t, Config{Slots: 1, TempDir: temp})
	abandoned := filepath.Join(temp, scratchPrefix+"1")
	check(os.MkdirAll(abandoned+"/work", 0o700))
	newFixture(t, Config{Slots: 1, TempDir: temp})
	if _, err := os.Stat(abandoned); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the abandoned directory is still there: %v", err)
	}
	living.expect(t, living.probe(), OK)
}

const workerWallVariable = "SANDBOX_TEST_WORKER_WALL"

func TestKilledOrFrozenWorkerLeavesNothing(t *testing.T) {
	if wall := os.Getenv(workerWallVariable); wall != "" {
		f := newFixture(t, Config{Slots: 2})
		spec := f.compiler(must(f.NewDir()), "leave-child-and-sleep", "pids")
		spec.WallTime = must(time.ParseDuration(wall))
		f.expect(t, spec, WallLimit)
		time.Sleep(patience) // until the test kills it
		return
	}
	need(t, "gcc")
	for signal, wall := range map[syscall.Signal]time.Duration{syscall.SIGKILL: time.Hour, syscall.SIGSTOP: time.Second} {
		t.Run(signal.String(), func(t *testing.T) {
			temp, probe := publicDir(t), publicDir(t)+"/probe"
			check(os.WriteFile(probe, must(probeBinary()), 0o600))
			worker := exec.CommandContext(t.Context(), must(os.Executable()), "-test.run=KilledOrFrozen")
			worker.Env = []string{"TMPDIR=" + temp, "PATH=" + os.Getenv("PATH"), probeVariable + "=" + probe, workerWallVariable + "=" + wall.String()}
			worker.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			check(worker.Start())
			pids := awaitPIDs(t, temp+"/*/*/pids")

			check(syscall.Kill(-worker.Process.Pid, signal))
			eventually(t, "the run has died", func() bool { return !alive(pids[0]) && !alive(pids[1]) })
			_, _ = worker.Process.Kill(), worker.Wait()
			eventually(t, "the scratch directory has gone", func() bool { return len(must(os.ReadDir(temp))) == 0 })
			eventually(t, "the watchers have gone", func() bool { return !anyCommandLineHas(temp) })
		})
	}
}

func anyCommandLineHas(text string) bool {
	return slices.ContainsFunc(must(filepath.Glob("/proc/[0-9]*/cmdline")), func(path string) bool {
		line, _ := os.ReadFile(path)
		return strings.Contains(string(line), text)
	})
}
