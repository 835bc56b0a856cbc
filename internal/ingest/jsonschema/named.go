package jsonschema

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// definition is a named type with the schemas that it must satisfy.
type definition struct {
	symbol  *model.Symbol
	schemas []part
}

// Declare makes each member of definitions a named type, whether or not anything refers to it.
func (r *Reader) Declare(definitions document.At) {
	for member := range definitions.Members() {
		schema := definitions.With(member)
		if r.named[member] != nil {
			continue
		}
		// An entry that only points into another file lends its name to what is there.
		if ref := schema.Child("$ref"); ref.Is(document.String) && member.Len() == 1 && !strings.HasPrefix(ref.Text, "#") {
			if outside, err := r.Resolve(ref); err == nil && r.named[outside.Node] == nil {
				schema = outside
			}
		}
		symbol := r.declare(r.dialect.Name(definitions.File, member.Key), []part{{At: schema}})
		r.named[member], r.named[schema.Node] = symbol, symbol
		r.registerSubtype(schema)
	}
}

// Shared returns a reference to a schema that is written in place but used many times over, which it
// makes a named type on first use.
func (r *Reader) Shared(name string, schema document.At) *model.Type {
	return &model.Type{Kind: model.Ref, Name: r.symbolOf(link{schema, "#/" + name}).ID}
}

// declare adds a named type to the API, under an ID that no other has.
func (r *Reader) declare(symbol *model.Symbol, schemas []part) *model.Symbol {
	symbol.Kind, symbol.Pos = model.KindType, schemas[0].Pos()
	suffix := ""
	for n := 1; r.ids[symbol.ID+suffix]; n++ {
		if suffix = fmt.Sprintf(" (%s)", stem(symbol.Pos.File)); n > 1 {
			suffix = fmt.Sprintf(" (%s %d)", stem(symbol.Pos.File), len(r.ids)+n)
		}
	}
	symbol.ID += suffix
	symbol.Family += suffix
	r.ids[symbol.ID] = true
	r.api.Symbols = append(r.api.Symbols, symbol)
	r.queue = append(r.queue, definition{symbol, schemas})
	return symbol
}

// symbolOf returns the named type that a reference leads to, which it declares on first use.
func (r *Reader) symbolOf(ref link) *model.Symbol {
	symbol := r.named[ref.Node]
	if symbol == nil {
		symbol = r.declare(r.dialect.Name(ref.File, nameOf(ref)), []part{{At: ref.At}})
		r.named[ref.Node] = symbol
	}
	return symbol
}

// scaffolding holds the keys that lead to a schema without saying which.
var scaffolding = []string{"components", "schemas", "definitions", "$defs", "properties", "paths", "content", "schema"}

// nameOf names a schema for the way to it: Kite.tail for #/definitions/Kite/properties/tail, tail for tail.yaml.
func nameOf(ref link) string {
	_, fragment, _ := strings.Cut(ref.text, "#")
	tokens := document.Pointer(fragment)
	if len(tokens) == 0 {
		if ref.Key != "" {
			return ref.Key
		}
		return stem(ref.File.Path)
	}
	last := tokens[len(tokens)-1]
	if tokens = slices.DeleteFunc(tokens, func(token string) bool { return slices.Contains(scaffolding, token) }); len(tokens) == 0 {
		return last
	}
	return strings.Join(tokens, ".")
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (r *Reader) define(d definition) {
	r.owner = d.symbol
	own := r.gather(d.schemas)
	d.symbol.Description, d.symbol.Deprecated = own.wording()
	d.symbol.Traits = withDefault(d.symbol.Traits, own.parts)
	d.symbol.Examples = examples(d.schemas[0].Node)
	if len(d.schemas) == 1 && d.schemas[0].Get("allOf") == nil {
		d.symbol.Shape = r.convert(own)
	} else {
		// A type that extends another and adds nothing yet is still a type of its own.
		d.symbol.Shape = r.build(r.inherit(own))
	}
	d.symbol.Shape = r.withSubtypes(d.symbol.Shape, d.schemas[0].At)
}

// breakAliasCycles makes a gap of each cycle of types that do nothing but name each other.
func (r *Reader) breakAliasCycles() {
	walk := map[*model.Symbol]int{}
	for i, d := range r.queue {
		symbol := d.symbol
		for ; symbol.Shape.Kind == model.Ref && walk[symbol] == 0; symbol = r.api.Symbol(model.Key{Kind: model.KindType, ID: symbol.Shape.Name}) {
			walk[symbol] = i + 1
		}
		if walk[symbol] == i+1 {
			r.owner = symbol
			symbol.Shape = r.unknown(d.schemas[0].At, errors.New("the schema is only a $ref that leads back to itself"))
		}
	}
}

func examples(schema *document.Node) []model.Example {
	var found []model.Example
	if example := schema.Get("example"); example != nil {
		found = append(found, Example("Example", example))
	}
	for example := range schema.Get("examples").Elements() {
		found = append(found, Example("Example", example))
	}
	return found
}

// Example returns a sample value as JSON or, if it is a string, as plain text.
func Example(title string, value *document.Node) model.Example {
	if value.Kind == document.String {
		return model.Example{Title: title, Text: value.Text}
	}
	return model.Example{Title: title, Language: "json", Text: value.Indented()}
}
