package jsonschema

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

func (r *Reader) registerSubtype(schema document.At) {
	for element := range schema.Get("allOf").Elements() {
		if base := r.target(schema.With(element)); base != nil {
			r.subtypes[base] = append(r.subtypes[base], schema)
		}
	}
}

// inherit returns all parts of a conjunction that is the owner's whole shape, and notes on the owner whose
// fields it thereby copies.
func (r *Reader) inherit(c conjunction) []part {
	r.owner.Traits = r.withBases(r.owner.Traits, c)
	return r.closure(c)
}

// withBases adds a trait for each named type whose fields a merge of c copies.
func (r *Reader) withBases(traits model.Traits, c conjunction) model.Traits {
	for _, base := range c.links {
		if trait := (model.Trait{Key: model.TraitExtends, Value: r.symbolOf(base).ID}); !slices.Contains(traits, trait) {
			traits = append(traits, trait)
		}
	}
	return traits
}

// withSubtypes widens a base type that has a discriminator to the union of it and all that extend it,
// since any of them may stand where the base is named.
func (r *Reader) withSubtypes(shape *model.Type, base document.At) *model.Type {
	if shape.Kind != model.Object || base.Get("discriminator") == nil || len(r.subtypes[base.Node]) == 0 {
		return shape
	}
	own := *shape
	own.Name, own.Nullable, own.Traits = r.owner.Name, false, nil
	union := &model.Type{Kind: model.Union, Nullable: shape.Nullable, Variants: []*model.Type{&own}}
	for _, trait := range shape.Traits {
		if discriminates(trait) {
			union.Traits = append(union.Traits, trait)
		} else {
			own.Traits = append(own.Traits, trait)
		}
	}
	seen := map[*document.Node]bool{base.Node: true}
	for queue := slices.Clone(r.subtypes[base.Node]); len(queue) > 0 && r.err == nil; queue = queue[1:] {
		if sub := queue[0].Node; !seen[sub] {
			seen[sub] = true
			r.charge(typeCost)
			union.Variants = append(union.Variants, &model.Type{Kind: model.Ref, Name: r.named[sub].ID})
			queue = append(queue, r.subtypes[sub]...)
		}
	}
	return union
}

// discriminator returns the traits that say how variants are told apart.
func discriminator(parts []part) model.Traits {
	declared := first(parts, "discriminator")
	if declared.Node == nil {
		return nil
	}
	traits := model.Traits{{Key: model.TraitDiscriminator, Value: cmp.Or(declared.Str("propertyName"), declared.Text)}}
	for entry := range declared.Get("mapping").Members() {
		if name := path.Base(entry.Text); name != entry.Key {
			traits = append(traits, model.Trait{Key: model.TraitDiscriminatorValue, Value: entry.Key + ": " + name})
		}
	}
	slices.SortFunc(traits[1:], func(a, b model.Trait) int { return strings.Compare(a.Value, b.Value) })
	return traits
}

func discriminates(trait model.Trait) bool {
	return trait.Key == model.TraitDiscriminator || trait.Key == model.TraitDiscriminatorValue
}
