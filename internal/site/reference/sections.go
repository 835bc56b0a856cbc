package reference

import (
	"slices"

	"deltadoc/internal/model"
)

// section is a headed list of a symbol's own fields.
type section struct {
	id, heading string
	// in is the start of [model.Change.In] for the section's fields.
	in string
	// direction is the way in which the section's fields travel, so far as its heading says.
	direction model.Direction
	fields    []*model.Field
	// returned has the names that the outputs list, for the section of inputs.
	returned map[string]bool
}

// sectionsOf sorts a symbol's fields into sections. An empty one is left out.
func sectionsOf(format model.Format, symbol *model.Symbol) []section {
	fields := pointers(symbol.Shape.Fields)
	switch {
	case slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Place != nil }):
		return messageSections(fields)
	case symbol.Kind == model.KindType || symbol.Kind == model.KindConfig || format == model.Kubernetes:
		return []section{{id: "fields", heading: "Fields", direction: model.Both, fields: fields}}
	}
	if len(fields) > 0 && !slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Direction != model.Both }) {
		return []section{{id: "inputs", heading: "Inputs and outputs", direction: model.Both, fields: fields}}
	}
	inputs := section{id: "inputs", heading: "Inputs", direction: model.Input, returned: map[string]bool{}}
	outputs := section{id: "outputs", heading: "Outputs", direction: model.Output}
	for _, f := range fields {
		if f.Direction == model.Output {
			outputs.fields, inputs.returned[f.Name] = append(outputs.fields, f), true
		} else {
			inputs.fields = append(inputs.fields, f)
		}
	}
	return slices.DeleteFunc([]section{inputs, outputs}, func(s section) bool { return len(s.fields) == 0 })
}

// requestSections is in the order of an HTTP message.
var requestSections = []section{
	{id: model.InPath, heading: "Path parameters", in: model.InPath},
	{id: model.InQuery, heading: "Query parameters", in: model.InQuery},
	{id: model.InHeader, heading: "Request headers", in: model.InHeader},
	{id: model.InCookie, heading: "Cookies", in: model.InCookie},
	{id: "request", heading: "Request body", in: "request"},
}

// messageSections sorts an operation's fields, which come in order of status, by their place.
func messageSections(fields []*model.Field) []section {
	sections := slices.Clone(requestSections)
	for _, f := range fields {
		at := len(requestSections) - 1
		if f.Place != nil && f.Place.Status != "" {
			if id := "response-" + string(appendAnchor(nil, f.Place.Status)); sections[len(sections)-1].id != id {
				sections = append(sections, section{id: id, heading: "Response " + f.Place.Status, in: "response " + f.Place.Status})
			}
			at = len(sections) - 1
		} else if f.Place != nil && f.Place.In != model.InBody {
			at = max(0, slices.IndexFunc(requestSections, func(s section) bool { return s.id == f.Place.In }))
		}
		sections[at].fields = append(sections[at].fields, f)
		sections[at].direction |= f.Direction
	}
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.fields) == 0 })
}
