//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	idCount    = 10_000
	idLockName = "gridjudge-ids.lock"
)

// idRange is the user and group ids that slots and scratch directories draw on.
type idRange struct{ first int }

// mappedIDRange prefers ids that no distribution hands out. A rootless container
// has only 65,536 ids, and a bare user namespace none to spare.
func mappedIDRange() *idRange {
	for _, first := range []int{1_900_000_000, 50_000} {
		if isMapped("/proc/self/uid_map", first) && isMapped("/proc/self/gid_map", first) {
			return &idRange{first: first}
		}
	}
	return nil
}

func isMapped(mapFile string, first int) bool {
	text, err := os.ReadFile(mapFile)
	if err != nil {
		return errors.Is(err, os.ErrNotExist) // a kernel without user namespaces
	}
	for line := range strings.Lines(string(text)) {
		var inside, outside, count int
		if _, err := fmt.Sscan(line, &inside, &outside, &count); err == nil && inside <= first && first+idCount <= inside+count {
			return true
		}
	}
	return false
}

// claim takes an id that no other judge process on the machine holds, by locking
// one byte of a file that they all share. The lock dies with the process.
func (r *idRange) claim() (id int, release func(), err error) {
	file, err := openIDLock()
	if err != nil {
		return 0, nil, fmt.Errorf("claim a user id: %w", err)
	}
	release = func() { _ = file.Close() }
	// A random start makes it unlikely that an id is reused soon, or is in use in
	// another container, which has a lock file of its own.
	start := rand.IntN(idCount)
	for i := range idCount {
		offset := (start + i) % idCount
		err = unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK, Start: int64(offset), Len: 1})
		if err == nil {
			return r.first + offset, release, nil
		}
		if !errors.Is(err, unix.EAGAIN) {
			break
		}
	}
	release()
	return 0, nil, fmt.Errorf("claim one of %d user ids: %w", idCount, err)
}

func openIDLock() (file *os.File, err error) {
	// /run is read-only in some containers.
	for _, dir := range []string{"/run", "/dev/shm", os.TempDir()} {
		file, err = os.OpenFile(filepath.Join(dir, idLockName), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
		if err == nil {
			break
		}
	}
	return file, err
}
