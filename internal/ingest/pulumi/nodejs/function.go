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

// function is a function that was read, with what its Output form must repeat.
type function struct {
	symbol   *model.Symbol
	inputs   int
	optional bool
	name     []byte
	result   []byte
}

// signature is the parameters of a function, without its options, and the tokens of its result.
type signature struct {
	params   []parameter
	options  []byte
	from, to int
}

func (m *module) signature(open, end int) signature {
	sig := signature{params: m.parameters(open)}
	if last := len(sig.params) - 1; last >= 0 && m.Is(sig.params[last].name, "opts") && sig.params[last].optional {
		sig.params, sig.options = sig.params[:last], sig.params[last].source
	}
	sig.from = min(m.Skip(open)+1, end)
	sig.to = m.signatureEnd(sig.from, end)
	return sig
}

// result returns the source of the result's type, without its wrapper.
func (m *module) result(sig signature) []byte {
	end := sig.to
	// Until April 2020 a function also returned its result at once: Promise<X> & X.
	if and := m.Until(sig.from, end, "&"); and+2 == end && bytes.Equal(m.Text(and+1), m.Text(and-2)) {
		end = and
	}
	if open := m.Dotted(sig.from); m.Byte(open) == '<' && m.Byte(end-1) == '>' {
		return m.Between(open+1, end-1)
	}
	return m.Between(sig.from, end)
}

// function reads the declaration [from, to) of a function or, given an owner, a method. It returns
// nil if the script does not call the provider for it.
func (m *module) function(from, name, to int, owner *model.Symbol) *function {
	kind, codeName := model.KindFunction, m.Name(name)
	if owner != nil {
		kind, codeName = model.KindMethod, owner.CodeName[strings.LastIndexByte(owner.CodeName, '.')+1:]+"."+codeName
	}
	// An overlay calls functions of the provider under names of its own.
	token := m.calls[sdk.Spelling(m.Name(name))]
	if token == "" || m.Byte(name+1) != '(' {
		return nil
	}
	s := m.declare(kind, token, from, codeName)
	if s == nil {
		return nil
	}
	sig := m.signature(name+1, to)
	f := &function{symbol: s, name: m.Text(name), result: m.result(sig), optional: len(sig.params) == 1 && sig.params[0].optional}
	inputs := m.fields(m.arguments(sig, s.Key), s.Key, model.Input, owner != nil)
	f.inputs = len(inputs)
	required := slices.ContainsFunc(inputs, func(f model.Field) bool { return f.Required })
	if owner != nil {
		s.Traits = model.Traits{{Key: model.TraitOwner, Value: owner.ID}}
		// A method with one output may return just that, but its namespace still declares the whole.
		if whole := codeName[:len(codeName)-len(f.name)] + shape.Title(string(f.name)) + "Result"; m.unused[whole].to > 0 {
			f.result = []byte(whole)
		}
	}
	if owner != nil || string(sig.options) != "pulumi.InvokeOptions" || !m.Is(sig.from, "Promise") || len(inputs) > 0 && f.optional == required {
		m.hole(from, to)
	}
	s.Shape = shape.Object(inputs, m.results(sig, f.result, s.Key))
	return f
}

// arguments returns a function's inputs: the members of its one object, or else its parameters.
func (m *module) arguments(sig signature, owner model.Key) []member {
	if len(sig.params) == 1 && m.Is(sig.params[0].name, "args") {
		args, ok := m.claim(sig.params[0].source)
		if ok {
			return m.interfaceMembers(args, owner)
		}
		m.Gap(sig.params[0].name, owner, "", fmt.Sprintf("its inputs, %s, are not declared; the file may be cut short", sig.params[0].source))
		return nil
	}
	var members []member
	for _, param := range sig.params {
		members = append(members, m.property(param.name, param.name, param.to))
		// The model does not keep the order of parameters.
		m.hole(param.name, param.to)
	}
	return members
}

func (m *module) results(sig signature, name []byte, owner model.Key) []model.Field {
	if result, ok := m.claim(name); ok {
		return m.fields(m.interfaceMembers(result, owner), owner, model.Output, false)
	}
	if string(name) == "void" {
		return nil
	}
	t, next := m.typeOf(sig.from)
	if t == nil || next != sig.to || t.Kind == model.Opaque && bytes.HasSuffix(name, []byte("Result")) {
		m.Gap(sig.from, owner, "", fmt.Sprintf("its result, %s, is not declared or of no known form", m.Excerpt(sig.from, sig.to)))
		return nil
	}
	return []model.Field{{Name: shape.ResultField, Type: t, Required: !m.undefined, Pos: m.Pos(sig.from)}}
}

// outputForm reports whether a declaration is the twin of f that takes and returns Outputs, and says
// nothing that f does not.
func (m *module) outputForm(decl statement, f *function) bool {
	if f == nil || string(m.Text(decl.name())) != string(f.name)+"Output" || m.Byte(decl.name()+1) != '(' {
		return false
	}
	sig := m.signature(decl.name()+1, decl.to)
	if !bytes.Equal(m.result(sig), f.result) || !m.Match(sig.from, "pulumi", ".", "Output") ||
		string(sig.options) != "pulumi.InvokeOptions" && string(sig.options) != "pulumi.InvokeOutputOptions" {
		return false
	}
	if len(sig.params) != 1 {
		return len(sig.params) == 0 && f.inputs == 0
	}
	args, ok := m.unused[string(sig.params[0].source)]
	if !ok || args.body != args.name()+1 || sig.params[0].optional != f.optional {
		return false
	}
	members := m.list(args.body)
	if len(members) == f.inputs && !slices.ContainsFunc(members, func(member member) bool { return !m.repeats(member, f.symbol.Shape.Fields, true) }) {
		m.claim(sig.params[0].source)
	}
	return true
}
