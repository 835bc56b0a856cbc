package openapi

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

const mediaJSON = "application/json"

// message is a request or response that may have a body.
type message struct {
	// written is the place of use, which may only refer to at.
	written, at document.At
	status      string
	required    bool
	direction   model.Direction
}

func (o *operation) requestBody(written document.At) {
	at, err := o.follow(written)
	var body *openapi3.RequestBody
	if err == nil {
		body, err = o.decodeBody(at.Node, o.mediaTypes("consumes"))
	}
	if err != nil {
		o.gap(written, err)
		return
	}
	o.sent = o.bodies(message{written: written, at: at, required: body.Required, direction: o.request}, body.Content)
}

func (o *operation) responses() {
	table := o.at.Child("responses")
	if table.Node != nil && !table.Is(document.Object) {
		o.gap(table, errors.New("responses must be an object"))
	}
	for written := range table.Members() {
		if !strings.HasPrefix(written.Key, "x-") {
			o.readResponse(table.With(written))
		}
	}
}

func (o *operation) readResponse(written document.At) {
	at, err := o.follow(written)
	var response *openapi3.Response
	if err == nil {
		response, err = o.decodeResponse(at.Node, o.mediaTypes("produces"))
	}
	if err != nil {
		o.gap(written, err)
		return
	}
	m := message{written: written, at: at, status: strings.Replace(written.Key, "xx", "XX", 1), required: true, direction: o.response}
	if len(response.Content) == 0 {
		o.putBody(m, model.Field{Type: &model.Type{Kind: model.Null}, Pos: written.Pos()}, "")
	}
	if schema := o.bodies(m, response.Content); o.returned.Node == nil && strings.HasPrefix(m.status, "2") {
		o.returned = schema
	}
	for use := range at.Get("headers").Members() {
		if header, err := o.follow(at.With(use)); err != nil {
			o.gap(at.With(use), err)
		} else {
			o.parameter(header, use, m.status)
		}
	}
}

// bodies adds a field for each media type of a message, and returns the first one's schema.
func (o *operation) bodies(m message, content openapi3.Content) (first document.At) {
	for _, media := range slices.Sorted(maps.Keys(content)) {
		holder, schema := m.at, schemaOf(m.at)
		if !o.swagger {
			holder = m.at.With(o.store.Member(m.at.Get("content"), media))
			schema = holder.Child("schema")
		}
		field := model.Field{Type: &model.Type{Kind: model.Any}, Pos: holder.Pos()}
		switch {
		case schema.Node == nil:
		case m.at != m.written && hasStructure(schema.Node):
			// Many operations share this schema, so a change in it should be reported once.
			field.Type = o.schemas.Shared(m.at.Key, schema)
		default:
			field = o.schemas.Field(o.symbol, "", schema)
		}
		if first.Node == nil {
			first = schema
		}
		field.Traits = append(field.Traits, encodings(holder.Get("encoding"))...)
		o.putBody(m, field, media)
		o.examples(m, holder, media)
	}
	return first
}

// encodings says how the fields of a form are written, where that departs from the default.
func encodings(table *document.Node) model.Traits {
	var traits model.Traits
	for field := range table.Members() {
		how := strings.FieldsFunc(strings.ToLower(field.Str("contentType")), func(r rune) bool { return r == ',' || r == ' ' })
		style := cmp.Or(field.Str("style"), openapi3.SerializationForm)
		if style != openapi3.SerializationForm {
			how = append(how, style)
		}
		if explode := field.Get("explode"); explode != nil && explode.True() != (style == openapi3.SerializationForm) {
			how = append(how, "explode "+explode.Text)
		}
		for header := range field.Get("headers").Members() {
			how = append(how, "header "+strings.ToLower(header.Key))
		}
		if slices.Sort(how); len(how) > 0 {
			traits = append(traits, model.Trait{Key: model.TraitEncoding, Value: field.Key + ": " + strings.Join(how, ", ")})
		}
	}
	return sortedTraits(traits)
}

// hasStructure reports whether a schema writes out fields or variants, rather than naming them.
func hasStructure(schema *document.Node) bool {
	return schema != nil && (cmp.Or(schema.Get("properties"), schema.Get("allOf"), schema.Get("oneOf"), schema.Get("anyOf")) != nil ||
		hasStructure(schema.Get("items")))
}

func (o *operation) putBody(m message, field model.Field, media string) {
	field.Description = cmp.Or(m.written.Str("description"), m.at.Str("description"), field.Description)
	field.Required = m.required
	// Neither case nor spacing counts in a media type.
	media = strings.ReplaceAll(strings.ToLower(media), "; ", ";")
	o.put(field, model.Place{In: model.InBody, Status: m.status, Media: media}, m.direction)
}
