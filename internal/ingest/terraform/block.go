package terraform

import (
	"cmp"
	"strconv"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// object reads a block or a nested type: its attributes and its nested blocks alike are fields.
func (r *reader) object(block document.At) *model.Type {
	attributes, blocks := block.Get("attributes"), block.Get("block_types")
	fields := make([]model.Field, 0, attributes.Len()+blocks.Len())
	for attribute := range attributes.Members() {
		fields = append(fields, r.field(block.With(attribute), r.attribute))
	}
	for nested := range blocks.Members() {
		fields = append(fields, r.field(block.With(nested), r.nestedBlock))
	}
	return objectOf(fields)
}

func objectOf(fields []model.Field) *model.Type {
	// Terraform writes names in order, so this is mostly one pass.
	model.SortFields(fields)
	return &model.Type{Kind: model.Object, Fields: fields}
}

func (r *reader) field(at document.At, read func(document.At) model.Field) model.Field {
	r.path = append(r.path, at.Key)
	field := read(at)
	r.path = r.path[:len(r.path)-1]
	field.Name, field.Pos = at.Key, at.Pos()
	return field
}

func (r *reader) attribute(at document.At) model.Field {
	field := model.Field{
		Description: at.Str("description"), Deprecated: deprecation(at.Node), Direction: model.Both, Required: at.Get("required").True(),
	}
	switch computed := at.Get("computed").True(); {
	case computed && at.Get("optional").True():
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitComputed})
	case computed:
		field.Direction = model.Output
	case at.Get("write_only").True():
		field.Direction = model.Input
	}
	if at.Get("sensitive").True() {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitSecret})
	}
	if nested := at.Child("nested_type"); nested.Is(document.Object) {
		field.Type = r.nest(nested, r.object(nested), 0)
	} else {
		field.Type = r.typeOf(at, "type")
	}
	return field
}

func (r *reader) nestedBlock(at document.At) model.Field {
	block := at.Child("block")
	// That a block must be given at least once is what Required says.
	return model.Field{
		Description: block.Str("description"), Deprecated: deprecation(block.Node),
		Type: r.nest(at, r.object(block), 1), Direction: model.Both, Required: count(at, "min_items") > 0,
	}
}

var collections = map[string]model.TypeKind{"list": model.List, "set": model.Set, "map": model.Map}

// nest wraps an object as its nesting mode says. A minimum up to implied is left out.
func (r *reader) nest(at document.At, object *model.Type, implied int) *model.Type {
	mode := at.Str("nesting_mode")
	if mode == "single" || mode == "group" {
		return object
	}
	kind, ok := collections[mode]
	if !ok {
		return r.unknown(at, "unknown nesting_mode "+strconv.Quote(mode))
	}
	t := &model.Type{Kind: kind, Elem: object}
	if most := count(at, "max_items"); most > 0 {
		t.Traits = append(t.Traits, model.Trait{Key: model.TraitMaxItems, Value: strconv.Itoa(most)})
	}
	if least := count(at, "min_items"); least > implied {
		t.Traits = append(t.Traits, model.Trait{Key: model.TraitMinItems, Value: strconv.Itoa(least)})
	}
	return t
}

// count returns a bound on items, where 0 is none.
func count(at document.At, key string) int {
	n, err := strconv.Atoi(cmp.Or(at.Str(key), "0"))
	if err != nil {
		return 0
	}
	return n
}
