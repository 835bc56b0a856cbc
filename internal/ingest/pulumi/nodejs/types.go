package nodejs

import (
	"bytes"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// typeOf reads the type at i and returns the index after it. The type is nil if it is of no known form.
func (p *parser) typeOf(i int) (*model.Type, int) {
	p.literal, p.undefined, p.wrapped = noLiteral, false, false
	return p.union(i, 0, true)
}

// noLiteral is no value that a literal can have.
const noLiteral = "\xff"

// union reads types joined by "|". Outside says that only wrappers enclose them.
func (p *parser) union(i, depth int, outside bool) (*model.Type, int) {
	var buf [4]*model.Type
	variants := buf[:0]
	for next := i; ; next++ {
		if p.Is(next, "undefined") {
			p.undefined, next = p.undefined || outside, next+1
		} else {
			var t *model.Type
			if t, next = p.array(next, depth, outside); t == nil {
				return nil, next
			}
			variants = append(variants, t)
		}
		switch {
		case p.Byte(next) == '|':
		case len(variants) == 0:
			return nil, next
		case len(variants) == 1:
			return variants[0], next
		case p.literal != noLiteral:
			// No generator writes a union of literals, and the model would lose its values.
			return nil, next
		default:
			return shape.Union(variants...), next
		}
	}
}

func (p *parser) array(i, depth int, outside bool) (*model.Type, int) {
	undefined, wrapped := p.undefined, p.wrapped
	t, next := p.primary(i, depth, outside)
	for ; t != nil && p.Byte(next) == '[' && p.Byte(next+1) == ']'; next += 2 {
		if depth++; p.TooDeep(i, depth) || p.literal != noLiteral {
			return nil, next
		}
		t, p.undefined, p.wrapped = shape.List(t), undefined, wrapped
	}
	return t, next
}

func (p *parser) primary(i, depth int, outside bool) (*model.Type, int) {
	if p.TooDeep(i, depth) {
		return nil, i
	}
	if p.Byte(i) == '(' {
		t, next := p.union(i+1, depth+1, outside)
		return p.closed(t, next, ')')
	}
	if p.Byte(i) == '{' {
		return p.mapOf(i, depth)
	}
	end := p.Dotted(i)
	if end == i || p.Is(i, "true") || p.Is(i, "false") {
		value, t, next := p.Literal(i)
		if t == nil || !outside {
			return nil, i
		}
		p.literal = value
		return t, next
	}
	name := p.Between(i, end)
	if p.Byte(end) != '<' {
		return p.named(name), end
	}
	if string(name) != "pulumi.Input" && string(name) != "pulumi.Output" && string(name) != "Promise" {
		return nil, i
	}
	p.wrapped = p.wrapped || outside
	t, next := p.union(end+1, depth+1, outside)
	return p.closed(t, next, '>')
}

func (p *parser) closed(t *model.Type, i int, bracket byte) (*model.Type, int) {
	if t == nil || p.Byte(i) != bracket {
		return nil, i
	}
	return t, i + 1
}

// mapOf reads "{[key: string]: TYPE}".
func (p *parser) mapOf(i, depth int) (*model.Type, int) {
	if !p.Match(i+1, "[", "", ":", "string", "]", ":") {
		return p.inlineObject(i, depth)
	}
	t, next := p.union(i+7, depth+1, false)
	if t == nil {
		return nil, i
	}
	if p.Byte(next) == ';' {
		next++
	}
	return p.closed(shape.Map(t), next, '}')
}

// inlineObject reads "{ NAME?: TYPE, … }", as the configuration had it until mid-2020.
func (p *parser) inlineObject(open, depth int) (*model.Type, int) {
	var fields []model.Field
	end := p.Skip(open)
	for i := open + 1; i < end-1; i++ {
		f := model.Field{Name: p.Name(i), Required: p.Byte(i+1) != '?'}
		colon := i + 1
		if !f.Required {
			colon++
		}
		if !p.isName(i) || p.Byte(colon) != ':' {
			return nil, open
		}
		if f.Type, i = p.union(colon+1, depth+1, false); f.Type == nil || i < end-1 && p.Byte(i) != ',' && p.Byte(i) != ';' {
			return nil, open
		}
		fields = append(fields, f)
	}
	return new(shape.Twin(fields, model.Input)), end
}

// named resolves a dotted name such as inputs.sky.TailArgs or pulumiToy.sky.Kite.
func (p *parser) named(dotted []byte) *model.Type {
	switch string(dotted) {
	case "string", "pulumi.ID":
		return shape.String
	case "number":
		return shape.Number
	case "boolean":
		return shape.Boolean
	case "any":
		return shape.Any
	case "pulumi.asset.Asset":
		return shape.Asset
	case "pulumi.asset.Archive":
		return shape.Archive
	}
	first, rest, _ := bytes.Cut(dotted, []byte("."))
	dot := bytes.LastIndexByte(rest, '.')
	namespace, name := rest[:max(dot, 0)], rest[dot+1:]
	switch string(first) {
	case "inputs":
		return p.Ref(p.module(namespace), p.inputName(name))
	case "outputs", "enums":
		return p.Ref(p.module(namespace), name)
	case "pulumi":
		return shape.Opaque(string(dotted))
	}
	if len(rest) == 0 {
		name = first
	}
	return p.imported(string(first), string(namespace), string(name))
}

// module returns the module that a dotted namespace stands for.
func (p *parser) module(namespace []byte) string {
	var buf [80]byte
	folder := append(buf[:0], namespace...)
	for i, c := range folder {
		if c == '.' {
			folder[i] = '/'
		}
	}
	return sdk.Module(p.Intern(folder))
}

// inputName strips what the generator adds to the name of an input type.
func (p *parser) inputName(name []byte) []byte {
	if rest, ok := bytes.CutSuffix(name, []byte("Args")); ok && len(rest) > 0 && (!p.bareInputs || ofFunction(name)) {
		return rest
	}
	return name
}

func ofFunction(typeName []byte) bool { return bytes.HasPrefix(typeName, []byte("Get")) }

// imported resolves what is compared by name alone: a resource, a type of an overlay or one of another package.
func (p *parser) imported(first, namespace, name string) *model.Type {
	source, ok := p.imports[first]
	token := shape.Token{Package: p.Package, Module: sdk.Module(p.folder), Name: name}
	switch {
	case !ok && first == name && name != shape.Title(name):
		// TypeScript's own types that no generator writes: unknown, never, object, null.
		return nil
	case !ok && first != name:
		return nil
	case strings.HasPrefix(source, "@") || first != name && strings.HasPrefix(first, "pulumi"):
		token.Package = source[strings.LastIndexByte(source, '/')+1:]
		parts := strings.Split(namespace, ".")
		if len(parts) >= 2 && parts[0] == "types" {
			if parts[1] == "input" {
				token.Name = strings.TrimSuffix(name, "Args")
			}
			parts = parts[2:]
		}
		token.Module = sdk.Module(strings.Join(parts, "/"))
	case ok:
		if p.File(source+".d.ts") != nil || p.File(source+".ts") != nil {
			source = sdk.Folder(source)
		}
		token.Module = sdk.Module(sdk.Join(source, strings.ReplaceAll(namespace, ".", "/")))
	}
	return shape.Opaque(token.String())
}

// isName reports whether token i can name a member.
func (p *parser) isName(i int) bool { return p.Kind(i) == syntax.Name || p.Kind(i) == syntax.String }
