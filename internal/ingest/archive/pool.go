package archive

import (
	"bytes"
	"sync"
	"sync/atomic"

	"github.com/minio/minlz"

	"deltadoc/internal/model"
)

// blobKey identifies content in the form in which it is stored.
type blobKey struct {
	stored model.ContentID
	// object says that stored identifies the name of a git object.
	object bool
	// The rest is what a zip declares of compressed bytes, and is zero for plain content.
	method uint16
	crc    uint32
	size   int64
}

// pool holds one blob for each distinct content of the open releases. Each content is an allocation of its
// own: a shared chunk would be kept alive by any one file that lasts from release to release.
type pool struct {
	mu    sync.Mutex
	slots map[blobKey]*slot
	// smallBytes counts the small files that have been brought into memory.
	smallBytes atomic.Int64
}

type slot struct {
	key   blobKey
	users int
	// blob is made outside the pool's lock, since that copies the content.
	blob func() *model.Blob
}

// lease is one release's hold on the pool.
type lease struct {
	pool  *pool
	slots []*slot
}

// share returns the blob for key, which create makes if no open release has one.
func (l *lease) share(key blobKey, create func() *model.Blob) *model.Blob {
	l.pool.mu.Lock()
	s := l.pool.slots[key]
	if s == nil {
		s = &slot{key: key, blob: sync.OnceValue(create)}
		l.pool.slots[key] = s
	}
	l.take(s)
	l.pool.mu.Unlock()
	return s.blob()
}

// find returns the blob that an open release has for key, or nil.
func (l *lease) find(key blobKey) *model.Blob {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	s := l.pool.slots[key]
	if s == nil {
		return nil
	}
	l.take(s)
	return s.blob()
}

func (l *lease) take(s *slot) {
	s.users++
	l.slots = append(l.slots, s)
}

func (l *lease) end() {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	for _, s := range l.slots {
		if s.users--; s.users == 0 {
			delete(l.pool.slots, s.key)
		}
	}
	l.slots = nil
}

// scratchSize is the most that is read into a reused buffer, and copied only if it turns out to be new.
const scratchSize = 4 << 20

var scratch = sync.Pool{New: func() any { return new([scratchSize]byte) }}

// read returns the blob for the size bytes that fill writes.
func (l *lease) read(size int64, fill func(dst []byte) error) (*model.Blob, error) {
	var data []byte
	keep := l.keepSmall
	if size <= scratchSize {
		buffer := scratch.Get().(*[scratchSize]byte)
		defer scratch.Put(buffer)
		data = buffer[:size]
	} else {
		data, keep = make([]byte, size), model.NewBlob
	}
	if err := fill(data); err != nil {
		return nil, err
	}
	id := model.IDOf(data)
	return l.share(blobKey{stored: id}, func() *model.Blob { return keep(data).Identified(id) }), nil
}

// maxPlainBytes is how many bytes of small files are kept as they are.
const maxPlainBytes = 32 << 20

// keepSmall copies data out of a scratch buffer. Past maxPlainBytes it compresses it, which saves more
// than half the memory for little more time than touching that memory would take. Large files gain
// nothing from that, since using one means holding all of it.
func (l *lease) keepSmall(data []byte) *model.Blob {
	if l.pool.smallBytes.Add(int64(len(data))) <= maxPlainBytes {
		return model.NewBlob(bytes.Clone(data))
	}
	buffer := scratch.Get().(*[scratchSize]byte)
	defer scratch.Put(buffer)
	packed, err := minlz.Encode(buffer[:], data, minlz.LevelFastest)
	if err != nil {
		return model.NewBlob(bytes.Clone(data))
	}
	packed = bytes.Clone(packed)
	return model.LazyBlob(len(data), func(dst []byte) error {
		_, err := minlz.Decode(dst, packed)
		return err
	})
}
