package nodejs

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// class holds the members of a class by their role.
type class struct {
	statement
	outputs []member
	// constructor is the index of the first constructor's parameter list, or 0.
	constructor int
	// statics and methods have their name as keyword.
	statics, methods []statement
}

var modifiers = []string{"public", "private", "protected", "static", "readonly", "declare", "async"}

func (m *module) class(s statement) *class {
	c := &class{statement: s, outputs: m.buffers.outputs[:0]}
	for i, end := s.body+1, s.to-1; i < end; {
		name, static, hidden := i, false, false
		for m.isName(name+1) && slices.Contains(modifiers, string(m.Text(name))) {
			static = static || m.Is(name, "static")
			hidden = hidden || m.Is(name, "private") || m.Is(name, "protected")
			name++
		}
		if !static && !hidden && m.Byte(name+1) != '(' {
			c.outputs = append(c.outputs, m.property(i, name, end))
			i = c.outputs[len(c.outputs)-1].to
			continue
		}
		member := statement{from: i, keyword: name, to: min(m.Skip(m.signatureEnd(name, end)), end)}
		switch i = member.to; {
		case hidden:
			m.hole(member.from, member.to)
		case static:
			c.statics = append(c.statics, member)
		case !m.Is(name, "constructor"):
			c.methods = append(c.methods, member)
		case c.constructor == 0:
			c.constructor = name + 1
		default:
			m.hole(member.from, member.to)
		}
	}
	m.buffers.outputs = c.outputs
	return c
}

// resource reads a class, and reports whether it is a resource.
func (m *module) resource(decl statement) bool {
	if decl.body == 0 {
		return false
	}
	c, name := m.class(decl), m.Name(decl.name())
	var params []parameter
	if c.constructor != 0 {
		params = m.parameters(c.constructor)
	}
	marked := slices.ContainsFunc(c.statics, func(s statement) bool { return m.Is(s.keyword, "isInstance") })
	base := m.Between(decl.name()+1, decl.body)
	stock := len(params) == 3 && m.Is(params[0].name, "name") && m.Is(params[1].name, "args")
	var s *model.Symbol
	if stock && m.script.token != "" && len(m.Unit.Symbols) == 0 {
		s = m.declare(model.KindResource, m.script.token, decl.from, name)
	}
	if s == nil {
		if m.generated && (marked && stock || (marked || m.script.token != "") && bytes.HasPrefix(base, []byte("extends pulumi.CustomResource"))) {
			m.Gap(decl.from, model.Key{}, "", fmt.Sprintf("class %s is of no known form, or its script names no token", name))
		}
		return false
	}
	args, ok := m.claim(params[1].source)
	var inputs []model.Field
	if ok {
		inputs = m.fields(m.interfaceMembers(args, s.Key), s.Key, model.Input, true)
	} else {
		m.Gap(decl.from, s.Key, "", fmt.Sprintf("its inputs, %s, are not declared; the file may be cut short", params[1].source))
	}
	outputs := m.fields(c.outputs, s.Key, model.Output, true)
	m.checkStock(c, params, inputs)
	s.Shape = sdk.Object(m.withFacts(inputs, model.Input), m.withFacts(outputs, model.Output))
	m.claimState(name, s.Shape)
	for _, method := range c.methods {
		if m.function(method.from, method.keyword, method.to, s) == nil {
			m.hole(method.from, method.to)
		}
	}
	return true
}

// checkStock makes holes of the parts of a class that do not follow from the resource. The base and the
// options' type are the same for all of a provider's resources but a few.
func (m *module) checkStock(c *class, params []parameter, inputs []model.Field) {
	name := string(m.Text(c.name()))
	if string(m.Between(c.name()+1, c.body)) != "extends pulumi.CustomResource" {
		m.hole(c.name()+1, c.body)
	}
	required := slices.ContainsFunc(inputs, func(f model.Field) bool { return f.Required })
	if params[1].optional == required || string(params[0].source) != "string" ||
		!params[2].optional || string(params[2].source) != "pulumi.CustomResourceOptions" {
		m.hole(c.constructor, m.Skip(c.constructor))
	}
	const get, opts = "static get(name: string, id: pulumi.Input<pulumi.ID>, ", "opts?: pulumi.CustomResourceOptions): "
	stock := [...]string{
		get + opts + name + ";",
		get + "state?: " + name + "State, " + opts + name + ";",
		"static isInstance(obj: any): obj is " + name + ";",
	}
	for _, s := range c.statics {
		if !slices.Contains(stock[:], string(m.Between(s.from, s.to))) {
			m.hole(s.from, s.to)
		}
	}
	if len(c.statics) != 2 {
		m.hole(c.from, c.body)
	}
}

// claimState counts the interface for looking a resource up as modelled if it repeats the outputs.
func (m *module) claimState(name string, resource *model.Type) {
	state, ok := m.unused[name+"State"]
	if !ok || state.body != state.name()+1 {
		return
	}
	outputs := 0
	for i := range resource.Fields {
		if resource.Fields[i].Direction&model.Output != 0 {
			outputs++
		}
	}
	members := m.list(state.body)
	if len(members) != outputs {
		return
	}
	for _, member := range members {
		if member.required || !m.repeats(member, resource.Fields, false) {
			m.hole(member.from, member.to)
		}
	}
	delete(m.unused, name+"State")
}

// repeats reports whether one of the sorted fields has the member's name and type and, if asked, requiredness.
func (m *module) repeats(member member, fields []model.Field, requiredness bool) bool {
	name := m.Name(member.name)
	i, _ := slices.BinarySearchFunc(fields, name, func(f model.Field, name string) int { return strings.Compare(f.Name, name) })
	for ; i < len(fields) && fields[i].Name == name; i++ {
		f := &fields[i]
		constant, isConstant := f.Traits.Get(model.TraitConstant)
		if f.Type.Equal(member.t) && (isConstant && member.constant == constant.Value || !isConstant && member.constant == noLiteral) &&
			(!requiredness || f.Required == member.required && f.Direction&model.Input != 0) {
			return member.wrapped || member.t == shape.Any
		}
	}
	return false
}
