package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// sharedMode is the mode of everything in a Dir. Any slot's user may need it, and
// the Dir itself keeps the wrong ones out.
const sharedMode = 0o777

// Dir is a scratch directory. Only runs that name it, or a path in it, in their
// Spec can enter it, in whichever slot and however many at once.
type Dir struct {
	Path string

	// group owns the directory, and is given to the runs that name it.
	group  int
	remove func() error
}

// NewDir makes an empty scratch directory. It lasts until it is removed, the
// sandbox is closed or the process dies.
func (s *Sandbox) NewDir() (*Dir, error) {
	dir, err := s.scratch.newDir()
	if err != nil {
		return nil, fmt.Errorf("sandbox: make a scratch directory: %w", err)
	}
	return dir, nil
}

func (s *scratch) newDir() (*Dir, error) {
	path, err := os.MkdirTemp(s.path, "")
	if err != nil {
		return nil, err
	}
	dir := &Dir{Path: path}
	release := func() {}
	if s.ids != nil {
		if dir.group, release, err = s.ids.claim(); err != nil {
			return nil, errors.Join(err, os.Remove(path))
		}
		if err := errors.Join(os.Chown(path, -1, dir.group), os.Chmod(path, 0o770)); err != nil {
			release()
			return nil, errors.Join(err, os.Remove(path))
		}
	}
	dir.remove = sync.OnceValue(func() error {
		defer release()
		s.dirs.Delete(filepath.Base(path))
		return os.RemoveAll(path)
	})
	s.dirs.Store(filepath.Base(path), dir)
	return dir, nil
}

// Remove deletes the directory. Removing it again does nothing.
func (d *Dir) Remove() error { return d.remove() }

// WriteFile puts a file where runs can read and execute it, whatever the umask.
// The name may have folders in it, but may not lead out of the directory.
func (d *Dir) WriteFile(name string, data []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("sandbox: file name %q leads out of the scratch directory", name)
	}
	path := filepath.Join(d.Path, name)
	if err := os.MkdirAll(filepath.Dir(path), sharedMode); err != nil {
		return err
	}
	// A process forked meanwhile would hold the file open for writing for a moment,
	// in which it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, data, sharedMode); err != nil {
		return err
	}
	for ; path != d.Path; path = filepath.Dir(path) {
		if err := os.Chmod(path, sharedMode); err != nil {
			return err
		}
	}
	return nil
}

// Seal makes what the directory holds read-only for runs. Without Landlock, a run
// that may write anywhere could otherwise change whatever it is given to read.
func (d *Dir) Seal() error {
	if d.group == 0 {
		return nil // runs have no ids of their own, so Landlock is in force
	}
	return visitNew([]string{d.Path}, nil, func(path string) error {
		if path == d.Path {
			return os.Chmod(path, 0o750)
		}
		// Even the slot that owns a file cannot undo this, since no run can set a mode.
		return os.Chmod(path, 0o555)
	})
}

// listTrees returns the set of paths in the trees.
func listTrees(trees []string) (map[string]bool, error) {
	paths := map[string]bool{}
	return paths, visitNew(trees, nil, func(path string) error {
		paths[path] = true
		return nil
	})
}

// shareNew makes what a run wrote usable by later runs. A run cannot set modes
// itself, not even a linker on its output, since Landlock does not confine chmod.
func shareNew(trees []string, before map[string]bool) error {
	return visitNew(trees, before, func(path string) error { return os.Chmod(path, sharedMode) })
}

func removeNew(trees []string, before map[string]bool) error {
	if err := shareNew(trees, before); err != nil {
		return err
	}
	return visitNew(trees, before, os.RemoveAll)
}

// visitNew calls visit for each path not in before, and for a folder before reading it.
func visitNew(trees []string, before map[string]bool, visit func(path string) error) error {
	for _, tree := range trees {
		err := filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !before[path] && entry.Type() != fs.ModeSymlink {
				err = visit(path)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
