package openapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"deltadoc/internal/ingest/document"
)

// decode has kin-openapi decode the frame of a parameter, header, body or response. The given members
// stand in for those that the object lacks.
func decode(object *document.Node, into json.Unmarshaler, defaults ...document.Node) error {
	if content := object.Get("content"); content != nil && content.Kind != document.Object && content.Kind != document.Null {
		return errors.New("content must be an object of media types")
	}
	frame := frameOf(object)
	for _, member := range defaults {
		if frame.Get(member.Key) == nil {
			frame.Items = append(frame.Items, member)
		}
	}
	return into.UnmarshalJSON([]byte(frame.Canonical()))
}

// frameOf returns an object without its prose, examples and extensions, and with its schemas empty.
func frameOf(object *document.Node) document.Node {
	frame := document.Node{Kind: document.Object}
	for member := range object.Members() {
		switch member.Key {
		case "name", "in", "style", "collectionFormat", "type":
			frame.Items = append(frame.Items, text(member.Key, member.Text))
		case "required", "explode", "deprecated":
			frame.Items = append(frame.Items, document.Node{Key: member.Key, Kind: document.Bool, Text: strconv.FormatBool(member.True())})
		case "schema":
			frame.Items = append(frame.Items, document.Node{Key: member.Key, Kind: document.Object})
		case "content":
			content := document.Node{Key: member.Key, Kind: document.Object}
			for media := range member.Members() {
				content.Items = append(content.Items, document.Node{Key: media.Key, Kind: media.Kind, Text: media.Text})
			}
			frame.Items = append(frame.Items, content)
		}
	}
	return frame
}

func text(key, value string) document.Node {
	return document.Node{Key: key, Kind: document.String, Text: value}
}

// decodeParameter returns a parameter or header in the terms of OpenAPI 3.
func (s *spec) decodeParameter(object *document.Node, defaults ...document.Node) (*openapi3.Parameter, error) {
	parameter := new(openapi3.Parameter)
	if !s.swagger {
		return parameter, decode(object, parameter, defaults...)
	}
	var old openapi2.Parameter
	if err := decode(object, &old, append(defaults, text("collectionFormat", "csv"))...); err != nil {
		return nil, err
	}
	converted, _, _, err := openapi2conv.ToV3Parameter(nil, &old, nil)
	if converted == nil {
		return nil, cmp.Or(err, errors.New("a header cannot be in the body"))
	}
	if parameter = converted.Value; parameter.Style == "" && old.CollectionFormat != "csv" {
		// OpenAPI 3 has no word for it.
		parameter.Style = old.CollectionFormat
	}
	return parameter, nil
}

// decodeBody returns a request body, or Swagger's body parameter, in the terms of OpenAPI 3.
func (s *spec) decodeBody(object *document.Node, consumes []string) (*openapi3.RequestBody, error) {
	if !s.swagger {
		body := new(openapi3.RequestBody)
		return body, decode(object, body)
	}
	var old openapi2.Parameter
	if err := decode(object, &old); err != nil {
		return nil, err
	}
	_, converted, _, err := openapi2conv.ToV3Parameter(nil, &old, consumes)
	if converted == nil {
		return nil, cmp.Or(err, errors.New("Swagger 2 has a body parameter, not requestBody"))
	}
	return converted.Value, nil
}

// decodeResponse returns a response in the terms of OpenAPI 3.
func (s *spec) decodeResponse(object *document.Node, produces []string) (*openapi3.Response, error) {
	if !s.swagger {
		response := new(openapi3.Response)
		return response, decode(object, response)
	}
	var old openapi2.Response
	if err := decode(object, &old); err != nil {
		return nil, err
	}
	converted, err := openapi2conv.ToV3Response(&old, produces)
	if err != nil {
		return nil, err
	}
	return converted.Value, nil
}

// decodeScheme returns a security scheme in the terms of OpenAPI 3.
func (s *spec) decodeScheme(object *document.Node) (*openapi3.SecurityScheme, error) {
	if !s.swagger {
		scheme := new(openapi3.SecurityScheme)
		return scheme, scheme.UnmarshalJSON([]byte(object.Canonical()))
	}
	var old openapi2.SecurityScheme
	if err := old.UnmarshalJSON([]byte(object.Canonical())); err != nil {
		return nil, err
	}
	converted, err := openapi2conv.ToV3SecurityScheme(&old)
	if err != nil {
		return nil, err
	}
	return converted.Value, nil
}
