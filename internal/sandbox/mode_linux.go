//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gridjudge/gridjudge/internal/model"
)

func detectMode(config Config) (mode, error) {
	if !hasSeccomp() {
		return mode{}, model.Msg("Programs cannot be run here: the kernel has no seccomp filters.")
	}
	var found mode
	if !config.NoLandlock {
		found.landlock = landlockVersion()
	}
	if canSwitchUser() {
		found.ids = mappedIDRange()
	}
	if found.landlock == 0 && found.ids == nil {
		return mode{}, model.Msg("Programs cannot be run here: the kernel has no Landlock, and the judge is not root. Use Linux 5.13 or later with Landlock enabled, or Docker Compose.")
	}
	if found.landlock == 0 && !kernelIsAtLeast(5, 9) {
		return mode{}, model.Msg("Programs cannot be run here: the sandbox needs Linux 5.9 or later.")
	}
	candidates := []string{os.TempDir(), "/tmp", "/var/tmp"}
	if config.TempDir != "" {
		candidates = []string{config.TempDir}
	}
	for _, dir := range candidates {
		if found.tempDir = usableTempDir(dir, found.ids != nil); found.tempDir != "" {
			return found, nil
		}
	}
	return mode{}, model.Msg("Programs cannot be run here: {1} is missing, read-only, private or mounted noexec. Set TMPDIR to another directory.", candidates[0])
}

// usableTempDir returns the real path of dir, or "" if runs cannot be kept there.
func usableTempDir(dir string, otherUsers bool) string {
	dir, absErr := filepath.Abs(dir)
	dir, linkErr := filepath.EvalSymlinks(dir)
	var mount unix.Statfs_t
	if errors.Join(absErr, linkErr, unix.Access(dir, unix.W_OK), unix.Statfs(dir, &mount)) != nil || mount.Flags&unix.ST_NOEXEC != 0 {
		return ""
	}
	for above := dir; otherUsers && above != "/"; above = filepath.Dir(above) {
		if info, err := os.Stat(above); err != nil || info.Mode()&unix.S_IXOTH == 0 {
			return ""
		}
	}
	return dir
}

func kernelIsAtLeast(major, minor int) bool {
	var name unix.Utsname
	_ = unix.Uname(&name) // fails only for a bad pointer
	running := make([]int, 2)
	_, err := fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &running[0], &running[1])
	return err == nil && slices.Compare(running, []int{major, minor}) >= 0
}

func hasSeccomp() bool {
	action := uint32(unix.SECCOMP_RET_KILL_PROCESS)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0
}

// canSwitchUser asks for more than being root, which a container may strip of its powers.
func canSwitchUser() bool {
	const needed = 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID | 1<<unix.CAP_KILL |
		1<<unix.CAP_CHOWN | 1<<unix.CAP_FOWNER | 1<<unix.CAP_FSETID | 1<<unix.CAP_DAC_OVERRIDE
	var held [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &held[0])
	return err == nil && os.Geteuid() == 0 && held[0].Effective&needed == needed
}
