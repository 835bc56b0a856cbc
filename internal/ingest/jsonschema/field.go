package jsonschema

import (
	"cmp"
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// field returns the field that satisfies all schemas. A field with no name is a whole body.
func (r *Reader) field(name string, schemas []part) model.Field {
	if name != "" {
		r.path = append(r.path, name)
		defer func() { r.path = r.path[:len(r.path)-1] }()
	}
	c := r.gather(schemas)
	field := model.Field{Name: name, Type: r.convert(c), Pos: schemas[0].Pos(), Direction: model.Both}
	// Wording stays with the named type that has it, so that a change to it is reported once.
	field.Description, field.Deprecated = c.wording()
	if clientName := annotation(c.parts, "x-ms-client-name"); clientName != nil && clientName.Text != name {
		field.CodeName = clientName.Text
	}
	annotate(&field, r.closure(c))
	if example := annotation(c.parts, "example"); example != nil && example.Len() == 0 {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitExample, Value: example.Value()})
	} else if list := annotation(c.parts, "examples"); list.Is(document.Array) && list.Len() > 0 && list.Items[0].Len() == 0 {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitExample, Value: list.Items[0].Value()})
	}
	return field
}

// annotate sets what a field's schemas say of its use.
func annotate(field *model.Field, parts []part) {
	mutability := annotation(parts, "x-ms-mutability").Strings()
	may := func(action string) bool { return mutability == nil || slices.Contains(mutability, action) }
	switch {
	case annotation(parts, "readOnly").True() || !may("create") && !may("update"):
		field.Direction = model.Output
	case annotation(parts, "writeOnly").True() || !may("read"):
		field.Direction = model.Input
	}
	field.Traits = withDefault(field.Traits, parts)
	if annotation(parts, "x-ms-secret").True() {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitSecret})
	}
	if may("create") && !may("update") {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitReplaces})
	}
}

func withDefault(traits model.Traits, parts []part) model.Traits {
	if value := annotation(parts, "default"); value != nil && value.Kind != document.Null {
		return append(traits, model.Trait{Key: model.TraitDefault, Value: value.Value()})
	}
	return traits
}

// annotation returns the nearest part's member of the given name. Unlike a keyword, it counts beside any $ref.
func annotation(parts []part, key string) *document.Node {
	for i := range parts {
		if member := parts[i].Get(key); member != nil {
			return member
		}
	}
	return nil
}

// wording returns the description and the deprecation that are written in place.
func (c conjunction) wording() (description, deprecated string) {
	for i := range c.parts {
		description = cmp.Or(description, c.parts[i].Str("description"))
		if c.parts[i].Get("deprecated").True() {
			deprecated = model.NoMessage
		}
	}
	return description, deprecated
}
