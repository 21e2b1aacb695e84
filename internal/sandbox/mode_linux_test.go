package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/gridjudge/gridjudge/internal/model"
)

func TestSlotsHaveUsersOfTheirOwn(t *testing.T) {
	if !canSwitchUser() {
		t.Skip("only root has user ids to give")
	}
	users := map[string]bool{"0": true}
	for range 2 {
		f := newFixture(t, Config{Slots: 2})
		for range f.Slots() {
			users[string(f.expect(t, f.probe("uid"), OK).Stdout)] = true
		}
	}
	if len(users) != 5 {
		t.Errorf("root and four slots have the user ids %v", users)
	}
}

func TestOrdinaryUserNeedsLandlock(t *testing.T) {
	if canSwitchUser() {
		t.Skip("runs within TestAsOrdinaryUser")
	}
	_, err := New(Config{NoLandlock: true})
	if _, ok := errors.AsType[model.Message](err); !ok {
		t.Errorf("got %v, want a refusal for the user to read", err)
	}
}

func TestUnusableTempDir(t *testing.T) {
	unusable := []string{t.TempDir() + "/missing"}
	if canSwitchUser() {
		unusable = append(unusable, t.TempDir())
		check(os.Chmod(unusable[1], 0o700))
	}
	need(t, "gcc")
	must(probeBinary()) // while the compiler still has a temporary directory
	for _, dir := range unusable {
		_, err := New(Config{TempDir: dir})
		if message, ok := errors.AsType[model.Message](err); !ok || message.Args[0].Literal != dir {
			t.Errorf("got %v, want a refusal that names %s", err, dir)
		}
		t.Setenv("TMPDIR", dir)
		f := newFixture(t, Config{Slots: 1})
		f.expect(t, f.probe(), OK)
	}
}

func TestSelfCheckPasses(t *testing.T) {
	if raceDetector() {
		t.Skip("the detector's memory counts towards the smallest program's")
	}
	inEachMode(t, func(t *testing.T, f fixture) {
		for _, line := range must(f.SelfCheck(t.Context())) {
			if line.Err != nil {
				t.Errorf("%s: %v", line.Name, line.Err)
			}
		}
		if report := f.Report(); (len(report.Caveats) == 0) != (f.mode.landlock > 0 && f.mode.ids != nil) {
			t.Errorf("%q has the caveats %q", report.Mode, report.Caveats)
		}
	})
}

// TestAsOrdinaryUser runs the other tests again from a private home, first as its
// owner and then, for the slots' users who cannot enter it, as root.
func TestAsOrdinaryUser(t *testing.T) {
	if !canSwitchUser() || landlockVersion() == 0 {
		t.Skip("needs root, to become another user, and Landlock")
	}
	need(t, "gcc")
	user, release, err := mappedIDRange().claim()
	check(err)
	defer release()
	home := publicDir(t)
	check(os.WriteFile(home+"/test", must(os.ReadFile("/proc/self/exe")), 0o755))
	check(os.WriteFile(home+"/probe", must(probeBinary()), 0o755))
	check(errors.Join(os.Chown(home, user, user), os.Chmod(home, 0o700)))

	for id, tests := range map[int]string{user: "-test.skip=Starvation|Alone|Late|Toolchains", 0: "-test.run=Endings"} {
		again := exec.Command(home+"/test", tests)
		again.Dir, again.Env = home, append(os.Environ(), probeVariable+"="+home+"/probe", "PATH=/usr/bin:/bin")
		again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}}
		if output, err := again.CombinedOutput(); err != nil {
			t.Errorf("as user %d: %v\n%s", id, err, output)
		}
	}
}
