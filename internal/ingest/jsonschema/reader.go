// Package jsonschema turns JSON Schemas into the model's types, for the formats that are written in them.
//
// It normalises, so that equal meanings give equal types: allOf is merged, the spellings of null become
// [model.Type.Nullable], const is an enum of one, and a bound that allows everything is dropped. Whatever
// a $ref points at becomes a named type. Start with [NewReader].
package jsonschema

import (
	"errors"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// Dialect says how a format departs from plain JSON Schema.
type Dialect struct {
	// LoneRefs says that keywords beside a $ref only annotate its use, as before OpenAPI 3.1.
	LoneRefs bool
	// Structural says that Kubernetes enforces the schema: it prunes unknown fields and checks list types.
	Structural bool
	// Self is a file name by which references may mean their own file.
	Self string
	// Name returns the named type for a definition, without its shape. By default its ID is that name.
	Name func(file *document.File, name string) *model.Symbol
}

// Reader adds the types of one release to an API.
type Reader struct {
	api     *model.API
	store   *document.Store
	dialect Dialect

	// named holds the named types by their schema, and ids the IDs that are taken.
	named map[*document.Node]*model.Symbol
	ids   map[string]bool
	// queue holds the named types that have no shape yet.
	queue []definition
	// subtypes lists, by schema, the definitions that name it in allOf.
	subtypes map[*document.Node][]document.At
	// variants holds, by union, the schemas that its variants refer to.
	variants map[*document.Node]map[*document.Node]bool
	targets  map[reference]resolved
	// merges holds the merges that are under way, and those that were named for containing themselves.
	merges map[string]*model.Symbol

	// owner and path say what is being read.
	owner *model.Symbol
	path  []string
	depth int
	// copies counts, by file, the work that merging has added. It is what aliases are to YAML.
	copies map[string]int
	// copying counts the merges that enclose what is being read.
	copying int
	err     error
}

// NewReader returns a reader that adds named types and gaps to api.
func NewReader(api *model.API, store *document.Store, dialect Dialect) *Reader {
	if dialect.Name == nil {
		dialect.Name = func(_ *document.File, name string) *model.Symbol {
			return &model.Symbol{Key: model.Key{ID: name}, Family: name, Name: name}
		}
	}
	return &Reader{
		api: api, store: store, dialect: dialect,
		named: map[*document.Node]*model.Symbol{}, ids: map[string]bool{}, subtypes: map[*document.Node][]document.At{},
		variants: map[*document.Node]map[*document.Node]bool{},
		targets:  map[reference]resolved{}, merges: map[string]*model.Symbol{}, copies: map[string]int{},
	}
}

// Field reads a schema as a field of owner, with what its annotations say: description, direction, default.
func (r *Reader) Field(owner *model.Symbol, name string, schema document.At) model.Field {
	r.owner = owner
	return r.field(name, []part{{At: schema}})
}

// Object reads a schema as the shape of owner, which is an object even if the schema only refers to one.
func (r *Reader) Object(owner *model.Symbol, schema document.At) *model.Type {
	r.owner = owner
	c := r.gather([]part{{At: schema}})
	if r.named[schema.Node] != nil {
		c = conjunction{links: []link{{At: schema}}}
	}
	parts := r.inherit(c)
	if r.err != nil {
		return &model.Type{Kind: model.Unknown}
	}
	if shape := r.build(parts); shape.Kind == model.Object || shape.Kind == model.Unknown {
		return shape
	}
	return r.object(parts)
}

// Finish gives every named type its shape, and sorts the API. It fails if a limit was passed.
func (r *Reader) Finish() error {
	for i := 0; i < len(r.queue) && r.err == nil; i++ {
		r.define(r.queue[i])
	}
	if r.err != nil {
		return r.err
	}
	r.api.Sort()
	r.breakAliasCycles()
	return nil
}

// Gap records that a field of owner could not be read or, if field is empty, that owner could not.
func (r *Reader) Gap(owner *model.Symbol, field string, at document.At, err error) {
	if fault, ok := errors.AsType[*document.Error](err); ok && fault.Limit {
		r.fail(fault)
	}
	gap := at.Gap(err.Error())
	gap.Kind, gap.Symbol, gap.Field = owner.Kind, owner.ID, field
	if recent := r.api.Gaps[max(0, len(r.api.Gaps)-recentGaps):]; !slices.Contains(recent, gap) {
		r.api.Gaps = append(r.api.Gaps, gap)
	}
}

// recentGaps is how far back a gap is looked for. One spot may be met a few times in a row, once per media type.
const recentGaps = 16

func (r *Reader) unknown(at document.At, err error) *model.Type {
	r.Gap(r.owner, strings.Join(r.path, "."), at, err)
	return &model.Type{Kind: model.Unknown}
}
