package jsonschema

import (
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

var kindNames = map[string]model.TypeKind{
	"string": model.String, "file": model.String, "integer": model.Integer, "number": model.Number,
	"boolean": model.Boolean, "array": model.List, "object": model.Object, "null": model.Null,
}

// kindsOf returns the kinds of value that all parts allow, in a fixed order. Null is among them only if it is alone.
func kindsOf(parts []part) ([]model.TypeKind, error) {
	if intOrString(parts) {
		return []model.TypeKind{model.Integer, model.String}, nil
	}
	var kinds []model.TypeKind
	for i := range parts {
		declared, err := declaredKinds(parts[i].keyword("type"))
		if err != nil {
			return nil, err
		}
		// Where parts contradict each other, the nearest is what the author meant.
		if kinds == nil {
			kinds = declared
		} else if common := intersect(kinds, declared); len(common) > 0 {
			kinds = common
		}
	}
	if kinds == nil {
		kinds = impliedKinds(parts)
	}
	slices.Sort(kinds)
	if kinds = slices.Compact(kinds); len(kinds) > 1 {
		numbers := slices.Contains(kinds, model.Number)
		kinds = slices.DeleteFunc(kinds, func(k model.TypeKind) bool { return k == model.Null || k == model.Integer && numbers })
	}
	return kinds, nil
}

func intOrString(parts []part) bool {
	format := first(parts, "format")
	return first(parts, "x-kubernetes-int-or-string").True() || format.Node != nil && format.Text == "int-or-string"
}

func declaredKinds(declared *document.Node) ([]model.TypeKind, error) {
	if declared == nil {
		return nil, nil
	}
	names := declared.Items
	if declared.Kind != document.Array {
		names = []document.Node{*declared}
	}
	var kinds []model.TypeKind
	for i := range names {
		kind, ok := kindNames[strings.ToLower(names[i].Text)]
		// YAML reads an unquoted null as a value, not as the type's name.
		if names[i].Kind == document.Null {
			kind, ok = model.Null, true
		}
		if !ok {
			return nil, fmt.Errorf("unknown type %s; use string, integer, number, boolean, array, object or null", names[i].Canonical())
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

func intersect(a, b []model.TypeKind) []model.TypeKind {
	var common []model.TypeKind
	for _, x := range a {
		for _, y := range b {
			if x == y {
				common = append(common, x)
			} else if min(x, y) == model.Integer && max(x, y) == model.Number {
				common = append(common, model.Integer)
			}
		}
	}
	return common
}

// impliedKinds returns the kinds that a schema with no type speaks of.
func impliedKinds(parts []part) []model.TypeKind {
	for _, key := range []string{"properties", "additionalProperties", "patternProperties", "required"} {
		if member := first(parts, key); member.Node != nil && (key != "required" || member.Len() > 0) {
			return []model.TypeKind{model.Object}
		}
	}
	if first(parts, "items").Node != nil || first(parts, "prefixItems").Node != nil {
		return []model.TypeKind{model.List}
	}
	var kinds []model.TypeKind
	for _, value := range allowedValues(parts) {
		kinds = append(kinds, kindOfValue(value))
	}
	if kinds == nil {
		return []model.TypeKind{model.Any}
	}
	return kinds
}

func kindOfValue(value *document.Node) model.TypeKind {
	if value.Kind == document.Number && !strings.ContainsAny(value.Value(), ".e") {
		return model.Integer
	}
	return [...]model.TypeKind{
		document.Null: model.Null, document.Bool: model.Boolean, document.Number: model.Number,
		document.String: model.String, document.Array: model.List, document.Object: model.Object,
	}[value.Kind]
}

// nullable reports whether any part admits null. Strictly all must, but authors say it once.
func nullable(parts []part) bool {
	typed, listed := false, false
	for i := range parts {
		p := &parts[i]
		if p.nullable || p.Get("nullable").True() || p.Get("x-nullable").True() || listsNull(p.keyword("type"), "null") {
			return true
		}
		typed = typed || p.keyword("type") != nil
		listed = listed || listsNull(p.keyword("enum"), "")
	}
	return listed && !typed
}

// listsNull reports whether an array holds null or, if word is not empty, that word.
func listsNull(list *document.Node, word string) bool {
	for element := range list.Elements() {
		if element.Kind == document.Null || word != "" && element.Text == word {
			return true
		}
	}
	return false
}
