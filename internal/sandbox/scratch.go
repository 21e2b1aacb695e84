package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

const scratchPrefix = "gridjudge-sandbox-"

// scratch is the directory that holds all of a Sandbox's Dirs. It stays locked
// while the process lives, which tells it from an abandoned one.
type scratch struct {
	path string
	lock *os.File
	ids  *idRange
	dirs sync.Map // name to *Dir
}

func newScratch(parent string, ids *idRange) (*scratch, error) {
	sweep(parent)
	for {
		path, err := os.MkdirTemp(parent, scratchPrefix)
		if err != nil {
			return nil, err
		}
		lock, err := lockDir(path)
		if errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.EWOULDBLOCK) {
			continue // another process's sweep got there before the lock
		}
		if err != nil {
			return nil, errors.Join(err, os.Remove(path))
		}
		s := &scratch{path: path, lock: lock, ids: ids}
		if ids != nil {
			if err := lock.Chmod(0o711); err != nil {
				return nil, errors.Join(err, s.close())
			}
		}
		return s, nil
	}
}

// sweep removes what this user's dead processes left. What it cannot remove is
// no reason not to start.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), scratchPrefix) || !isOurs(entry) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if lock, err := lockDir(path); err == nil {
			_ = os.RemoveAll(path)
			_ = lock.Close()
		}
	}
}

func isOurs(entry os.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.IsDir() && int(stat.Uid) == os.Geteuid()
}

func lockDir(path string) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		_, err = os.Stat(path) // the lock's last holder may have removed it
	}
	if err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return dir, nil
}

// holder returns the Dir that path lies in, or nil.
func (s *scratch) holder(path string) *Dir {
	inside, ok := strings.CutPrefix(filepath.Clean(path), s.path+"/")
	if !ok {
		return nil
	}
	name, _, _ := strings.Cut(inside, "/")
	found, _ := s.dirs.Load(name)
	dir, _ := found.(*Dir)
	return dir
}

func (s *scratch) close() error {
	var errs []error
	for _, found := range s.dirs.Range {
		if dir, ok := found.(*Dir); ok {
			errs = append(errs, dir.Remove())
		}
	}
	return errors.Join(append(errs, os.RemoveAll(s.path), s.lock.Close())...)
}
