// Package cloudformation reads CloudFormation resource schemas, one resource type to a document. Start with [Read].
//
// A property travels both ways, unless the schema lists it as read-only or write-only.
package cloudformation

import (
	"regexp"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/jsonschema"
	"deltadoc/internal/model"
)

var typeName = regexp.MustCompile(`^\w+::\w+::\w+(::MODULE)?$`)

// Marks reports whether a top-level member shows that its document is a resource schema.
func Marks(key, value string) bool { return key == "typeName" && typeName.MatchString(value) }

// Read returns the API of the resource types in the given files.
func Read(files []*document.File, store *document.Store) (*model.API, error) {
	api := &model.API{Format: model.CloudFormation, Knows: model.KnowsAll &^ model.KnowsOutputLimits}
	var seen document.Distinct
	for _, file := range files {
		for _, root := range file.Roots {
			at := document.At{File: file, Node: root}
			if name := at.Str("typeName"); typeName.MatchString(name) && seen.Admit(api, model.Key{Kind: model.KindResource, ID: name}, at) {
				own, err := readResource(name, at, store)
				if err != nil {
					return nil, err
				}
				api.Symbols, api.Gaps = append(api.Symbols, own.Symbols...), append(api.Gaps, own.Gaps...)
				api.Warnings = append(api.Warnings, own.Warnings...)
			}
		}
	}
	api.Sort()
	return api, nil
}

// readResource returns a resource with its types, which no other resource shares.
func readResource(name string, at document.At, store *document.Store) (*model.API, error) {
	words := strings.Split(name, "::")
	resource := &model.Symbol{
		Key: model.Key{Kind: model.KindResource, ID: name}, Family: name, Module: words[0] + "/" + words[1], Name: words[2],
		Description: at.Str("description"), Pos: at.Pos(),
	}
	api := &model.API{Symbols: []*model.Symbol{resource}}
	schemas := jsonschema.NewReader(api, store, jsonschema.Dialect{
		Self: "resource-schema.json",
		Name: func(_ *document.File, definition string) *model.Symbol {
			id := name + "." + definition
			return &model.Symbol{Key: model.Key{ID: id}, Family: id, Module: resource.Module, Name: definition}
		},
	})
	schemas.Declare(at.Child("definitions"))
	resource.Shape = schemas.Object(resource, at)
	if err := schemas.Finish(); err != nil {
		return nil, err
	}
	if at.Get("properties").Len() == 0 {
		api.Gaps = append(api.Gaps, at.Gap("the resource schema has no properties"))
	}
	markProperties(api, resource, at)
	return api, nil
}
