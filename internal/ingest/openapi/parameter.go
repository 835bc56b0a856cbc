package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// parameterList reads the parameters of holders: the operation, then its path item, whose parameters it may override.
func (o *operation) parameterList(holders []document.At) {
	seen := map[[2]string]bool{}
	var bodies, form []document.At
	for _, holder := range holders {
		list := holder.Child("parameters")
		if list.Node != nil && !list.Is(document.Array) && !list.Is(document.Null) {
			o.gap(list, errors.New("parameters must be a list"))
		}
		for written := range list.Elements() {
			at, err := o.follow(list.With(written))
			if err != nil {
				o.gap(list.With(written), err)
				continue
			}
			key := [2]string{at.Str("in"), at.Str("name")}
			if key[0] == model.InHeader {
				key[1] = strings.ToLower(key[1])
			}
			switch {
			case seen[key]:
			case o.swagger && at.Str("in") == "body":
				bodies = append(bodies, list.With(written))
			case o.swagger && at.Str("in") == "formData":
				form = append(form, at)
			default:
				o.parameter(at, written, "")
			}
			seen[key] = true
		}
	}
	o.bodyParameters(bodies)
	o.formParameters(form)
}

// schemaOf returns a parameter's schema. Swagger writes its keywords in the parameter itself.
func schemaOf(parameter document.At) document.At {
	return parameter.With(cmp.Or(parameter.Get("schema"), parameter.Node))
}

// parameter adds a request's parameter or, if status is not empty, a response's header. Written is the
// place of use, which may only refer to at.
func (o *operation) parameter(at document.At, written *document.Node, status string) {
	var defaults []document.Node
	if status != "" {
		defaults = []document.Node{text("name", written.Key), text("in", model.InHeader)}
	}
	field, known := o.parameters[at.Node]
	if !known {
		var err error
		gaps := len(o.api.Gaps)
		if field, err = o.readParameter(at, defaults); err != nil {
			o.gap(at, err)
			return
		}
		// Each operation must have its own gaps.
		if len(o.api.Gaps) == gaps {
			o.parameters[at.Node] = field
		}
	}
	field.Description = cmp.Or(written.Str("description"), field.Description)
	if status == "" {
		o.put(field, *field.Place, o.request)
		return
	}
	field.Name = written.Key
	o.put(field, model.Place{In: model.InHeader, Status: status}, o.response)
}

func (o *operation) readParameter(at document.At, defaults []document.Node) (model.Field, error) {
	parameter, err := o.decodeParameter(at.Node, defaults...)
	if err != nil {
		return model.Field{}, err
	}
	if parameter.Name == "" {
		return model.Field{}, errors.New("a parameter has no name")
	}
	method, err := parameter.SerializationMethod()
	if err != nil {
		return model.Field{}, fmt.Errorf("parameter %s is in %q; use path, query, header or cookie", parameter.Name, parameter.In)
	}
	schema, style := schemaOf(at), ""
	for media := range at.Get("content").Members() {
		schema, style = schemaOf(at.With(media)), media.Key
	}
	field := o.schemas.Field(o.symbol, parameter.Name, schema)
	field.Place, field.Pos = &model.Place{In: parameter.In}, at.Pos()
	field.Required = parameter.Required || parameter.In == model.InPath
	field.Description = cmp.Or(at.Str("description"), field.Description)
	if parameter.Deprecated {
		field.Deprecated = model.NoMessage
	}
	if style = cmp.Or(style, o.styleOf(parameter.In, method, schema)); style != "" {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitStyle, Value: style})
	}
	if example := at.Get("example"); example != nil && !field.Traits.Has(model.TraitExample) {
		field.Traits = append(field.Traits, model.Trait{Key: model.TraitExample, Value: example.Value()})
	}
	return field, nil
}

// styleOf says how a parameter is serialised, or nothing if that is the default for its place.
func (o *operation) styleOf(in string, method *openapi3.SerializationMethod, schema document.At) string {
	// The place has been checked already.
	usual, _ := (&openapi3.Parameter{In: in}).SerializationMethod()
	// A schema that does not resolve has its gap.
	schema, _ = o.follow(schema)
	scalar := slices.Contains([]string{"string", "integer", "number", "boolean"}, schema.Str("type"))
	switch {
	case *method == *usual || scalar && method.Style == usual.Style:
		return ""
	case scalar:
		return method.Style
	case method.Explode:
		return method.Style + ", exploded"
	}
	return method.Style + ", not exploded"
}
