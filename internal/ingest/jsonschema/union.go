package jsonschema

import (
	"cmp"
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// unionKeys are the keywords that list variants. Both allow the same values unless variants overlap.
var unionKeys = [...]string{"oneOf", "anyOf"}

// unions is a set of indexes into unionKeys.
type unions [len(unionKeys)]bool

// soleVariant returns a union's only variant other than null, if it has just one.
func soleVariant(variants *document.Node) (only *document.Node, nullable bool) {
	for variant := range variants.Elements() {
		switch {
		case onlyNull(variant):
			nullable = true
		case only != nil:
			return nil, false
		default:
			only = variant
		}
	}
	return only, nullable
}

func onlyNull(schema *document.Node) bool {
	if enum := schema.Get("enum"); enum.Len() == 1 {
		return enum.Items[0].Kind == document.Null
	}
	declared := schema.Get("type")
	if declared.Len() == 1 {
		declared = &declared.Items[0]
	}
	return declared.Is(document.Null) || declared.Is(document.String) && declared.Text == "null" ||
		schema.Get("const").Is(document.Null) || schema.Len() == 1 && schema.Get("nullable").True()
}

// union returns the type of parts if one of them offers a choice, and nil otherwise. What the parts
// say beside the choice holds for each variant.
func (r *Reader) union(parts []part) *model.Type {
	for i := range parts {
		for union, key := range unionKeys {
			variants := parts[i].With(parts[i].keyword(key))
			if !variants.Is(document.Array) || variants.Len() == 0 || parts[i].chosen[union] || r.onlyConstrains(variants.Node, parts) {
				continue
			}
			parts = slices.Clone(parts)
			parts[i].chosen[union] = true
			if intOrString(parts) || r.includesVariant(parts, variants) {
				return r.build(parts)
			}
			return r.choice(variants, parts)
		}
	}
	return nil
}

// includesVariant reports whether a variant is among the parts, as when a subtype extends the base that lists it.
func (r *Reader) includesVariant(parts []part, variants document.At) bool {
	named := r.variants[variants.Node]
	if named == nil {
		named = map[*document.Node]bool{}
		for variant := range variants.Elements() {
			named[r.target(variants.With(variant))] = true
		}
		r.variants[variants.Node] = named
	}
	return slices.ContainsFunc(parts, func(p part) bool { return named[p.Node] })
}

func (r *Reader) choice(variants document.At, parts []part) *model.Type {
	var types []*model.Type
	for variant := range variants.Elements() {
		if r.charge(len(parts)); r.err != nil {
			return &model.Type{Kind: model.Unknown}
		}
		if onlyNull(variant) {
			types = append(types, &model.Type{Kind: model.Null})
			continue
		}
		c := r.gather(append([]part{{At: variants.With(variant)}}, parts...))
		t := r.convert(c)
		if t.Kind == model.Object {
			if t.Name = variant.Str("title"); len(c.links) > 0 {
				t.Name = nameOf(c.links[0])
			}
			t.Traits = slices.DeleteFunc(t.Traits, discriminates)
		} else if len(t.Enum) == 1 {
			t.Enum[0].Description = cmp.Or(t.Enum[0].Description, variant.Str("description"), variant.Str("title"))
		}
		types = append(types, t)
	}
	t := unite(types, nullable(parts))
	if t.Kind == model.Union {
		t.Traits = discriminator(parts)
	}
	return t
}

// onlyConstrains reports whether variants add conditions to a form that the parts have settled, such as
// which fields go together, rather than offering other forms.
func (r *Reader) onlyConstrains(variants *document.Node, parts []part) bool {
	hasFields := first(parts, "properties").Len() > 0
	for variant := range variants.Elements() {
		for member := range variant.Members() {
			switch member.Key {
			case "$ref", "allOf", "oneOf", "anyOf", "items", "enum", "const":
				if !hasFields || member.Key == "$ref" || member.Key == "allOf" {
					return false
				}
			case "type":
				if !hasFields || member.Text != "object" {
					return false
				}
			case "properties":
				if !r.declaresAll(parts, member) {
					return false
				}
			}
		}
	}
	return true
}

func (r *Reader) declaresAll(parts []part, properties *document.Node) bool {
	for property := range properties.Members() {
		if !slices.ContainsFunc(parts, func(p part) bool { return r.store.Member(p.keyword("properties"), property.Key) != nil }) {
			return false
		}
	}
	return true
}

// unite returns the simplest type that allows what any of the given types does. It may change them.
func unite(types []*model.Type, nullable bool) *model.Type {
	var variants []*model.Type
	type identity struct {
		kind model.TypeKind
		name string
	}
	plain := map[identity]*model.Type{}
	for _, t := range types {
		nullable = nullable || t.Nullable || t.Kind == model.Null
		members := t.Variants
		if t.Kind != model.Union && t.Kind != model.Null {
			members = []*model.Type{t}
		}
		for _, member := range members {
			member.Nullable = false
			id := identity{member.Kind, member.Name}
			simple := member.Kind != model.Object && member.Elem == nil
			if earlier := plain[id]; simple && earlier != nil && slices.Equal(earlier.Traits, member.Traits) {
				absorb(earlier, member)
				continue
			}
			plain[id] = member
			variants = append(variants, member)
		}
	}
	for _, variant := range variants {
		if len(types) > 1 && len(variant.Enum) > 1 {
			variant.Enum = distinctValues(variant.Enum)
		}
	}
	switch len(variants) {
	case 0:
		return &model.Type{Kind: model.Null}
	case 1:
		variants[0].Nullable = nullable && variants[0].Kind != model.Any
		return variants[0]
	}
	return &model.Type{Kind: model.Union, Nullable: nullable, Variants: variants}
}

// absorb widens a scalar by another of its kind. Beside a plain scalar, an enum only documents values.
func absorb(into, other *model.Type) {
	into.Open = into.Open || other.Open || (into.Enum == nil) != (other.Enum == nil)
	into.Enum = append(into.Enum, other.Enum...)
}
