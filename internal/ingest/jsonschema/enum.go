package jsonschema

import (
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// allowedValues returns the values that every part's enum or const allows, or nil if none has either.
func allowedValues(parts []part) []*document.Node {
	var allowed []*document.Node
	for i := range parts {
		listed := slices.Collect(parts[i].keyword("enum").Elements())
		if constant := parts[i].keyword("const"); constant != nil {
			listed = []*document.Node{constant}
		}
		if allowed == nil {
			allowed = listed
		} else if common := commonValues(allowed, listed); len(common) > 0 {
			allowed = common
		}
	}
	return allowed
}

func commonValues(a, b []*document.Node) []*document.Node {
	inB := make(map[string]bool, len(b))
	for _, value := range b {
		inB[value.Value()] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(value *document.Node) bool { return !inB[value.Value()] })
}

// enumOf returns a scalar's values, and whether they only document.
func enumOf(parts []part) (values []model.EnumValue, open bool) {
	allowed, azure := allowedValues(parts), first(parts, "x-ms-enum")
	open = azure.Get("modelAsString").True()
	if allowed == nil {
		allowed, open = slices.Collect(first(parts, "x-extensible-enum").Elements()), true
	}
	if allowed == nil {
		return nil, false
	}
	details := map[string]*document.Node{}
	for detail := range azure.Get("values").Elements() {
		if value := detail.Get("value"); value != nil {
			details[value.Value()] = detail
		}
	}
	for _, value := range allowed {
		if value.Kind != document.Null {
			text := value.Value()
			values = append(values, model.EnumValue{Value: text, Name: details[text].Str("name"), Description: details[text].Str("description")})
		}
	}
	return distinctValues(values), open && values != nil
}

func distinctValues(values []model.EnumValue) []model.EnumValue {
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(values, func(value model.EnumValue) bool {
		repeated := seen[value.Value]
		seen[value.Value] = true
		return repeated
	})
}
