package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// object returns an object or, if only its undeclared fields are described, a map.
func (r *Reader) object(parts []part) *model.Type {
	t := &model.Type{Kind: model.Object, Fields: r.fields(parts), Traits: r.traits(model.Object, parts)}
	var others, patterned []part
	closed := false
	for _, p := range parts {
		for _, key := range []string{"additionalProperties", "unevaluatedProperties"} {
			switch schema := p.keyword(key); {
			case allowsAll(schema):
				t.Open = r.dialect.Structural
			case schema.Is(document.Object):
				others = append(others, part{At: p.With(schema)})
			case schema.Is(document.Bool):
				closed = true
			}
		}
		for schema := range p.keyword("patternProperties").Members() {
			patterned = append(patterned, part{At: p.With(schema)})
		}
	}
	if others != nil || patterned != nil {
		if t.Elem = r.either(others, patterned); len(t.Fields) == 0 {
			t.Kind = model.Map
		}
	}
	if closed {
		t.Traits = append(t.Traits, closedTrait(patterned))
	}
	t.Open = t.Open || r.dialect.Structural && first(parts, "x-kubernetes-preserve-unknown-fields").True()
	return t
}

// closedTrait says that an object takes no further fields, or only those whose names match a pattern.
func closedTrait(patterned []part) model.Trait {
	if patterned == nil {
		return model.Trait{Key: model.TraitClosed}
	}
	var patterns []string
	for _, p := range patterned {
		patterns = append(patterns, p.Key)
	}
	slices.Sort(patterns)
	return model.Trait{Key: model.TraitValidation, Value: "keys match " + strings.Join(slices.Compact(patterns), " or ")}
}

// fields merges the properties of all parts.
func (r *Reader) fields(parts []part) []model.Field {
	var properties, required []document.At
	for _, p := range parts {
		declared := p.keyword("properties")
		properties = slices.Grow(properties, declared.Len())
		for property := range declared.Members() {
			properties = append(properties, p.With(property))
		}
		for name := range p.keyword("required").Elements() {
			required = append(required, p.With(name))
		}
	}
	slices.SortStableFunc(properties, func(a, b document.At) int { return strings.Compare(a.Key, b.Key) })
	fields := make([]model.Field, 0, len(properties))
	var schemas []part
	for i, property := range properties {
		schemas = append(schemas, part{At: property})
		if i+1 < len(properties) && properties[i+1].Key == property.Key {
			continue
		}
		// The schema false forbids a property.
		if !slices.ContainsFunc(schemas, func(p part) bool { return p.Is(document.Bool) && !p.True() }) {
			fields = append(fields, r.field(property.Key, schemas))
		}
		schemas = schemas[:0]
	}
	fields = require(fields, required)
	markSubtype(fields, parts)
	return fields
}

// require marks the named fields as required. A name that no property declares may hold any value.
func require(fields []model.Field, names []document.At) []model.Field {
	declared := len(fields)
	for _, name := range names {
		if field := model.FindField(fields[:declared], name.Text); field != nil {
			field.Required = true
		} else {
			fields = append(fields, model.Field{
				Name: name.Text, Type: &model.Type{Kind: model.Any}, Pos: name.Pos(), Direction: model.Both, Required: true,
				Traits: model.Traits{{Key: model.TraitUndeclared}},
			})
		}
	}
	if len(fields) == declared {
		return fields
	}
	model.SortFields(fields)
	return slices.CompactFunc(fields, func(a, b model.Field) bool { return a.Name == b.Name })
}

// markSubtype fixes the discriminating field of an Azure subtype to its value.
func markSubtype(fields []model.Field, parts []part) {
	value, discriminator := first(parts, "x-ms-discriminator-value"), first(parts, "discriminator")
	if value.Node == nil || discriminator.Node == nil {
		return
	}
	if field := model.FindField(fields, cmp.Or(discriminator.Str("propertyName"), discriminator.Text)); field != nil {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitConstant, Value: value.Value()})
	}
}
