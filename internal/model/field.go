package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Direction says who writes a value. It is a set: Both is Input|Output.
type Direction uint8

// The directions.
const (
	// Input is sent by the user's program.
	Input Direction = 1 << iota
	// Output is received by it.
	Output
	Both = Input | Output
)

var directionWords = []string{"", "input", "output", "both"}

func (d Direction) String() string { return directionWords[d] }

// MarshalText implements encoding.TextMarshaler.
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Direction) UnmarshalText(text []byte) error {
	i := slices.Index(directionWords, string(text))
	if i < 0 {
		return fmt.Errorf("unknown direction %q", text)
	}
	*d = Direction(i)
	return nil
}

// Place is the part of an HTTP message that an operation's field travels in.
type Place struct {
	// In is one of the constants below.
	In string
	// Status is a response's code as written ("200", "4XX", "default"), and empty in a request.
	Status string
	// Media is a body's media type, and empty for a response with no body.
	Media string
}

// The values of [Place.In]. A field in a body stands for the whole body and has no name.
const (
	InPath   = "path"
	InQuery  = "query"
	InHeader = "header"
	InCookie = "cookie"
	InBody   = "body"
)

// Field is a member of an object. A name occurs twice, once per direction, where what is sent differs
// from what comes back.
type Field struct {
	// Name is the wire name.
	Name string
	// CodeName is the name in the API's language, where it differs from the wire name.
	CodeName string
	// Description is Markdown.
	Description string
	// Deprecated is the deprecation message, or [NoMessage].
	Deprecated string
	// Type is never nil.
	Type *Type
	// Place is set on the top-level fields of an operation.
	Place  *Place
	Traits Traits
	// Pos counts from the symbol's line if it has no file, so that a type can move and keep its shape.
	// See [Symbol.FieldPos].
	Pos Pos
	// Direction is Both unless the field exists one way only: a resource's input, a read-only property.
	Direction Direction
	// Required says that an input must be given, or that an output is always there.
	Required bool
}

// Compare orders fields by place, name and direction.
func (f *Field) Compare(other *Field) int {
	if f.Place != other.Place {
		a, b := *cmp.Or(f.Place, &Place{}), *cmp.Or(other.Place, &Place{})
		if c := cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(a.In, b.In), cmp.Compare(a.Media, b.Media)); c != 0 {
			return c
		}
	}
	return cmp.Or(strings.Compare(f.Name, other.Name), cmp.Compare(f.Direction, other.Direction))
}

// SortFields puts fields in the order that [Type.Fields] requires.
func SortFields(fields []Field) {
	slices.SortStableFunc(fields, func(a, b Field) int { return a.Compare(&b) })
}

// FindField returns the first field of that name, or nil. The fields must be sorted, and of one place.
func FindField(fields []Field, name string) *Field {
	i, ok := slices.BinarySearchFunc(fields, name, func(f Field, name string) int { return strings.Compare(f.Name, name) })
	if !ok {
		return nil
	}
	return &fields[i]
}
