//go:build amd64 || arm64

package sandbox

import (
	"os"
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
	return found, nil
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
