package jsonschema

import (
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

func (r *Reader) list(parts []part) *model.Type {
	var every, positional []part
	for _, p := range parts {
		for _, key := range []string{"prefixItems", "items"} {
			items := p.keyword(key)
			for item := range items.Elements() {
				positional = append(positional, part{At: p.With(item)})
			}
			if items.Is(document.Object) {
				every = append(every, part{At: p.With(items)})
			}
		}
	}
	return &model.Type{Kind: model.List, Elem: r.either(every, positional), Traits: r.tupleTraits(positional, parts)}
}

// tupleTraits says what a list's element type cannot: the order of a tuple's items, and that none may follow.
func (r *Reader) tupleTraits(positions, parts []part) model.Traits {
	var traits model.Traits
	names := make([]string, len(positions))
	for i, position := range positions {
		// An unknown type has its gap from reading the item.
		if kinds, _ := kindsOf(r.closure(r.gather([]part{position}))); len(kinds) == 1 {
			names[i] = kinds[0].String()
		} else {
			names[i] = model.Any.String()
		}
	}
	if len(slices.Compact(slices.Clone(names))) > 1 {
		traits = append(traits, model.Trait{Key: model.TraitValidation, Value: "items in the order " + strings.Join(names, ", ")})
	}
	for _, key := range []string{"items", "additionalItems", "unevaluatedItems"} {
		if rest := first(parts, key); rest.Is(document.Bool) && !rest.True() && (key == "items" || len(positions) > 0) {
			return append(traits, model.Trait{Key: model.TraitMaxItems, Value: strconv.Itoa(len(positions))})
		}
	}
	return traits
}
