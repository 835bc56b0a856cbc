package model

import "strings"

var typeWords = [...]string{
	Unknown: "unknown", Any: "any", String: "string", Integer: "integer", Number: "number", Boolean: "boolean",
	Null: "null", List: "list", Set: "set", Map: "map", Object: "object", Union: "union", Ref: "reference",
	Opaque: "opaque",
}

func (k TypeKind) String() string { return typeWords[k] }

// String spells the type for a reader, with short names: "list of Tail", "integer or string".
func (t *Type) String() string {
	var text string
	switch t.Kind {
	case List, Set, Map:
		elem := t.Elem.String()
		if t.Elem.Kind == Union || t.Elem.Nullable {
			elem = "(" + elem + ")"
		}
		text = t.Kind.String() + " of " + elem
	case Union:
		names := make([]string, len(t.Variants))
		for i, variant := range t.Variants {
			names[i] = variant.String()
		}
		text = strings.Join(names, " or ")
	case Ref, Opaque:
		text = ShortName(t.Name)
	default:
		text = t.Kind.String()
	}
	if t.Nullable {
		text += " or null"
	}
	return text
}

// ShortName returns what follows the last colon or slash of a type's ID.
func ShortName(id string) string {
	if name := id[strings.LastIndexAny(id, ":/")+1:]; name != "" {
		return name
	}
	return id
}
