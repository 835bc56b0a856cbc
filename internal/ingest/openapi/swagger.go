package openapi

import (
	"cmp"
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

const (
	mediaForm      = "application/x-www-form-urlencoded"
	mediaMultipart = "multipart/form-data"
)

// mediaTypes returns the media types that a Swagger operation consumes or produces.
func (o *operation) mediaTypes(key string) []string {
	if types := cmp.Or(o.at.Get(key), o.root.Get(key)).Strings(); types != nil {
		return slices.Compact(slices.Sorted(slices.Values(types)))
	}
	return []string{mediaJSON}
}

// bodyParameters reads Swagger's body parameter. Several are forbidden but occur, and become the body's fields.
func (o *operation) bodyParameters(written []document.At) {
	if len(written) == 1 {
		o.requestBody(written[0])
	} else if len(written) > 1 {
		o.warn(written[1], "%s has several body parameters, which Swagger forbids; they are read as the fields of one body", o.symbol.ID)
		o.joinBody(written, o.mediaTypes("consumes"))
	}
}

// formParameters joins Swagger's form parameters into the body that OpenAPI 3 would declare.
func (o *operation) formParameters(parameters []document.At) {
	if parameters == nil {
		return
	}
	types := slices.DeleteFunc(o.mediaTypes("consumes"), func(media string) bool { return media != mediaForm && media != mediaMultipart })
	if len(types) == 0 {
		types = []string{mediaForm}
		if slices.ContainsFunc(parameters, func(at document.At) bool { return at.Str("type") == "file" }) {
			types = []string{mediaMultipart}
		}
	}
	o.joinBody(parameters, types)
}

// joinBody adds a body that has a field for each parameter.
func (o *operation) joinBody(parameters []document.At, mediaTypes []string) {
	object, m := &model.Type{Kind: model.Object}, message{direction: o.request}
	for _, written := range parameters {
		// The parameter was followed once already, to learn its place.
		at, _ := o.follow(written)
		field := o.schemas.Field(o.symbol, at.Str("name"), schemaOf(at))
		field.Required = at.Get("required").True()
		m.required = m.required || field.Required
		object.Fields = append(object.Fields, field)
	}
	model.SortFields(object.Fields)
	for _, media := range mediaTypes {
		o.putBody(m, model.Field{Type: object, Pos: parameters[0].Pos()}, media)
	}
}
