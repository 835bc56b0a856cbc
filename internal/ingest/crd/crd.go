// Package crd reads Kubernetes CustomResourceDefinitions, v1 and v1beta1. Start with [Read].
//
// Each version of a definition is a resource. Its status is an output, and all else is an input.
package crd

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/jsonschema"
	"deltadoc/internal/model"
)

const kind = "CustomResourceDefinition"

var errNoSchema = errors.New("the version has no schema.openAPIV3Schema")

// Marks reports whether a top-level member shows that its document is a definition, or a list that may hold some.
func Marks(key, value string) bool {
	return key == "kind" && (value == kind || value == kind+"List" || value == "List")
}

// Holds reports whether a document is a definition or lists one. A patch to a definition is none.
func Holds(root *document.Node) bool { return definitions(root, "") != nil }

type reader struct {
	api     *model.API
	schemas *jsonschema.Reader
	seen    document.Distinct
}

// Read returns the API of all definitions in the given files. It skips documents of other kinds.
func Read(files []*document.File, store *document.Store) (*model.API, error) {
	r := &reader{api: &model.API{Format: model.Kubernetes, Knows: model.KnowsAll}}
	r.schemas = jsonschema.NewReader(r.api, store, jsonschema.Dialect{Structural: true})
	for _, file := range files {
		for _, root := range file.Roots {
			for _, definition := range definitions(root, "") {
				r.definition(document.At{File: file, Node: definition})
			}
		}
	}
	return r.api, r.schemas.Finish()
}

// definitions returns an object if it is a definition, and those among its items if it is a list. The items
// of a typed list may leave their kind to the list.
func definitions(object *document.Node, implied string) []*document.Node {
	name := cmp.Or(object.Str("kind"), implied)
	if name == kind && !isPatch(object) {
		return []*document.Node{object}
	}
	var found []*document.Node
	if itemKind, isList := strings.CutSuffix(name, "List"); isList {
		for item := range object.Get("items").Elements() {
			found = append(found, definitions(item, itemKind)...)
		}
	}
	return found
}

func (r *reader) definition(at document.At) {
	spec := at.Child("spec")
	group, name := spec.Str("group"), spec.Get("names").Str("kind")
	versions := slices.Collect(spec.Get("versions").Elements())
	if versions == nil && spec.Str("version") != "" {
		versions = []*document.Node{spec.Get("version")}
	}
	if group == "" || name == "" || versions == nil {
		r.api.Gaps = append(r.api.Gaps, at.Gap("the definition lacks spec.group, spec.names.kind or spec.versions"))
		return
	}
	if !r.seen.Admit(r.api, model.Key{Kind: model.KindResource, ID: group + "/" + name}, spec) {
		return
	}
	legacy := at.Str("apiVersion") == "apiextensions.k8s.io/v1beta1"
	named := map[string]bool{}
	for _, version := range versions {
		apiVersion := cmp.Or(version.Str("name"), version.Text)
		if apiVersion == "" || named[apiVersion] {
			r.api.Gaps = append(r.api.Gaps, at.With(version).Gap("each version needs a name of its own"))
			continue
		}
		named[apiVersion] = true
		symbol := &model.Symbol{
			Key: model.Key{Kind: model.KindResource, ID: group + "/" + apiVersion + "/" + name}, Family: group + "/" + name,
			Module: group, Name: name, APIVersion: apiVersion, Pos: at.With(version).Pos(), Traits: traits(spec.Node, version, legacy),
		}
		if version.Get("deprecated").True() {
			symbol.Deprecated = cmp.Or(version.Str("deprecationWarning"), model.NoMessage)
		}
		r.shape(symbol, spec, version, legacy)
		r.api.Symbols = append(r.api.Symbols, symbol)
	}
}

// isPatch reports whether an object only amends a definition, as Kustomize's patches for webhooks and certificates do.
func isPatch(object *document.Node) bool {
	if spec := object.Get("spec"); spec != nil {
		return spec.Len() == 1 && spec.Get("conversion") != nil
	}
	return object.Get("metadata").Get("annotations").Get("cert-manager.io/inject-ca-from") != nil
}

func traits(spec, version *document.Node, legacy bool) model.Traits {
	traits := model.Traits{
		{Key: model.TraitScope, Value: cmp.Or(spec.Str("scope"), "Namespaced")},
		{Key: model.TraitPlural, Value: spec.Get("names").Str("plural")},
	}
	// A lone spec.version, which is only a name, is served and stored.
	if served := version.Get("served"); served != nil && !served.True() {
		traits = append(traits, model.Trait{Key: model.TraitNotServed})
	}
	if version.Get("storage").True() || !version.Is(document.Object) {
		traits = append(traits, model.Trait{Key: model.TraitStorage})
	}
	if keeps := spec.Get("preserveUnknownFields"); keeps.True() || keeps == nil && legacy {
		traits = append(traits, model.Trait{Key: model.TraitKeepsUnknown})
	}
	for _, name := range []string{"scale", "status"} {
		if cmp.Or(version.Get("subresources"), spec.Get("subresources")).Get(name) != nil {
			traits = append(traits, model.Trait{Key: model.TraitSubresource, Value: name})
		}
	}
	return traits
}

// shape reads a version's own schema, or else the one that applies to all versions.
func (r *reader) shape(symbol *model.Symbol, spec document.At, version *document.Node, legacy bool) {
	schema := spec.With(cmp.Or(version.Get("schema").Get("openAPIV3Schema"), spec.Get("validation").Get("openAPIV3Schema")))
	switch {
	case schema.Node != nil:
		symbol.Description, symbol.Shape = schema.Str("description"), r.schemas.Object(symbol, schema)
	case legacy:
		symbol.Shape = &model.Type{Kind: model.Object, Open: true}
	default:
		symbol.Shape = &model.Type{Kind: model.Unknown}
		r.schemas.Gap(symbol, "", spec.With(version), errNoSchema)
	}
	for i := range symbol.Shape.Fields {
		field := &symbol.Shape.Fields[i]
		if field.Direction = model.Input; field.Name == "status" {
			field.Direction = model.Output
		}
	}
}
