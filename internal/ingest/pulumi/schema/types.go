package schema

import (
	"net/url"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

var (
	scalars = map[string]*model.Type{
		"string": shape.String, "integer": shape.Integer, "number": shape.Number, "boolean": shape.Boolean,
	}
	builtins = map[string]*model.Type{
		"pulumi.json#/Any": shape.Any, "pulumi.json#/Json": shape.Any,
		"pulumi.json#/Asset": shape.Asset, "pulumi.json#/Archive": shape.Archive,
	}
)

// typeOf reads a type expression. What it cannot read is a gap on the field.
func (e *entry) typeOf(node *document.Node, field string) *model.Type {
	if node.Get("$ref") != nil {
		return e.reference(node, field)
	}
	if oneOf := node.Get("oneOf"); oneOf.Len() > 0 {
		var variants []*model.Type
		for variant := range oneOf.Elements() {
			variants = append(variants, e.typeOf(variant, field))
		}
		return shape.Union(variants...)
	}
	name := node.Str("type")
	switch {
	case scalars[name] != nil:
		return scalars[name]
	case name == "array" && node.Get("items") != nil:
		return shape.List(e.typeOf(node.Get("items"), field))
	case name == "object" && node.Get("additionalProperties").Is(document.Object):
		return shape.Map(e.typeOf(node.Get("additionalProperties"), field))
	case name == "object":
		return shape.Map(shape.String)
	case name == "array":
		e.gap(node, field, `an array must have "items"`)
	case name == "":
		e.gap(node, field, `a type must have "type", "$ref" or "oneOf"`)
	default:
		e.gap(node, field, "unknown type %q; use string, integer, number, boolean, array or object", name)
	}
	return shape.Unknown
}

func (e *entry) reference(node *document.Node, field string) *model.Type {
	ref := node.Str("$ref")
	if t := builtins[ref]; t != nil {
		return t
	}
	file, fragment, _ := strings.Cut(ref, "#/")
	table, name, _ := strings.Cut(fragment, "/")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	pkg := e.pkg
	if file != "" {
		// Another package's schema is at /NAME/vVERSION/schema.json.
		pkg, _, _ = strings.Cut(strings.TrimPrefix(file, "/"), "/")
	}
	if table == "provider" {
		name = shape.ProviderToken(pkg)
	}
	token, ok := e.token(name)
	token.Name = shape.Title(token.Name)
	switch {
	case table == "types" && pkg == e.pkg && e.typeIDs[name] != "":
		return shape.Ref(e.typeIDs[name])
	case ok && (table == "resources" || table == "provider" || table == "types" && file != ""):
		return shape.Opaque(token.String())
	case table == "types" && scalars[node.Str("type")] != nil:
		// Pulumi reads an undeclared type beside a scalar as another name for that scalar.
		return scalars[node.Str("type")]
	}
	e.gap(node, field, "the reference %q leads nowhere", ref)
	return shape.Unknown
}
