package pack

import (
	"slices"

	"deltadoc/internal/site/output"
)

// shelfBytes bounds a shelf's pack before compression, and so what loading a small item costs. Only a
// single larger item exceeds it.
const shelfBytes = 256 << 10

// Shelf gathers many small items into few packs, each item ended by a zero byte. Packs are numbered, so an
// item can refer to another before any name is known. The theme's lazy.js reads them.
type Shelf struct {
	sink  output.Sink
	paths []string
	rows  []row
	err   error
}

// row is a pack that is being filled. Its number is taken with its first item.
type row struct {
	data          []byte
	number, items int
}

// Place is where an item lies: the number of its pack, and its own number there.
type Place struct{ Pack, Item int }

// NewShelf returns a shelf with some rows. Items of different rows never share a pack.
func NewShelf(sink output.Sink, rows int) *Shelf { return &Shelf{sink: sink, rows: make([]row, rows)} }

// Add stores an item, which must hold no zero byte. A failure is kept for Close.
func (s *Shelf) Add(row int, item []byte) Place {
	r := &s.rows[row]
	if len(r.data)+len(item) > shelfBytes {
		s.Flush(row)
	}
	if r.items == 0 {
		r.number, s.paths = len(s.paths), append(s.paths, "")
	}
	if len(r.data)+len(item) >= cap(r.data) && len(r.data) > shelfBytes/16 {
		// A pack that has come this far is likely to fill, and growing by steps would copy it five times over.
		r.data = slices.Grow(r.data, max(0, shelfBytes-len(r.data)))
	}
	r.data = append(append(r.data, item...), 0)
	r.items++
	return Place{Pack: r.number, Item: r.items - 1}
}

// Flush ends a row's pack, so that its next item starts another.
func (s *Shelf) Flush(row int) {
	r := &s.rows[row]
	if r.items > 0 && s.err == nil {
		s.paths[r.number], s.err = Write(s.sink, r.data)
	}
	r.data, r.items = r.data[:0], 0
}

// Close writes what is left, and returns the paths of all packs by number.
func (s *Shelf) Close() ([]string, error) {
	for i := range s.rows {
		s.Flush(i)
	}
	return s.paths, s.err
}
