package python

import (
	"bytes"
	"cmp"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// This file reads what generators wrote before April 2021, when resources had no Args class and took
// their wire names from one table, and before August 2020, when there were no type annotations either.

// keywordInputs returns the inputs of a resource that has no Args class.
func (p *parser) keywordInputs(init block, owner model.Key, body *body, outputs []model.Field) []model.Field {
	p.unit.age |= usesTable
	wireNames := make(map[string]string, len(outputs))
	for i := range outputs {
		wireNames[pythonName(&outputs[i])] = outputs[i].Name
	}
	inputs := p.parameters(init, owner, func(name string) string {
		if name == "resource_name" || name == "opts" || strings.HasPrefix(name, "__") {
			return ""
		}
		return cmp.Or(wireNames[name], name)
	})
	for i := range inputs {
		inputs[i].Required = body.required[pythonName(&inputs[i])]
	}
	return inputs
}

// attributes returns the outputs that a resource declares as "NAME: pulumi.Output[TYPE]".
func (p *parser) attributes(c *class) []model.Field {
	var fields []model.Field
	for i, l := range c.body {
		if l.indent == c.body[0].indent && p.Match(l.from+1, ":", "pulumi", ".", "Output") {
			f := model.Field{Name: p.Name(l.from), Type: p.untyped(p.Between(l.from+2, l.to)), Pos: p.Pos(l.from)}
			p.Describe(&f, p.docstring(c.body[i+1:]), model.Output)
			fields = append(fields, f)
		}
	}
	return fields
}

// untyped returns what little a word such as "list" or "pulumi.Input[dict]" says of a type.
func (p *parser) untyped(word []byte) *model.Type {
	p.unit.age |= untyped
	if open := bytes.IndexByte(word, '['); open >= 0 {
		word = bytes.TrimSuffix(word[open+1:], []byte("]"))
	}
	if string(word) == "list" {
		return shape.List(shape.Unknown)
	}
	return cmp.Or(p.builtin(word), shape.Unknown)
}

// untypedResults reads "return AwaitableX(NAME=__ret__.get('WIRE'), …)", and the checks in class X.
func (p *parser) untypedResults(def block) []model.Field {
	last := def.body[len(def.body)-1]
	result, ok := p.classes[strings.TrimPrefix(p.Name(last.from+1), "Awaitable")]
	if !ok || !p.Match(last.from, "return", "", "(") {
		return nil
	}
	words, docs := map[string][]byte{}, map[string][]line{}
	for i, l := range result.body {
		if p.Match(l.from, "if", "", "and", "not", "isinstance", "(", "", ",") {
			words[p.Name(l.from+1)] = p.Text(l.from + 8)
		} else if p.Match(l.from, "__self__", ".", "", "=") {
			docs[p.Name(l.from+2)] = result.body[i+1:]
		}
	}
	var fields []model.Field
	for i := last.from; i < last.to; i++ {
		if p.Match(i+1, "=", "__ret__", ".", "get", "(") {
			name := p.Name(i)
			f := named(p.Name(i+6), name)
			f.Type, f.Pos = p.untyped(words[name]), p.Pos(i)
			p.Describe(&f, p.docstring(docs[name]), model.Output)
			fields = append(fields, f)
		}
	}
	return fields
}

// readTable returns the wire name of each Python name that has another.
func readTable(tree *sdk.Tree) (map[string]string, *model.Gap, error) {
	file := cmp.Or(tree.File("_tables.py"), tree.File("tables.py"))
	table := map[string]string{}
	if file == nil {
		return table, nil, nil
	}
	var gap *model.Gap
	err := file.View(func(src []byte) (err error) {
		gap, err = tree.Scan(file.Path, src, sdk.Whole(src), nil, func(c *sdk.Code) {
			for i := range c.End() {
				if c.Match(i+1, "=", "{") && bytes.HasSuffix(c.Text(i), []byte("SNAKE_TO_CAMEL_CASE_TABLE")) {
					for j := i + 3; c.Kind(j) == syntax.String && c.Byte(j+1) == ':'; j += 4 {
						table[c.Name(j)] = c.Name(j + 2)
					}
				}
			}
		})
		return err
	})
	return table, gap, err
}

// addConfigNames adds the names of the provider's inputs, which only the configuration states.
func addConfigNames(table map[string]string, units []*unit) {
	for _, u := range units {
		if len(u.Symbols) == 0 || u.Symbols[0].Kind != model.KindConfig {
			continue
		}
		for _, f := range u.Symbols[0].Shape.Fields {
			if f.CodeName != "" && table[f.CodeName] == "" {
				table[f.CodeName] = f.Name
			}
		}
	}
}

// translated returns a copy of a unit in which its resources' fields have their wire names.
func translated(u *sdk.Unit, table map[string]string) *sdk.Unit {
	copied := *u
	copied.Symbols = nil
	for _, s := range u.Symbols {
		if s.Kind == model.KindResource {
			s = sdk.Copy(s)
			for i := range s.Shape.Fields {
				if f := &s.Shape.Fields[i]; f.CodeName == "" && table[f.Name] != "" {
					f.Name, f.CodeName = table[f.Name], f.Name
				}
			}
			model.SortFields(s.Shape.Fields)
		}
		copied.Symbols = append(copied.Symbols, s)
	}
	return &copied
}
