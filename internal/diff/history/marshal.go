package history

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"

	"deltadoc/internal/model"
)

// MarshalBinary implements encoding.BinaryMarshaler. The form is for a cache: only the same build reads it.
func (b *Builder) MarshalBinary() ([]byte, error) {
	// Growing these as they fill would take as long as all the rest. The sizes are those of a generated SDK.
	symbols := len(b.timelines)
	c := &codec{
		out: make([]byte, 0, 1024*symbols), numbers: make(map[string]int, 3*symbols), leaves: leaves{numbers: make(map[leaf]int, symbols)},
	}
	c.builder(b)
	return binary.LittleEndian.AppendUint32(c.out, crc32.ChecksumIEEE(c.out)), nil
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. After an error the builder is as it was.
func (b *Builder) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errDamaged
	}
	c := &codec{reading: true, in: data[:end], text: string(data[:end])}
	var read Builder
	if c.builder(&read); c.err == nil {
		*b = read
	}
	return c.err
}

func (c *codec) builder(b *Builder) {
	list(c, &b.releases, func(c *codec, r *release) {
		c.releaseInfo(&r.info)
		optional(c, &r.about, (*codec).outline)
	})
	list(c, &b.timelines, func(c *codec, t **timeline) { c.timeline(target(c, t)) })
}

func (c *codec) releaseInfo(r *model.ReleaseInfo) {
	c.words(&r.Name, &r.Version, &r.SHA256, &r.Commit, &r.Source, &r.Date, &r.Yanked, &r.Deprecated, &r.Publisher, &r.Registry)
	word(c, &r.Container)
	c.flags(&r.Provenance)
}

func (c *codec) outline(a *model.API) {
	word(c, &a.Format)
	c.words(&a.Language, &a.Description)
	number(c, &a.Knows)
	list(c, &a.Garbled, word)
	list(c, &a.Gaps, func(c *codec, gap *model.Gap) {
		c.words(&gap.Path, &gap.Symbol, &gap.Field)
		word(c, &gap.Kind)
	})
	files := slices.Sorted(maps.Keys(a.Files))
	if list(c, &files, word); c.reading {
		a.Files = map[string]*model.FileInfo{}
		for _, file := range files {
			a.Files[file] = listed
		}
	}
}

// timeline stores each run's symbol, or its shape, only if it is not that of the run before.
func (c *codec) timeline(t *timeline) {
	var before *model.Symbol
	list(c, &t.runs, func(c *codec, run *model.Run) {
		number(c, &run.First)
		number(c, &run.Last)
		sameSymbol := before != nil && run.Symbol == before
		sameShape := before != nil && run.Symbol != nil && run.Symbol.Shape == before.Shape
		c.flags(&run.Unread, &sameSymbol, &sameShape)
		switch {
		case sameSymbol && c.reading:
			run.Symbol = before
		case !sameSymbol:
			c.symbol(target(c, &run.Symbol))
			if !sameShape {
				c.typ(&run.Symbol.Shape)
			} else if c.reading {
				run.Symbol.Shape = before.Shape
			}
		}
		before = run.Symbol
	})
}

// symbol stores all of a symbol but its shape.
func (c *codec) symbol(s *model.Symbol) {
	word(c, &s.Kind)
	c.words(&s.ID, &s.Family, &s.Module, &s.Name, &s.CodeName, &s.APIVersion, &s.Description, &s.Deprecated)
	list(c, &s.Aliases, word)
	list(c, &s.Traits, (*codec).trait)
	list(c, &s.Examples, func(c *codec, e *model.Example) { c.words(&e.Title, &e.Language, &e.Text) })
	c.pos(&s.Pos)
}

func (c *codec) pos(p *model.Pos) {
	sameFile := p.File == c.file
	if c.flags(&sameFile); !sameFile {
		word(c, &p.File)
		c.file = p.File
	} else if c.reading {
		p.File = c.file
	}
	number(c, &p.Line)
}

func (c *codec) trait(t *model.Trait) {
	word(c, &t.Key)
	word(c, &t.Value)
	c.flags(&t.Described)
}

func (c *codec) field(f *model.Field) {
	c.words(&f.Name, &f.CodeName, &f.Description, &f.Deprecated)
	c.typ(&f.Type)
	optional(c, &f.Place, func(c *codec, p *model.Place) { c.words(&p.In, &p.Status, &p.Media) })
	list(c, &f.Traits, (*codec).trait)
	c.pos(&f.Pos)
	number(c, &f.Direction)
	c.flags(&f.Required)
}

// leaf is a type with nothing inside. Most fields have one, and equal ones are read back as one value.
type leaf struct {
	kind           model.TypeKind
	nullable, open bool
	name           string
}

// leaves numbers the leaves as [codec] does strings, from 1.
type leaves struct {
	numbers map[leaf]int
	types   []*model.Type
}

func isLeaf(t *model.Type) bool {
	return t.Elem == nil && len(t.Variants)+len(t.Fields)+len(t.Enum)+len(t.Traits) == 0
}

// typ stores the number of a leaf that was stored before, or 0 and the type.
func (c *codec) typ(p **model.Type) {
	var n int
	if t := *p; !c.reading && isLeaf(t) {
		key := leaf{t.Kind, t.Nullable, t.Open, t.Name}
		if n = c.leaves.numbers[key]; n == 0 {
			c.leaves.numbers[key] = len(c.leaves.numbers) + 1
		}
	}
	switch number(c, &n); {
	case n == 0:
		if c.typeParts(target(c, p)); c.reading && isLeaf(*p) {
			c.leaves.types = append(c.leaves.types, *p)
		}
	case !c.reading:
	case n > 0 && n <= len(c.leaves.types):
		*p = c.leaves.types[n-1]
	default:
		c.fail()
	}
}

func (c *codec) typeParts(t *model.Type) {
	number(c, &t.Kind)
	hasElem := t.Elem != nil
	c.flags(&t.Nullable, &t.Open, &hasElem)
	word(c, &t.Name)
	if hasElem {
		c.typ(&t.Elem)
	}
	list(c, &t.Variants, (*codec).typ)
	list(c, &t.Fields, (*codec).field)
	list(c, &t.Enum, func(c *codec, v *model.EnumValue) { c.words(&v.Value, &v.Name, &v.Description, &v.Deprecated) })
	list(c, &t.Traits, (*codec).trait)
}
