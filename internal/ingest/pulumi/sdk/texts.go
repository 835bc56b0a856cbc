package sdk

import (
	"hash/maphash"
	"slices"

	"deltadoc/internal/ingest/pulumi/prose"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// texts shares equal names, descriptions, references and shapes. An SDK repeats them in every API version of
// a module, close together, so small tables in which a newcomer evicts its slot catch nearly all
// repeats, and need no lock and no growth.
type texts struct {
	names        [1 << 14]string
	descriptions [1 << 14]description
	refs         [1 << 13]*model.Type
	shapes       [1 << 12]*model.Type
}

// newTexts writes the tables once, since a fresh page that is read before it is written faults twice.
func newTexts() *texts {
	t := new(texts)
	clear(t.names[:])
	clear(t.descriptions[:])
	clear(t.refs[:])
	clear(t.shapes[:])
	return t
}

type description struct {
	text string
	// traits are valid once read is set.
	traits model.Traits
	read   bool
}

var textSeed = maphash.MakeSeed()

func slotOf[T any](table []T, text []byte) *T {
	return &table[maphash.Bytes(textSeed, text)&uint64(len(table)-1)]
}

// Intern returns text as a string that does not point into the source.
func (c *Code) Intern(text []byte) string {
	slot := slotOf(c.texts.names[:], text)
	if *slot != string(text) {
		*slot = string(text)
	}
	return *slot
}

func (c *Code) description(text []byte) *description {
	slot := slotOf(c.texts.descriptions[:], text)
	if slot.text != string(text) {
		*slot = description{text: string(text)}
	}
	return slot
}

// Description is [Code.Intern] for a description.
func (c *Code) Description(text []byte) string { return c.description(text).text }

// Describe sets a field's description and, for an input, the traits that the description states.
func (c *Code) Describe(f *model.Field, text []byte, dir model.Direction) {
	if len(text) == 0 {
		return
	}
	d := c.description(text)
	f.Description = d.text
	if dir == model.Input {
		if !d.read {
			d.traits, d.read = prose.Field(d.text), true
		}
		f.Traits = d.traits
	}
}

// Ref returns a reference to the named type that a module declares.
func (c *Code) Ref(module string, name []byte) *model.Type {
	var buf [160]byte
	id := append(append(append(append(append(buf[:0], c.Package...), ':'), module...), ':'), name...)
	slot := slotOf(c.texts.refs[:], id)
	if *slot == nil || (*slot).Name != string(id) {
		*slot = shape.Ref(string(id))
	}
	return *slot
}

// SetShape gives a named type its shape, which is written in the tokens [from, to). The lists in t are
// copied, unless an equal shape can be shared: most types are the same in several API versions.
func (c *Code) SetShape(s *model.Symbol, from, to int, t model.Type) {
	for i := range t.Fields {
		t.Fields[i].Pos = model.Pos{Line: t.Fields[i].Pos.Line - s.Pos.Line}
	}
	slot := slotOf(c.texts.shapes[:], c.Between(from, to))
	if !t.Equal(*slot) || !slices.EqualFunc(t.Fields, (*slot).Fields, func(a, b model.Field) bool { return a.Pos == b.Pos }) {
		*slot = &model.Type{Kind: t.Kind, Fields: slices.Clone(t.Fields), Enum: slices.Clone(t.Enum)}
	}
	s.Shape = *slot
}

// NewType returns the symbol of the named type that a module declares at token i.
func (c *Code) NewType(i int, module string, name []byte) *model.Symbol {
	id := c.Ref(module, name).Name
	s := shape.NewSymbol(model.KindType, id, shape.Token{Package: c.Package, Module: module, Name: id[len(id)-len(name):]})
	s.Pos = c.Pos(i)
	return s
}
