package history

import (
	"encoding/binary"
	"errors"
)

var errDamaged = errors.New("the stored history is damaged")

// codec writes values or reads them back. Each value has one function for both, so the two cannot disagree.
// Writing never changes a value. After an error, reading yields zero values.
type codec struct {
	reading bool
	// out is what was written. in is what is left to read, and text a copy of it that strings are cut from.
	out, in []byte
	text    string
	err     error

	// A string is stored where it first occurs, and from then on by its number.
	numbers map[string]int
	strings []string
	leaves  leaves
	// file is that of the last position, which the next one usually shares.
	file string
}

// number stores an integer.
func number[T ~int | ~int32 | ~uint8 | ~uint32](c *codec, v *T) {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, uint64(*v))
		return
	}
	value, size := binary.Uvarint(c.in)
	if size <= 0 {
		c.fail()
		return
	}
	*v, c.in = T(value), c.in[size:]
}

func (c *codec) fail() { c.err, c.in = errDamaged, nil }

// flags stores up to eight booleans in one number.
func (c *codec) flags(flags ...*bool) {
	var bits uint8
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	number(c, &bits)
	for i, flag := range flags {
		if c.reading {
			*flag = bits&(1<<i) != 0
		}
	}
}

// length stores a count of things that take at least a byte each.
func (c *codec) length(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.in)) {
		c.fail()
		return 0
	}
	return n
}

// word stores a string. Its number is 0 if it is empty, and one past the last if it is new.
func word[T ~string](c *codec, v *T) {
	if c.reading {
		*v = T(c.readWord())
		return
	}
	n, known := 0, true
	if *v != "" {
		if n, known = c.numbers[string(*v)]; !known {
			n = len(c.numbers) + 1
			c.numbers[string(*v)] = n
		}
	}
	if number(c, &n); !known {
		c.length(len(*v))
		c.out = append(c.out, *v...)
	}
}

func (c *codec) readWord() string {
	var n int
	switch number(c, &n); {
	case n == 0:
		return ""
	case n == len(c.strings)+1:
		size := c.length(0)
		start := len(c.text) - len(c.in)
		c.strings, c.in = append(c.strings, c.text[start:start+size]), c.in[size:]
	case n < 0 || n > len(c.strings):
		c.fail()
		return ""
	}
	return c.strings[n-1]
}

func (c *codec) words(words ...*string) {
	for _, w := range words {
		word(c, w)
	}
}

// list stores a slice, with each for its elements.
func list[S ~[]T, T any](c *codec, s *S, each func(*codec, *T)) {
	if n := c.length(len(*s)); c.reading && n > 0 {
		*s = make(S, n)
	}
	for i := range *s {
		each(c, &(*s)[i])
	}
}

// optional stores a pointer that may be nil, with each for its target.
func optional[T any](c *codec, p **T, each func(*codec, *T)) {
	set := *p != nil
	if c.flags(&set); set {
		each(c, target(c, p))
	}
}

// target returns what a pointer that is never nil points to, which reading allocates.
func target[T any](c *codec, p **T) *T {
	if c.reading {
		*p = new(T)
	}
	return *p
}
