package output

import (
	"fmt"
	"hash/maphash"
	"strings"
	"sync"
)

var seed = maphash.MakeSeed()

// A ledger records the files of one build, and keeps two from taking the same place. The zero value is ready to use.
type ledger struct {
	mu sync.Mutex
	// files is keyed by the path in lower case, since many file systems ignore case.
	files map[string]entry
}

type entry struct {
	path   string
	size   int64
	digest uint64
}

// add records a file, and reports whether it is new to this build.
func (l *ledger) add(path string, data []byte) (bool, error) {
	if err := checkPath(path); err != nil {
		return false, err
	}
	key, file := strings.ToLower(path), entry{path, int64(len(data)), maphash.Bytes(seed, data)}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch earlier, ok := l.files[key]; {
	case earlier == file:
		return false, nil
	case ok && earlier.path != path:
		return false, fmt.Errorf("the paths %s and %s differ only in case", min(path, earlier.path), max(path, earlier.path))
	case ok:
		return false, fmt.Errorf("two different files would both be written to %s", path)
	}
	if l.files == nil {
		l.files = map[string]entry{}
	}
	l.files[key] = file
	return true, nil
}
