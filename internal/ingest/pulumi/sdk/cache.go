package sdk

import (
	"maps"
	"sync"

	"deltadoc/internal/model"
)

// Cache remembers what was read from files, for releases that are read together or one after another.
// It keeps no file content. The zero Cache is ready, and it is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	slots   map[slotKey]*slot
	release int
}

// maxFiles is the most files that one result may depend on.
const maxFiles = 3

// slotKey holds what is known of files without reading them. A result carries positions and IDs, so
// it belongs to its path and package as much as to the content.
type slotKey struct {
	job, root, pkg string
	paths          [maxFiles]string
	sizes          [maxFiles]int
}

type slot struct {
	// release is guarded by the cache's lock, and the rest by the slot's own.
	release int
	mu      sync.Mutex
	ids     [maxFiles]model.ContentID
	result  any
}

// Begin starts a release, and forgets what neither of the last two has used.
func (c *Cache) Begin() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release++
	maps.DeleteFunc(c.slots, func(_ slotKey, s *slot) bool { return s.release < c.release-1 })
}

func (c *Cache) slot(key slotKey) *slot {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.slots[key]
	if s == nil {
		if c.slots == nil {
			c.slots = map[slotKey]*slot{}
		}
		s = &slot{}
		c.slots[key] = s
	}
	s.release = c.release
	return s
}

// Memo returns what read makes of up to three files, any of which may be nil. It calls read only if
// the same job has not been done on equal files; if it is under way, Memo waits for it.
func Memo[T any](t *Tree, job string, files []*model.File, read func() (*T, error)) (*T, error) {
	key := slotKey{job: job, root: t.Root, pkg: t.Package}
	for i, file := range files {
		if file != nil {
			key.paths[i], key.sizes[i] = file.Path, file.Size()
		}
	}
	s := t.Cache.slot(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.result != nil {
		if ids, err := identify(files); err != nil || ids == s.ids {
			return s.result.(*T), err
		}
	}
	result, err := read()
	if err != nil {
		return nil, err
	}
	// Asking only now spares a file that is opened on demand a second read.
	ids, err := identify(files)
	if err == nil {
		s.ids, s.result = ids, result
	}
	return result, err
}

func identify(files []*model.File) (ids [maxFiles]model.ContentID, err error) {
	for i, file := range files {
		if file == nil {
			continue
		}
		if ids[i], err = file.ID(); err != nil {
			break
		}
	}
	return ids, err
}
