package python

import (
	"bytes"
	"cmp"
	"fmt"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// class is a class with its members sorted by their role.
type class struct {
	block
	// inits are the constructor's overloads and helpers, in order.
	inits, getters, methods []block
	nested                  map[string]block
}

// class sorts the members of a class into c, whose lists it reuses.
func (p *parser) class(c *class, b block) *class {
	*c = class{block: b, inits: c.inits[:0], getters: c.getters[:0], methods: c.methods[:0]}
	for member := range p.blocks(b.body) {
		if p.isClass(member) {
			put(&c.nested, p.Name(member.from+1), member)
		}
		if !p.isDef(member) {
			continue
		}
		switch name := string(p.nameOf(member)); {
		case name == "__init__", name == "_internal_init", name == "_configure":
			c.inits = append(c.inits, member)
		case len(member.decorators) == 0:
			c.methods = append(c.methods, member)
		case p.decorator(member, "getter") != 0:
			c.getters = append(c.getters, member)
		}
	}
	return c
}

func (p *parser) constructor(c *class) *body {
	b := &body{}
	for _, def := range c.inits {
		p.readBody(b, def)
	}
	return b
}

// named returns a field with both its names. One is never derived from the other.
func named(wire, python string) model.Field {
	if wire == python {
		return model.Field{Name: wire}
	}
	return model.Field{Name: wire, CodeName: python}
}

func pythonName(f *model.Field) string { return cmp.Or(f.CodeName, f.Name) }

// getters returns the fields that a class declares as properties. They last until the next call for
// that direction.
func (p *parser) getters(c *class, owner model.Key, dir model.Direction) []model.Field {
	fields := p.Fields(dir, len(c.getters))
	for i, def := range c.getters {
		name := p.Name(def.from + 1)
		f := &fields[i]
		if open := p.decorator(def, "getter"); p.Match(open, "(", "name", "=") {
			*f = named(p.Name(open+3), name)
		} else {
			f.Name = name
		}
		f.Pos = p.Pos(def.from)
		from, to := p.returns(def)
		p.annotate(f, owner, from, to)
		p.Describe(f, p.docstring(def.body), dir)
		if open := p.decorator(def, "deprecated"); open != 0 {
			f.Deprecated = p.message(open + 1)
		}
		for _, l := range def.body {
			if p.Is(l.from, "warnings") {
				f.Deprecated = p.message(p.callOn(l, "warnings.warn"))
			}
		}
	}
	return fields
}

// record returns the fields of an input or output class, each of which is both a parameter and a property.
func (p *parser) record(b block, owner model.Key, dir model.Direction) []model.Field {
	c := p.class(&p.recordClass, b)
	fields := p.constructor(c).finish(p.getters(c, owner, dir), dir)
	if dir == model.Output && len(c.inits) > 0 {
		p.recoverUnions(fields, c.inits[0])
	}
	params := 0
	if len(c.inits) > 0 {
		for range p.params(c.inits[0]) {
			params++
		}
	}
	if last := p.lines[len(p.lines)-1]; b.end() == last.to && (params > len(fields) || len(c.inits)+len(fields) == 0) {
		p.Gap(c.from, owner, "", fmt.Sprintf("class %s lacks some of its members; the file may be cut short", p.nameOf(c.block)))
	}
	return fields
}

// namedType reads a class of _inputs.py, outputs.py or _enums.py.
func (p *parser) namedType(b block) {
	name, prefix := p.nameOf(b), ""
	var s *model.Symbol
	switch {
	case p.decorator(b, "input_type") != 0:
		s = p.NewType(b.from, p.module, inputName(name))
		p.SetShape(s, b.from, b.end(), shape.Twin(p.record(b, s.Key, model.Input), model.Input))
		if inits := p.recordClass.inits; len(inits) > 0 {
			s.Description = p.summary(inits[0].body)
		}
	case p.decorator(b, "output_type") != 0:
		s, prefix = p.NewType(b.from, p.module, outputName(name)), "outputs."
		p.SetShape(s, b.from, b.end(), shape.Twin(p.record(b, s.Key, model.Output), model.Output))
		s.Description = p.summary(b.body)
	case p.extends(b, "Enum"):
		s = p.NewType(b.from, p.module, name)
		p.SetShape(s, b.from, b.end(), p.enum(b, s.Key))
		s.Description = p.summary(b.body)
	case p.extends(b, "TypedDict") && bytes.HasSuffix(name, []byte("Dict")):
		return
	default:
		if p.Byte(b.from+2) == '(' {
			name = outputName(name)
		}
		p.Gap(b.from, p.NewType(b.from, p.module, inputName(name)).Key, "", fmt.Sprintf("class %s is of no known form", p.nameOf(b)))
		return
	}
	s.CodeName = sdk.CodeName(p.folder, prefix+string(p.nameOf(b)))
	p.Unit.Symbols = append(p.Unit.Symbols, s)
}

func (p *parser) enum(class block, key model.Key) model.Type {
	t := model.Type{Kind: model.String}
	if base := p.builtin(p.Between(class.from+3, p.Dotted(class.from+3))); base != nil {
		t.Kind = base.Kind
	} else if p.extends(class, "IntEnum") {
		t.Kind = model.Integer
	}
	for i, l := range class.body {
		value, literal, next := p.Literal(l.from + 2)
		switch {
		case p.Byte(l.from+1) == '=' && literal != nil && next == l.to:
			t.Enum = append(t.Enum, model.EnumValue{
				Value: value, Name: p.Name(l.from), Description: p.Description(p.docstring(class.body[i+1:])),
			})
		case p.Kind(l.from) != syntax.String && !p.Is(l.from, "pass"):
			p.Gap(l.from, key, "", fmt.Sprintf("the enum value %q is of no known form", p.Excerpt(l.from, l.to)))
			return *shape.Unknown
		}
	}
	return t
}
