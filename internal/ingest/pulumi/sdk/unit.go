package sdk

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/prose"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// Unit is what was read from a few files that belong together. Releases share it, so it must not
// change once it is complete.
type Unit struct {
	Symbols []*model.Symbol
	Gaps    []model.Gap
	Files   []*File
	// Folder holds the unit's resource or function, and Module is the module in its token.
	Folder, Module string
	// Generated says that a file bears a generator's warning.
	Generated bool
	// LostTypes opens the ID of every type that a file of the unit would declare, had it been read.
	LostTypes string
	// twins has, for each of Symbols in a unit of named types, the directions for which it is declared.
	twins []model.Direction
}

// File is what was learned of one of a unit's files.
type File struct {
	Path string
	model.FileInfo
}

// Info returns the record of a file, which it adds if need be.
func (u *Unit) Info(path string) *model.FileInfo {
	for _, f := range u.Files {
		if f.Path == path {
			return &f.FileInfo
		}
	}
	u.Files = append(u.Files, &File{Path: path})
	return &u.Files[len(u.Files)-1].FileInfo
}

// Declare adds the resource, function or method that a file of a folder registers under a token.
// It returns nil if that is not a token.
func (u *Unit) Declare(kind model.Kind, id, folder, description string) *model.Symbol {
	if kind == model.KindResource && !strings.Contains(id, ":") {
		id = shape.ProviderToken(id)
	}
	token, ok := shape.ParseToken(id, false)
	if !ok {
		return nil
	}
	// A folder has as many levels as its module, so a level more is a file segment.
	if strings.Count(token.Module, "/") > strings.Count(folder, "/") && strings.HasPrefix(id, token.String()) {
		token, _ = shape.ParseToken(id, true)
	}
	s := shape.NewSymbol(kind, id, token)
	s.Description, s.Traits = description, prose.Symbol(description)
	u.Symbols, u.Folder, u.Module = append(u.Symbols, s), folder, token.Module
	return s
}

// Spoil records that one file of the unit cannot be read. The gap extends to the other files, which
// describe the same symbols.
func (u *Unit) Spoil(gap model.Gap, others ...*model.File) {
	u.Symbols, u.Gaps = nil, append(u.Gaps, gap)
	for _, file := range others {
		if file != nil && file.Path != gap.Path {
			u.Gaps = append(u.Gaps, model.Gap{Path: file.Path, Reason: "it is incomplete without " + gap.Path + ", which could not be read"})
		}
	}
}

// SetTypes gives the unit its symbols, joining the input and the output form of each named type. It takes
// over both lists, but changes no symbol.
func (u *Unit) SetTypes(inputs, outputs []*model.Symbol) {
	inputs = slices.CompactFunc(inputs, sameType)
	u.twins = slices.Repeat([]model.Direction{model.Input}, len(inputs))
	twins := make(map[string]int, len(inputs))
	for i, in := range inputs {
		twins[in.ID] = i
	}
	var merger twinMerger
	outputs = slices.DeleteFunc(outputs, func(out *model.Symbol) bool {
		i, ok := twins[out.ID]
		if ok {
			inputs[i], u.twins[i] = merger.merge(*inputs[i], out), model.Both
			delete(twins, out.ID)
		}
		return ok
	})
	u.Symbols = append(inputs, outputs...)
	u.twins = append(u.twins, slices.Repeat([]model.Direction{model.Output}, len(outputs))...)
}

// directions returns those for which the unit's symbol i is declared. An enum serves both.
func (u *Unit) directions(i int) model.Direction {
	if i >= len(u.twins) || u.Symbols[i].Shape.Kind != model.Object {
		return model.Both
	}
	return u.twins[i]
}

// twinMerger holds the copies of two twins' fields, which merging changes.
type twinMerger struct{ inputs, outputs []model.Field }

func (m *twinMerger) merge(in model.Symbol, out *model.Symbol) *model.Symbol {
	m.inputs, m.outputs = append(m.inputs[:0], in.Shape.Fields...), append(m.outputs[:0], out.Shape.Fields...)
	for i := range m.outputs {
		m.outputs[i].Pos = out.FieldPos(&m.outputs[i])
	}
	in.Shape, in.Description = Object(m.inputs, m.outputs), cmp.Or(in.Description, out.Description)
	return &in
}

// sameType is true of the plain and the wrapped form of one input type.
func sameType(a, b *model.Symbol) bool { return a.Key == b.Key && a.Shape.Equal(b.Shape) }

// Object is [shape.Object] for an SDK, where older generators mark a deprecation on the input alone.
func Object(inputs, outputs []model.Field) *model.Type {
	var messages map[string]string
	for i := range inputs {
		if f := &inputs[i]; f.Deprecated != "" {
			if messages == nil {
				messages = map[string]string{}
			}
			messages[f.Name] = f.Deprecated
		}
	}
	for i := range outputs {
		if f := &outputs[i]; f.Deprecated == "" {
			f.Deprecated = messages[f.Name]
		}
	}
	return shape.Object(inputs, outputs)
}
