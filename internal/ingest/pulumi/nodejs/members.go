package nodejs

import (
	"fmt"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// member is a property of an interface or class, or a parameter: the tokens [from, to).
type member struct {
	from, to, name int
	// t is nil if the member is of no known form.
	t *model.Type
	// constant is the value of a literal type, or noLiteral.
	constant string
	// wrapped says that the type is a pulumi.Input or pulumi.Output.
	required, wrapped bool
	// undefined says that the type allows undefined.
	undefined bool
}

// property reads "NAME?: TYPE" at token name, in a member that starts at from. Its list ends at end.
func (p *parser) property(from, name, end int) member {
	m := member{from: from, name: name, required: true}
	i := name + 1
	if p.Byte(i) == '?' {
		m.required, i = false, i+1
	} else if p.Byte(i) == '!' {
		i++
	}
	if p.isName(name) && p.Byte(i) == ':' {
		m.t, i = p.typeOf(i + 1)
		m.constant, m.wrapped, m.undefined = p.literal, p.wrapped, p.undefined
	}
	if m.t == nil || i < end && p.Byte(i) != ';' && p.Byte(i) != ',' {
		m.t, i = nil, p.Until(name, end, ";")
	}
	m.to = min(i+1, end)
	return m
}

// list reads the members within the bracket that opens at i. They last until the next call.
func (p *parser) list(open int) []member {
	members := p.buffers.members[:0]
	for i, end := open+1, p.Skip(open)-1; i < end; {
		name := i
		if p.Is(i, "readonly") && p.isName(i+1) {
			name++
		}
		m := p.property(i, name, end)
		members, i = append(members, m), m.to
	}
	p.buffers.members = members
	return members
}

// fields returns members as fields, which last until the next call for that direction. Wrapped says how
// generators write them there. The model does not tell a plain value from a wrapped one, so a member of
// the other form is a hole, as is a required input that may be undefined.
func (p *parser) fields(members []member, owner model.Key, dir model.Direction, wrapped bool) []model.Field {
	dst := p.Fields(dir, len(members))[:0]
	for i := range members {
		m := &members[i]
		// An input that may be undefined must still be written, but such an output may be missing.
		required := m.required && (dir == model.Input || !m.undefined)
		f := model.Field{Name: p.Name(m.name), Type: m.t, Required: required, Pos: p.Pos(m.from)}
		if m.t == nil {
			reason := fmt.Sprintf("the member %q is of no known form", p.Excerpt(m.from, m.to))
			if !p.isName(m.name) {
				p.Gap(m.from, owner, "", reason)
				continue
			}
			p.Gap(m.from, owner, f.Name, reason)
			f.Type = shape.Unknown
		}
		var description []byte
		description, f.Deprecated = p.doc(m.from)
		p.Describe(&f, description, dir)
		if m.t != nil && m.constant != noLiteral {
			shape.AddTraits(&f, model.Trait{Key: model.TraitConstant, Value: m.constant})
		}
		if m.wrapped != wrapped && m.t != shape.Any || wrapped && required && m.undefined {
			p.hole(m.from, m.to)
		}
		dst = append(dst, f)
	}
	return dst
}

// interfaceMembers reads an interface. One with bases or type parameters is a gap.
func (p *parser) interfaceMembers(s statement, owner model.Key) []member {
	if s.body != s.name()+1 {
		p.Gap(s.from, owner, "", fmt.Sprintf("interface %s is of no known form", p.Text(s.name())))
	}
	if s.body == 0 {
		return nil
	}
	return p.list(s.body)
}
