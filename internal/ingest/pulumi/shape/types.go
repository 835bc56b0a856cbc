package shape

import (
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/model"
)

// The types that have no parts. Every use shares one value.
var (
	Unknown = &model.Type{Kind: model.Unknown}
	Any     = &model.Type{Kind: model.Any}
	String  = &model.Type{Kind: model.String}
	Integer = &model.Type{Kind: model.Integer}
	Number  = &model.Type{Kind: model.Number}
	Boolean = &model.Type{Kind: model.Boolean}
	Archive = Opaque("Archive")
	// Asset stands for an asset or an archive, since SDKs accept both wherever a schema says asset.
	Asset = Opaque("Asset")
)

// ResultField names the one output of a function that returns no object.
const ResultField = "result"

var (
	stringList = &model.Type{Kind: model.List, Elem: String}
	stringMap  = &model.Type{Kind: model.Map, Elem: String}
)

// Opaque returns a type that is defined outside the package's own types.
func Opaque(name string) *model.Type { return &model.Type{Kind: model.Opaque, Name: name} }

// Ref returns a reference to a named type.
func Ref(id string) *model.Type { return &model.Type{Kind: model.Ref, Name: id} }

// List returns the type of a list.
func List(elem *model.Type) *model.Type {
	if elem == String {
		return stringList
	}
	return &model.Type{Kind: model.List, Elem: elem}
}

// Map returns the type of a map with string keys.
func Map(elem *model.Type) *model.Type {
	if elem == String {
		return stringMap
	}
	return &model.Type{Kind: model.Map, Elem: elem}
}

// Union returns the type that allows any of the variants. They are flattened and sorted, because
// each generator has an order of its own.
func Union(variants ...*model.Type) *model.Type {
	flat := make([]*model.Type, 0, len(variants))
	for _, v := range variants {
		if v.Kind == model.Union {
			flat = append(flat, v.Variants...)
		} else {
			flat = append(flat, v)
		}
	}
	if slices.Contains(flat, Asset) {
		flat = slices.DeleteFunc(flat, func(v *model.Type) bool { return v == Archive })
	}
	slices.SortStableFunc(flat, compareTypes)
	flat = slices.CompactFunc(flat, (*model.Type).Equal)
	switch {
	case len(flat) == 0:
		return Any
	case len(flat) == 1, flat[0].Kind == model.Unknown, flat[0].Kind == model.Any:
		return flat[0]
	}
	return &model.Type{Kind: model.Union, Variants: flat}
}

func compareTypes(a, b *model.Type) int {
	switch {
	case a.Kind != b.Kind:
		return int(a.Kind) - int(b.Kind)
	case a.Elem != nil && b.Elem != nil:
		return compareTypes(a.Elem, b.Elem)
	case a.Kind == model.Union:
		return slices.CompareFunc(a.Variants, b.Variants, compareTypes)
	}
	return strings.Compare(a.Name, b.Name)
}

// Numeral spells a number one way, whether it was written 1, 1.0 or 1e+00.
func Numeral(text string) string {
	if !strings.ContainsAny(text, ".eE") {
		return text
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
