package sandbox

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is how long a test waits for what should happen at once.
const patience = 30 * time.Second

// probeVariable hands the compiled probe to a test binary that a test starts.
const probeVariable = "SANDBOX_TEST_PROBE"

//go:embed testdata/probe.c
var probeSource []byte

var probeBinary = sync.OnceValues(func() ([]byte, error) {
	if path := os.Getenv(probeVariable); path != "" {
		return os.ReadFile(path)
	}
	dir, err := os.MkdirTemp("", "probe")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	gcc := exec.Command("gcc", "-static", "-pthread", "-x", "c", "-o", dir+"/probe", "-")
	gcc.Stdin = bytes.NewReader(probeSource)
	if output, err := gcc.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	return os.ReadFile(dir + "/probe")
})

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// need returns the path of a tool. Its absence skips the test, except in CI.
func need(t testing.TB, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// fixture is a sandbox with the probe in a directory of its own.
type fixture struct {
	*Sandbox
	home *Dir
}

func newFixture(t testing.TB, config Config) fixture {
	t.Helper()
	need(t, "gcc")
	if config.NoLandlock && !canSwitchUser() {
		t.Skip("the fallback is for root")
	}
	f := fixture{Sandbox: must(New(config))}
	t.Cleanup(func() {
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	})
	f.home = must(f.NewDir())
	check(f.home.WriteFile("probe", must(probeBinary())))
	return f
}

func inEachMode(t *testing.T, test func(*testing.T, fixture)) {
	t.Run("default", func(t *testing.T) { test(t, newFixture(t, Config{Slots: 2})) })
	t.Run("no Landlock", func(t *testing.T) { test(t, newFixture(t, Config{Slots: 2, NoLandlock: true})) })
}

func (f fixture) probe(args ...string) Spec {
	return Spec{
		Argv:    append([]string{f.home.Path + "/probe"}, args...),
		Dir:     f.home.Path,
		CPUTime: patience, WallTime: patience, MemoryKB: 64 << 10,
	}
}

// compiler is a probe with a compiler's rights, working in dir.
func (f fixture) compiler(dir *Dir, args ...string) Spec {
	spec := f.probe(args...)
	spec.Dir, spec.Readable, spec.Writable, spec.Children = dir.Path, []string{f.home.Path}, []string{dir.Path}, true
	return spec
}

func (f fixture) expect(t testing.TB, spec Spec, want Status) Result {
	t.Helper()
	result, err := f.Run(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	if result.Status != want {
		t.Errorf("%v: %s (code %d, %v), want %s\n%.2000s%s", spec.Argv[1:], result.Status, result.ExitCode, result.Signal, want, result.Stdout, result.Stderr)
	}
	return result
}

func (f fixture) expectOutput(t *testing.T, spec Spec, want string) {
	t.Helper()
	if got := strings.TrimSpace(string(f.expect(t, spec, OK).Stdout)); got != want {
		t.Errorf("%v printed %q, want %q", spec.Argv[1:], got, want)
	}
}

// publicDir is a temporary directory that every user may write.
func publicDir(t *testing.T) string {
	dir := must(os.MkdirTemp("", "public"))
	t.Cleanup(func() { check(os.RemoveAll(dir)) })
	check(os.Chmod(dir, 0o777))
	return dir
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until " + what)
		}
	}
}

// awaitPIDs returns the two ids that the probe's leave-child writes.
func awaitPIDs(t *testing.T, pattern string) (pids [2]int) {
	t.Helper()
	eventually(t, "the probe has started its child", func() bool {
		for _, path := range must(filepath.Glob(pattern)) {
			text, _ := os.ReadFile(path)
			_, err := fmt.Sscan(string(text), &pids[0], &pids[1])
			return err == nil
		}
		return false
	})
	return pids
}

func alive(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !bytes.Contains(stat, []byte(") Z "))
}

// raceDetector reports whether the watcher carries the detector's shadow memory.
func raceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
