package model

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// ContentID identifies bytes within one process. It is a 128-bit hash under random keys, so an input
// cannot be crafted to collide. It must never reach output or decide an order.
type ContentID [2]uint64

var contentSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// IDOf returns the identity of data.
func IDOf(data []byte) ContentID {
	return ContentID{maphash.Bytes(contentSeeds[0], data), maphash.Bytes(contentSeeds[1], data)}
}

// Blob is a file's content, in memory or opened on demand. Ingest gives files that it knows to be
// equal the same Blob, within a release and across releases. A Blob is safe for concurrent use.
type Blob struct {
	size int
	data []byte
	fill func(dst []byte) error
	id   atomic.Pointer[ContentID]
}

// NewBlob wraps data, which must not change afterwards.
func NewBlob(data []byte) *Blob { return &Blob{size: len(data), data: data} }

// LazyBlob describes size bytes that fill writes into dst on each use. Its errors name the file.
func LazyBlob(size int, fill func(dst []byte) error) *Blob { return &Blob{size: size, fill: fill} }

// Size returns the length in bytes.
func (b *Blob) Size() int { return b.size }

// Bytes returns the content, which the caller may keep but not change.
func (b *Blob) Bytes() ([]byte, error) {
	if b.fill == nil {
		return b.data, nil
	}
	data := make([]byte, b.size)
	if err := b.fill(data); err != nil {
		return nil, err
	}
	return data, nil
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// View lends the content to use, which must not keep it. Unlike Bytes, it reuses its buffers.
func (b *Blob) View(use func(data []byte) error) error {
	if b.fill == nil {
		return use(b.data)
	}
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	if cap(*buf) < b.size {
		*buf = make([]byte, b.size, b.size+b.size/4)
	}
	data := (*buf)[:b.size]
	if err := b.fill(data); err != nil {
		return err
	}
	// Hashing costs a fraction of a second read, which ID would otherwise need.
	b.identify(data)
	return use(data)
}

// ID returns the content's identity, reading it at most once.
func (b *Blob) ID() (ContentID, error) {
	if b.id.Load() == nil {
		if err := b.View(func(data []byte) error { b.identify(data); return nil }); err != nil {
			return ContentID{}, err
		}
	}
	return *b.id.Load(), nil
}

func (b *Blob) identify(data []byte) {
	if b.id.Load() == nil {
		id := IDOf(data)
		b.id.Store(&id)
	}
}

// Identified records that the blob's content has the given identity, which spares ID a second pass.
func (b *Blob) Identified(id ContentID) *Blob {
	b.id.Store(&id)
	return b
}
