package sdk

import (
	"cmp"
	"encoding/binary"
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
	// idle are the Codes not in use. A sync.Pool would drop their tables at every other collection.
	idle []*Code
}

// slotKey holds what is known of some content without reading it. A result carries positions and IDs,
// so it belongs to its path and package as much as to the content.
type slotKey struct {
	job, path string
	// tree is a hash of the root and the package name.
	tree model.ContentID
	size int
}

type slot struct {
	// release is guarded by the cache's lock, and the rest by the slot's own.
	release int
	mu      sync.Mutex
	id      model.ContentID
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

func (c *Cache) borrow() *Code {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.idle) == 0 {
		return &Code{texts: newTexts()}
	}
	code := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return code
}

func (c *Cache) giveBack(code *Code) {
	code.Tree, code.Src, code.Unit = nil, nil, nil
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, code)
}

// Memo returns what read makes of some files, of which all but one may be nil. It calls read only if
// the same job has not been done on equal files; if it is under way, Memo waits for it.
func Memo[T any](t *Tree, job string, files []*model.File, read func() (*T, error)) (*T, error) {
	key := slotKey{job: job, path: cmp.Or(files...).Path, tree: t.id}
	for _, file := range files {
		if file != nil {
			key.size += file.Size()
		}
	}
	return remember(t.Cache.slot(key), func() (model.ContentID, error) { return identify(files) }, read)
}

// MemoPiece is [Memo] for a part of a file, wherever in the file it lies.
func MemoPiece[T any](t *Tree, job, path string, text []byte, read func() (*T, error)) (*T, error) {
	s := t.Cache.slot(slotKey{job: job, path: path, tree: t.id, size: len(text)})
	return remember(s, func() (model.ContentID, error) { return model.IDOf(text), nil }, read)
}

func remember[T any](s *slot, identify func() (model.ContentID, error), read func() (*T, error)) (*T, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.result != nil {
		if id, err := identify(); err != nil || id == s.id {
			return s.result.(*T), err
		}
	}
	result, err := read()
	if err != nil {
		return nil, err
	}
	// Asking only now spares a file that is opened on demand a second read.
	id, err := identify()
	if err == nil {
		s.id, s.result = id, result
	}
	return result, err
}

// identify returns one ID for the contents of several files, in their order.
func identify(files []*model.File) (model.ContentID, error) {
	ids := make([]byte, 0, 64)
	for _, file := range files {
		var id model.ContentID
		if file != nil {
			var err error
			if id, err = file.ID(); err != nil {
				return id, err
			}
		}
		ids = binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(ids, id[0]), id[1])
	}
	return model.IDOf(ids), nil
}
