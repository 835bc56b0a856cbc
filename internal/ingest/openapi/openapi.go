// Package openapi reads OpenAPI 2, 3.0 and 3.1, with the resources of Azure's REST specs and of the
// Kubernetes API. Start with [Read].
//
// kin-openapi decodes parameters, bodies, responses and security schemes, and converts them from
// Swagger 2. It is handed one object at a time, so a bad spot costs a gap and not the document. Schemas
// and examples, which are the bulk, stay in the parsed tree for package jsonschema.
package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/jsonschema"
	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

var specVersion = regexp.MustCompile(`^[23](\.\d|$)`)

// Marks reports whether a top-level member shows that its document is OpenAPI.
func Marks(key, value string) bool {
	return (key == "openapi" || key == "swagger") && specVersion.MatchString(value)
}

// Claims yields the paths and webhooks of a document, without parsing it. Two documents that claim the
// same cannot be parts of one API, except in a tree of API versions.
func Claims(path string, data []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		if locate(path).apiVersion != "" {
			return
		}
		for _, table := range []string{"paths", "webhooks"} {
			for key := range document.Outline(data, table) {
				if !strings.HasPrefix(key, "x-") && !yield(key) {
					return
				}
			}
		}
	}
}

// reader holds what the documents of one API share.
type reader struct {
	api     *model.API
	store   *document.Store
	schemas *jsonschema.Reader
	// versioned says that the documents are a tree of API versions.
	versioned bool
	// symbols holds the operations and resources.
	symbols map[model.Key]*model.Symbol
	// spellings holds the first spelling of each family and module, by its form without case or parameter names.
	spellings map[string]string
	frames    frames
	// parameters and samples hold what many operations may refer to.
	parameters map[*document.Node]model.Field
	samples    map[*document.Node]model.Example
}

// spec is one document.
type spec struct {
	*reader
	location
	root    document.At
	swagger bool
	// templates holds an operation's ID by its form without parameter names.
	templates map[string]string
}

// Read returns the one API that the given documents describe together.
func Read(files []*document.File, store *document.Store) (*model.API, error) {
	r := &reader{
		api:   &model.API{Format: model.OpenAPI, Knows: model.KnowsAll, Files: map[string]*model.FileInfo{}},
		store: store, symbols: map[model.Key]*model.Symbol{}, spellings: map[string]string{}, frames: frames{},
		parameters: map[*document.Node]model.Field{}, samples: map[*document.Node]model.Example{},
	}
	specs := r.specs(files)
	if len(specs) == 0 {
		return r.api, nil
	}
	declared := specs[0].root.Str("openapi")
	r.schemas = jsonschema.NewReader(r.api, store, jsonschema.Dialect{
		LoneRefs: specs[0].swagger || declared == "3" || strings.HasPrefix(declared, "3.0"), Name: r.nameType,
	})
	// A document's own types have the first claim to their names.
	for _, s := range specs {
		r.schemas.Declare(s.definitions())
	}
	for _, s := range specs {
		s.read()
	}
	r.describe(specs)
	return r.api, r.schemas.Finish()
}

// specs returns the documents to read, oldest API version first. Those that only hold shared types are left
// for references to reach, unless there is nothing else.
func (r *reader) specs(files []*document.File) []*spec {
	var all, operative []*spec
	for _, file := range files {
		at := locate(file.Path)
		if at.apiVersion != "" {
			r.versioned = true
			r.api.Files[file.Path] = &model.FileInfo{APIVersion: at.apiVersion, Unversioned: at.unversioned}
		}
		for _, root := range file.Roots {
			s := &spec{reader: r, location: at, root: document.At{File: file, Node: root}, templates: map[string]string{}}
			s.swagger = root.Get("swagger") != nil
			if !s.swagger && root.Get("openapi") == nil {
				continue
			}
			if all = append(all, s); at.apiVersion != "" || slices.ContainsFunc(pathTables, func(key string) bool { return root.Get(key).Len() > 0 }) {
				operative = append(operative, s)
			}
		}
	}
	if operative == nil {
		return all
	}
	slices.SortStableFunc(operative, func(a, b *spec) int { return version.CompareAPI(a.apiVersion, b.apiVersion) })
	return operative
}

// pathTables are the members of a document that hold path items.
var pathTables = []string{"paths", "x-ms-paths", "webhooks"}

func (s *spec) definitions() document.At {
	if s.swagger {
		return s.root.Child("definitions")
	}
	return s.root.Child("components").Child("schemas")
}

func (s *spec) read() {
	if !s.root.File.Whole && !slices.ContainsFunc(append([]string{"components", "definitions", "x-webhooks"}, pathTables...),
		func(key string) bool { return s.root.Get(key).Is(document.Object) }) {
		s.api.Gaps = append(s.api.Gaps, s.root.Gap("the document has no paths, webhooks or components; is it cut short?"))
	}
	for _, key := range pathTables {
		table := s.root.Child(key)
		if table.Node != nil && !table.Is(document.Null) {
			var err error
			if table, err = s.follow(table); err != nil {
				s.api.Gaps = append(s.api.Gaps, s.root.Child(key).Gap(err.Error()), model.Gap{Reason: "the " + key + " could not be read"})
			}
		}
		for item := range table.Members() {
			switch {
			case key == "webhooks":
				s.pathItem(route{path: "webhook:" + item.Key, outgoing: true}, table.With(item))
			case !strings.HasPrefix(item.Key, "x-"):
				s.pathItem(route{path: item.Key}, table.With(item))
			}
		}
	}
	s.extensionWebhooks()
	s.kubernetesKinds()
}

// describe fills in what the documents say of the API as a whole.
func (r *reader) describe(specs []*spec) {
	for _, s := range specs {
		r.api.Traits = slices.Concat(r.api.Traits, servers(s.root), s.securitySchemes())
	}
	r.api.Traits = sortedTraits(r.api.Traits)
	if info := specs[0].root.Get("info"); len(specs) == 1 {
		r.api.Name, r.api.Version, r.api.Description = info.Str("title"), info.Str("version"), info.Str("description")
	}
}

func sortedTraits(traits model.Traits) model.Traits {
	slices.SortFunc(traits, func(a, b model.Trait) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	return slices.Compact(traits)
}

// add puts a symbol in the API and reports true, unless its key is taken.
func (r *reader) add(symbol *model.Symbol) bool {
	if r.symbols[symbol.Key] != nil {
		return false
	}
	r.symbols[symbol.Key] = symbol
	r.api.Symbols = append(r.api.Symbols, symbol)
	return true
}

func (r *reader) warn(at document.At, format string, args ...any) {
	r.api.Warnings = append(r.api.Warnings, model.Warning{Path: at.File.Path, Line: int(at.Line), Message: fmt.Sprintf(format, args...)})
}

// follow returns the object that at is or refers to. On failure its Node is nil.
func (r *reader) follow(at document.At) (document.At, error) {
	for range r.store.Limits.Nesting {
		ref := at.Child("$ref")
		if !ref.Is(document.String) {
			if !at.Is(document.Object) {
				return at.With(nil), errors.New("an object is expected here")
			}
			return at, nil
		}
		var err error
		if at, err = r.schemas.Resolve(ref); err != nil {
			return ref.With(nil), err
		}
	}
	return at.With(nil), errors.New("$ref leads back to itself")
}

// nameType returns the named type for a definition in the given file.
func (r *reader) nameType(file *document.File, name string) *model.Symbol {
	symbol := &model.Symbol{Key: model.Key{ID: name}, Family: name, Name: name}
	if r.versioned {
		locate(file.Path).qualify(symbol)
	} else if module, short, ok := splitKubernetesName(name); ok {
		symbol.Module, symbol.Name = module, short
	}
	return symbol
}
