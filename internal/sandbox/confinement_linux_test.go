package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"
)

var changes = []string{"write", "empty", "truncate", "remove", "rename", "link", "chmod", "touch", "xattr"}

// guardFile dates a file, and fails the test if it has changed by the end.
func guardFile(t *testing.T, path string) {
	check(os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	describe := func() string {
		var stat syscall.Stat_t
		err := syscall.Stat(path, &stat)
		return fmt.Sprint(err, stat.Size, stat.Mode, stat.Nlink, stat.Mtim, stat.Ctim)
	}
	before := describe()
	t.Cleanup(func() {
		if after := describe(); after != before {
			t.Errorf("%s changed from %s to %s", path, before, after)
		}
	})
}

func testRunChangesNoFile(t *testing.T, f fixture) {
	public := publicDir(t)
	canary := public + "/canary"
	check(errors.Join(os.WriteFile(canary, []byte("secret"), 0o600), os.Chmod(canary, 0o666)))
	check(f.home.WriteFile("own", []byte("data")))
	for _, path := range []string{canary, f.home.Path + "/own"} {
		guardFile(t, path)
		for _, change := range changes {
			f.expectOutput(t, f.probe(change, path), "refused")
		}
		f.expectOutput(t, f.probe("create", path+"-new"), "refused")
		f.expectOutput(t, f.probe("mkdir", path+"-new"), "refused")
	}
	f.expectOutput(t, f.probe("read", "own"), "done")
	if f.mode.landlock > 0 {
		f.expectOutput(t, f.probe("read", canary), "refused")
	}
}

func TestRunChangesNoFile(t *testing.T) {
	inEachMode(t, testRunChangesNoFile)
	t.Run("first Landlock", func(t *testing.T) {
		f := newFixture(t, Config{Slots: 1})
		f.slots[0].mode.landlock = min(f.mode.landlock, 1)
		testRunChangesNoFile(t, f)
	})
}

func TestPrivateFilesStayPrivate(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		likeTmp := publicDir(t)
		check(os.Chmod(likeTmp, 0o777|os.ModeSticky))
		canary := likeTmp + "/canary"
		check(os.WriteFile(canary, []byte("secret"), 0o600))
		work, other := must(f.NewDir()), must(f.NewDir())
		f.expectOutput(t, f.compiler(other, "create", "made"), "done")
		for _, path := range []string{canary, other.Path + "/made"} {
			guardFile(t, path)
			for _, change := range changes {
				f.expect(t, f.compiler(work, change, path), OK)
			}
		}
		input := must(memoryFile("another run's input"))
		defer func() { _ = input.Close() }()
		for _, path := range []string{
			canary, other.Path + "/made", other.Path, f.scratch.path,
			fmt.Sprintf("/proc/%d/environ", os.Getpid()), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), input.Fd()),
		} {
			// The slots take turns, so this meets the user that made the file too.
			for range f.Slots() {
				f.expectOutput(t, f.probe("read", path), "refused")
			}
			f.expectOutput(t, f.compiler(work, "read", path), "refused")
		}
		f.expectOutput(t, f.compiler(work, "symlink", canary), "refused")
	})
}

func TestSealedDirectoryStaysAsItIs(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		program, work := must(f.NewDir()), must(f.NewDir())
		check(program.WriteFile("folder/given", []byte("data")))
		f.expectOutput(t, f.compiler(program, "create", "made"), "done")
		check(program.Seal())
		checker := func(args ...string) Spec {
			spec := f.compiler(work, args...)
			spec.Readable = append(spec.Readable, program.Path)
			return spec
		}
		for _, path := range []string{program.Path + "/folder/given", program.Path + "/made"} {
			guardFile(t, path)
			// The slots take turns, so this meets the user that made the file too.
			for range f.Slots() {
				f.expectOutput(t, checker("read", path), "done")
			}
			for _, change := range changes {
				for range f.Slots() {
					f.expect(t, checker(change, path), OK)
				}
			}
			f.expectOutput(t, checker("create", path+"-new"), "refused")
		}
	})
}

func TestEverySlotReadsWhatOneWrote(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	inEachMode(t, func(t *testing.T, f fixture) {
		work := must(f.NewDir())
		check(work.WriteFile("given/file", nil))
		f.expectOutput(t, f.compiler(work, "mkdir", "folder"), "done")
		f.expectOutput(t, f.compiler(work, "create", "folder/made"), "done")
		for _, name := range []string{"given/file", "folder/made"} {
			spec := f.probe("read", filepath.Join(work.Path, name))
			spec.Readable = []string{work.Path}
			for range f.Slots() {
				f.expectOutput(t, spec, "done")
			}
		}
		if err := work.WriteFile("../escaped", nil); err == nil {
			t.Error("wrote a file outside the directory")
		}
	})
}

func TestRunReachesNothingElse(t *testing.T) {
	tcp := must(net.Listen("tcp4", "127.0.0.1:0"))
	defer func() { _ = tcp.Close() }()
	socket := publicDir(t) + "/socket"
	local := must(net.Listen("unix", socket))
	defer func() { _ = local.Close() }()
	check(os.Chmod(socket, 0o777))
	_, port, _ := net.SplitHostPort(tcp.Addr().String())
	pid := strconv.Itoa(os.Getpid())
	attempts := [][]string{
		{"tcp", port}, {"unix", socket},
		{"kill", pid}, {"tgkill", pid}, {"pidfd", pid}, {"sigio", pid}, {"prlimit", pid},
		{"write-stdin"}, {"memfd"}, {"shared"}, {"shm"}, {"fallocate"}, {"io_uring"},
	}
	inEachMode(t, func(t *testing.T, f fixture) {
		work := must(f.NewDir())
		for _, args := range attempts {
			f.expectOutput(t, f.probe(args...), "refused")
			f.expectOutput(t, f.compiler(work, args...), "refused")
		}
		// Outside the sandbox these succeed, so a refusal is not the probe's own mistake.
		for _, args := range attempts[:4] {
			if got := must(exec.Command(f.probe().Argv[0], args...).Output()); string(got) != "done\n" {
				t.Errorf("unconfined, %v printed %q", args, got)
			}
		}
	})
}

func TestOtherABIsDoNotBypassTheFilter(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only on amd64 can a process switch ABI")
	}
	f := newFixture(t, Config{Slots: 1})
	f.expectOutput(t, f.probe("x32"), "refused")
	// A kernel without 32-bit support answers with SIGSEGV.
	if got := must(f.Run(t.Context(), f.probe("i386"))); got.Status != Forbidden && got.Signal != syscall.SIGSEGV {
		t.Errorf("a 32-bit call ended with %q", got.Status)
	}
}

func TestRunInheritsNothing(t *testing.T) {
	leaked := must(syscall.Open(os.DevNull, syscall.O_RDONLY, 0))
	defer func() { _ = syscall.Close(leaked) }()
	inEachMode(t, func(t *testing.T, f fixture) {
		f.expectOutput(t, f.probe("files"), "0 1 2")
		spec := f.probe("env")
		spec.Env = []string{"ONLY=this"}
		f.expectOutput(t, spec, "ONLY=this")
	})
}

func TestRunCannotExecuteTheJudge(t *testing.T) {
	binary := must(os.Executable())
	inEachMode(t, func(t *testing.T, f fixture) {
		spec := f.probe("exec", binary)
		spec.Readable = []string{binary, filepath.Dir(binary), "/usr", "/lib", "/lib64"}
		f.expectOutput(t, spec, "refused")
	})
}
