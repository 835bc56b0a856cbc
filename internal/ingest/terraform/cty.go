package terraform

import (
	"slices"
	"strconv"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// primitives are shared by all fields, since a provider has tens of thousands of them.
var primitives = map[string]*model.Type{
	"string": {Kind: model.String}, "number": {Kind: model.Number}, "bool": {Kind: model.Boolean}, "dynamic": {Kind: model.Any},
}

// typeOf reads the type in the given member.
func (r *reader) typeOf(at document.At, key string) *model.Type {
	if at.Get(key) == nil {
		return r.unknown(at, key+" is missing")
	}
	return r.cty(at.Child(key))
}

// cty reads a type as go-cty spells it in JSON: "string", ["list", T], ["object", {name: T}, [optional names]], ["tuple", [T]].
func (r *reader) cty(at document.At) *model.Type {
	if primitive := primitives[at.Text]; primitive != nil {
		return primitive
	}
	if at.Is(document.Array) && at.Len() >= 2 {
		form, argument := at.Items[0].Text, at.With(&at.Items[1])
		if kind, ok := collections[form]; ok {
			return &model.Type{Kind: kind, Elem: r.cty(argument)}
		}
		if form == "object" && argument.Is(document.Object) {
			return r.ctyObject(argument, at.Items[at.Len()-1].Strings())
		}
		if form == "tuple" && argument.Is(document.Array) {
			return r.ctyTuple(argument)
		}
	}
	return r.unknown(at, "unknown type "+at.Canonical())
}

func (r *reader) ctyObject(attributes document.At, optional []string) *model.Type {
	fields := make([]model.Field, 0, attributes.Len())
	for attribute := range attributes.Members() {
		fields = append(fields, r.field(attributes.With(attribute), func(at document.At) model.Field {
			// Providers built on the older SDK list no optional attributes, yet take objects that lack some.
			return model.Field{Type: r.cty(at), Direction: model.Both, Required: optional != nil && !slices.Contains(optional, at.Key)}
		}))
	}
	return objectOf(fields)
}

// ctyTuple reads a tuple as an object whose fields are named by index.
func (r *reader) ctyTuple(elements document.At) *model.Type {
	var fields []model.Field
	for element := range elements.Elements() {
		at := elements.With(element)
		fields = append(fields, model.Field{Name: strconv.Itoa(len(fields)), Type: r.cty(at), Pos: at.Pos(), Direction: model.Both, Required: true})
	}
	return objectOf(fields)
}
