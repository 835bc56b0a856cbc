package terraform

import (
	"cmp"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// function reads a signature. Arguments go by position, so that is their name, and a rename is wording.
func (r *reader) function(signature document.At) {
	symbol := r.owner
	symbol.Description = cmp.Or(signature.Str("description"), signature.Str("summary"))
	symbol.Deprecated = deprecation(signature.Node)
	if summary := signature.Str("summary"); summary != "" && summary != symbol.Description {
		symbol.Traits = model.Traits{{Key: model.TraitSummary, Value: summary}}
	}
	var fields []model.Field
	for parameter := range signature.Get("parameters").Elements() {
		field := r.parameter("argument "+strconv.Itoa(len(fields)+1), signature.With(parameter))
		field.Required = true
		fields = append(fields, field)
	}
	if rest := signature.Child("variadic_parameter"); rest.Is(document.Object) {
		field := r.parameter("further arguments", rest)
		field.Type = &model.Type{Kind: model.List, Elem: field.Type}
		fields = append(fields, field)
	}
	fields = append(fields, model.Field{
		Name: "result", Type: r.typeOf(signature, "return_type"), Pos: signature.Pos(), Direction: model.Output, Required: true,
	})
	model.SortFields(fields)
	symbol.Shape = &model.Type{Kind: model.Object, Fields: fields}
}

func (r *reader) parameter(name string, at document.At) model.Field {
	t := *r.typeOf(at, "type")
	t.Nullable = at.Get("is_nullable").True()
	description := strings.TrimSuffix("`"+at.Str("name")+"`: "+at.Str("description"), ": ")
	return model.Field{Name: name, Description: description, Type: &t, Pos: at.Pos(), Direction: model.Input}
}
