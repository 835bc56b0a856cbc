package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrBusy says that another build has the folder open.
var ErrBusy = errors.New("another build is writing to this folder; try again when it has finished")

// lock takes the folder's lock, which the system releases if the process dies.
func lock(dir string) (*flock.Flock, error) {
	path := filepath.Join(dir, lockName)
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; delete it", path)
	}
	l := flock.New(path)
	locked, err := l.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked || !isCurrent(l) {
		return nil, errors.Join(fmt.Errorf("%s: %w", dir, ErrBusy), l.Close())
	}
	return l, nil
}

// isCurrent is false for a lock on a file that the previous holder has since deleted, which keeps no one out.
func isCurrent(l *flock.Flock) bool {
	held, err := l.Stat()
	if err != nil {
		return false
	}
	named, err := os.Lstat(l.Path())
	return err == nil && os.SameFile(held, named)
}

// unlock releases the lock and deletes its file, which is no part of the site.
func unlock(l *flock.Flock) error {
	stillOpen := os.Remove(l.Path()) != nil
	err := l.Close()
	if stillOpen {
		// Windows deletes no open file. If this fails too, the next build has opened it, and will delete it.
		_ = os.Remove(l.Path())
	}
	return err
}
