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

// frames holds what kin-openapi has decoded, by its JSON. Thousands of objects have a few dozen frames.
type frames map[string]any

// decodable is a pointer to one of kin-openapi's objects.
type decodable[T any] interface {
	*T
	json.Unmarshaler
}

// decode has kin-openapi decode the frame of a parameter, header, body or response. The given members
// stand in for those that the object lacks. The result is shared, and must not be changed.
func decode[T any, P decodable[T]](known frames, object *document.Node, defaults ...document.Node) (P, error) {
	if content := object.Get("content"); content != nil && content.Kind != document.Object && content.Kind != document.Null {
		return nil, errors.New("content must be an object of media types")
	}
	frame := frameOf(object)
	for _, member := range defaults {
		if frame.Get(member.Key) == nil {
			frame.Items = append(frame.Items, member)
		}
	}
	data := frame.Canonical()
	if decoded, ok := known[data].(P); ok {
		return decoded, nil
	}
	decoded := P(new(T))
	if err := decoded.UnmarshalJSON([]byte(data)); err != nil {
		return nil, err
	}
	known[data] = decoded
	return decoded, nil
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
	if !s.swagger {
		return decode[openapi3.Parameter](s.frames, object, defaults...)
	}
	old, err := decode[openapi2.Parameter](s.frames, object, append(defaults, text("collectionFormat", "csv"))...)
	if err != nil {
		return nil, err
	}
	converted, _, _, err := openapi2conv.ToV3Parameter(nil, old, nil)
	if converted == nil {
		return nil, cmp.Or(err, errors.New("a header cannot be in the body"))
	}
	parameter := converted.Value
	if parameter.Style == "" && old.CollectionFormat != "csv" {
		// OpenAPI 3 has no word for it.
		parameter.Style = old.CollectionFormat
	}
	return parameter, nil
}

// decodeBody returns a request body, or Swagger's body parameter, in the terms of OpenAPI 3.
func (s *spec) decodeBody(object *document.Node, consumes []string) (*openapi3.RequestBody, error) {
	if !s.swagger {
		return decode[openapi3.RequestBody](s.frames, object)
	}
	old, err := decode[openapi2.Parameter](s.frames, object, document.Node{Key: "schema", Kind: document.Object})
	if err != nil {
		return nil, err
	}
	_, converted, _, err := openapi2conv.ToV3Parameter(nil, old, consumes)
	if converted == nil {
		return nil, cmp.Or(err, errors.New("requestBody is not part of Swagger 2; use a body parameter"))
	}
	return converted.Value, nil
}

// decodeResponse returns a response in the terms of OpenAPI 3.
func (s *spec) decodeResponse(object *document.Node, produces []string) (*openapi3.Response, error) {
	if !s.swagger {
		return decode[openapi3.Response](s.frames, object)
	}
	old, err := decode[openapi2.Response](s.frames, object)
	if err != nil {
		return nil, err
	}
	converted, err := openapi2conv.ToV3Response(old, produces)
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
