package jsonschema

import (
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// remarks are the keywords that allow and forbid nothing.
var remarks = []string{"description", "title", "$comment", "example", "examples", "relationshipRef"}

// condition keeps a keyword that has no trait as text, which is equal where only order or wording differs.
func condition(keyword *document.Node) model.Trait {
	essence := essenceOf(*keyword)
	return model.Trait{Key: model.TraitValidation, Value: keyword.Key + " " + essence.Canonical()}
}

// unionCondition returns the trait for a union that only constrains. An anyOf of required fields has one that can be ordered.
func unionCondition(union *document.Node) model.Trait {
	var alternatives []string
	for _, variant := range essenceOf(*union).Items {
		names := variant.Get("required").Strings()
		if union.Key != "anyOf" || variant.Len() != 1 || names == nil {
			return condition(union)
		}
		alternatives = append(alternatives, strings.Join(names, " + "))
	}
	return model.Trait{Key: model.TraitNeedsAny, Value: strings.Join(alternatives, " or ")}
}

// vacuous reports whether a union's variants hold nothing but remarks.
func vacuous(variants *document.Node) bool {
	return !slices.ContainsFunc(essenceOf(*variants).Items, func(variant document.Node) bool { return variant.Len() > 0 })
}

// essenceOf returns a copy of a schema without its remarks, and with its lists sorted.
func essenceOf(node document.Node) document.Node {
	items := node.Items
	node.Items = nil
	for _, item := range items {
		if node.Key == "properties" || !slices.Contains(remarks, item.Key) {
			node.Items = append(node.Items, essenceOf(item))
		}
	}
	if node.Kind == document.Array && node.Key != "prefixItems" {
		slices.SortFunc(node.Items, func(a, b document.Node) int { return strings.Compare(a.Value(), b.Value()) })
	}
	return node
}
