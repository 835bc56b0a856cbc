package cloudformation

import (
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// marks says what each list of JSON pointers means for the properties in it.
var marks = []struct {
	list  string
	apply func(*model.Field)
}{
	{"writeOnlyProperties", func(f *model.Field) { f.Direction = model.Input }},
	{"readOnlyProperties", func(f *model.Field) { f.Direction = model.Output }},
	{"createOnlyProperties", withTrait(model.Trait{Key: model.TraitReplaces})},
	{"conditionalCreateOnlyProperties", withTrait(model.Trait{Key: model.TraitReplaces, Value: "in some cases"})},
	{"deprecatedProperties", func(f *model.Field) { f.Deprecated = model.NoMessage }},
}

func withTrait(trait model.Trait) func(*model.Field) {
	return func(f *model.Field) {
		if !f.Traits.Has(trait.Key) {
			f.Traits = append(slices.Clip(f.Traits), trait)
		}
	}
}

// marker applies marks to the fields of one resource and its types.
type marker struct {
	api *model.API
	// uses counts the references to each named type.
	uses   map[string]int
	copies int
	// visited holds the references that the current pointer has been through.
	visited map[visit]bool
}

// visit is a reference with the number of keys that were left on reaching it.
type visit struct {
	ref  *model.Type
	keys int
}

// markProperties applies the schema's lists to the resource. api holds that resource and its types, sorted.
func markProperties(api *model.API, resource *model.Symbol, schema document.At) {
	m := marker{api: api, uses: map[string]int{}}
	for _, symbol := range api.Symbols {
		m.count(symbol.Shape)
	}
	for _, mark := range marks {
		for pointer := range schema.Get(mark.list).Elements() {
			if path := document.Pointer(pointer.Text); len(path) > 1 && path[0] == "properties" {
				m.visited = map[visit]bool{}
				m.mark(resource.Shape, path[1:], mark.apply)
			}
		}
	}
}

func (m *marker) count(t *model.Type) {
	t.Walk(model.Both, func(inner *model.Type, _ model.Direction) {
		if inner.Kind == model.Ref {
			m.uses[inner.Name]++
		}
	})
}

// maxCopies is the most types that are copied for one resource, since types can name each other in a circle.
// Past it, a mark holds for all uses of a type.
const maxCopies = 1000

// mark applies a mark to the field at path below t. A pointer that leads nowhere marks nothing.
func (m *marker) mark(t *model.Type, path []string, apply func(*model.Field)) {
	switch t.Kind {
	case model.Ref:
		if at := (visit{t, len(path)}); !m.visited[at] {
			m.visited[at] = true
			m.mark(m.own(t), path, apply)
		}
	case model.List, model.Map:
		// Published schemas leave out the * that stands for an element.
		if path[0] == "*" {
			path = path[1:]
		}
		if len(path) > 0 {
			m.mark(t.Elem, path, apply)
		}
	case model.Union:
		for _, variant := range t.Variants {
			m.mark(variant, path, apply)
		}
	case model.Object:
		if field := model.FindField(t.Fields, path[0]); field != nil && len(path) == 1 {
			apply(field)
		} else if field != nil {
			m.mark(field.Type, path[1:], apply)
		}
	}
}

// own returns the shape behind a reference, for marking. A mark holds for one path, so where others use
// the type too, the reference becomes a copy of it.
func (m *marker) own(ref *model.Type) *model.Type {
	shape := m.api.Symbol(model.Key{Kind: model.KindType, ID: ref.Name}).Shape
	if m.uses[ref.Name] == 1 || m.copies == maxCopies {
		return shape
	}
	m.copies++
	nullable, origin := ref.Nullable, model.Trait{Key: model.TraitExtends, Value: ref.Name}
	*ref = *clone(shape)
	ref.Traits = append(slices.Clip(ref.Traits), origin)
	ref.Nullable = ref.Nullable || nullable
	m.count(ref)
	return ref
}

func clone(t *model.Type) *model.Type {
	if t == nil {
		return nil
	}
	c := *t
	c.Elem, c.Variants, c.Fields = clone(t.Elem), slices.Clone(t.Variants), slices.Clone(t.Fields)
	for i := range c.Variants {
		c.Variants[i] = clone(c.Variants[i])
	}
	for i := range c.Fields {
		c.Fields[i].Type = clone(c.Fields[i].Type)
	}
	return &c
}
