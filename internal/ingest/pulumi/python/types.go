package python

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// annotate sets a field's type and requiredness from the annotation [from, to).
func (p *parser) annotate(f *model.Field, owner model.Key, from, to int) {
	t, optional, next := p.union(from, 0)
	if t == nil || next != to {
		t = shape.Unknown
		p.Gap(from, owner, f.Name, fmt.Sprintf("the type %q is of no known form", p.Excerpt(from, to)))
	}
	f.Type, f.Required = t, !optional
}

// union reads types joined by "|". It returns a nil type for what it cannot read.
func (p *parser) union(i, depth int) (t *model.Type, optional bool, next int) {
	return p.variants(i, depth, '|')
}

// variants reads types with a separator between them.
func (p *parser) variants(i, depth int, separator byte) (t *model.Type, optional bool, next int) {
	var buf [4]*model.Type
	variants := buf[:0]
	for next = i - 1; next < i || p.Byte(next) == separator; {
		if p.Is(next+1, "None") {
			optional, next = true, next+2
			continue
		}
		var inner bool
		if t, inner, next = p.typeAt(next+1, depth); t == nil {
			return nil, false, next
		}
		variants, optional = append(variants, t), optional || inner
	}
	if len(variants) == 1 {
		return t, optional, next
	}
	return shape.Union(variants...), optional, next
}

func (p *parser) typeAt(i, depth int) (t *model.Type, optional bool, next int) {
	if p.TooDeep(i, depth) {
		return nil, false, i
	}
	if p.Kind(i) == syntax.String {
		return p.named(p.Value(i)), false, i + 1
	}
	end := p.Dotted(i)
	if end == i {
		return nil, false, i
	}
	if p.Byte(end) != '[' {
		return p.named(p.Between(i, end)), false, end
	}
	switch string(p.Text(end - 1)) {
	case "Input", "Output", "InputType", "Awaitable":
		t, optional, next = p.union(end+1, depth+1)
	case "Optional":
		t, _, next = p.union(end+1, depth+1)
		optional = true
	case "Union":
		t, optional, next = p.variants(end+1, depth+1, ',')
	case "Sequence", "List", "list":
		if t, _, next = p.union(end+1, depth+1); t != nil {
			t = shape.List(t)
		}
	case "Mapping", "Dict", "dict":
		if key := p.Dotted(end + 1); p.Is(key-1, "str") && p.Byte(key) == ',' {
			if t, _, next = p.union(key+1, depth+1); t != nil {
				t = shape.Map(t)
			}
		}
	}
	if next != p.Skip(end)-1 {
		return nil, false, i
	}
	return t, optional, next + 1
}

// builtin returns the type that Python or Pulumi itself knows by a name, or nil.
func (p *parser) builtin(name []byte) *model.Type {
	if rest, ok := bytes.CutPrefix(bytes.TrimPrefix(name, []byte("_")), []byte("builtins.")); ok {
		name = rest
	}
	switch string(name) {
	case "str":
		return shape.String
	case "int":
		p.unit.age |= hasIntegers
		return shape.Integer
	case "float":
		return shape.Number
	case "bool":
		return shape.Boolean
	case "Any":
		return shape.Any
	case "pulumi.Asset":
		return shape.Asset
	case "pulumi.Archive":
		return shape.Archive
	}
	return nil
}

// named resolves a dotted name such as outputs.Tail, _root_inputs.TailArgs or pulumi_toy.sky.Kite.
func (p *parser) named(dotted []byte) *model.Type {
	if t := p.builtin(dotted); t != nil {
		return t
	}
	if len(dotted) == 0 || bytes.ContainsAny(dotted, "[] ,|") {
		return nil
	}
	dot := bytes.LastIndexByte(dotted, '.')
	qualifier, name := dotted[:max(dot, 0)], dotted[dot+1:]
	if rest, ok := bytes.CutSuffix(qualifier, []byte("outputs")); ok {
		qualifier, name = bytes.TrimRight(rest, "._"), outputName(name)
	} else {
		name = inputName(name)
	}
	if len(qualifier) == 0 {
		if folder, ok := p.imports[string(name)]; ok {
			return p.Ref(sdk.Module(folder), name)
		}
		return p.Ref(p.module, name)
	}
	first, rest, _ := strings.Cut(string(qualifier), ".")
	rest = strings.ReplaceAll(rest, ".", "/")
	switch pkg, foreign := strings.CutPrefix(first, "pulumi_"); {
	case foreign:
		return shape.Opaque(shape.Token{Package: strings.ReplaceAll(pkg, "_", "-"), Module: sdk.Module(rest), Name: string(name)}.String())
	case first == "pulumi":
		return shape.Opaque(string(dotted))
	case first == "_root", strings.HasPrefix(first, "_root_"):
		return p.Ref(shape.RootModule, name)
	case first == "_enums", first == "_inputs":
		return p.Ref(p.module, name)
	}
	folder, ok := p.imports[first]
	if !ok {
		folder = strings.TrimPrefix(first, "_")
	}
	return p.Ref(sdk.Module(sdk.Join(folder, rest)), name)
}

// inputName strips what the generator adds to the name of an input type.
func inputName(name []byte) []byte {
	for _, suffix := range [...]string{"ArgsDict", "Args"} {
		if rest, ok := bytes.CutSuffix(name, []byte(suffix)); ok && len(rest) > 0 {
			return rest
		}
	}
	return name
}

// outputName strips what the generator adds to the name of a type that a function returns.
func outputName(name []byte) []byte {
	rest, ok := bytes.CutSuffix(name, []byte("Result"))
	if ok && (bytes.HasPrefix(rest, []byte("Get")) || bytes.HasSuffix(rest, []byte("Response"))) {
		return rest
	}
	return name
}

// recoverUnions restores the unions that an output's annotation calls Any, from the constructor's docstring.
func (p *parser) recoverUnions(fields []model.Field, init block) {
	if len(init.body) == 0 || !bytes.Contains(p.Text(init.body[0].from), []byte("Union[")) {
		return
	}
	docs := p.paramDocs(init.body)
	for i := range fields {
		f := &fields[i]
		annotation := docs[pythonName(f)].annotation
		if cmp.Or(f.Type.Elem, f.Type) != shape.Any || !bytes.Contains(annotation, []byte("Union[")) {
			continue
		}
		// If the docstring holds no type after all, the field stays as annotated.
		_, _ = p.Scan(p.Path, annotation, sdk.Whole(annotation), p.Unit, func(c *sdk.Code) {
			inner := *p
			inner.Code = c
			if t, _, next := inner.union(0, 0); t != nil && c.Kind(next) == syntax.Newline {
				f.Type = t
			}
		})
	}
}
