// Package terraform reads the output of `terraform providers schema -json`. Start with [Read].
//
// A configuration can read back all that it sets, so an argument travels both ways unless it is write-only.
package terraform

import (
	"cmp"
	"path"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// Marks reports whether a top-level member shows that its document holds provider schemas.
func Marks(key, _ string) bool { return key == "provider_schemas" }

// tables lists what a provider offers as blocks. A prefix keeps apart what shares a kind and a name.
var tables = []struct {
	key    string
	kind   model.Kind
	prefix string
}{
	{"resource_schemas", model.KindResource, ""},
	{"data_source_schemas", model.KindDataSource, ""},
	{"ephemeral_resource_schemas", model.KindResource, "ephemeral."},
	{"list_resource_schemas", model.KindDataSource, "list."},
	{"action_schemas", model.KindFunction, "action."},
}

type reader struct {
	api  *model.API
	seen document.Distinct
	// owner is the symbol that is being read, and path the names that lead to the field.
	owner *model.Symbol
	path  []string
}

// Read returns the API of all providers in the given files.
func Read(files []*document.File, _ *document.Store) (*model.API, error) {
	r := &reader{api: &model.API{Format: model.Terraform, Knows: model.KnowsAll &^ model.KnowsOutputLimits}}
	var names []string
	for _, file := range files {
		for _, root := range file.Roots {
			providers := document.At{File: file, Node: root}.Child("provider_schemas")
			for provider := range providers.Members() {
				// Terraform 0.13 put a registry and a namespace before the name.
				names = append(names, path.Base(provider.Key))
				r.provider(path.Base(provider.Key), providers.With(provider))
			}
		}
	}
	if len(names) == 1 {
		r.api.Name = names[0]
	}
	r.api.Sort()
	return r.api, nil
}

func (r *reader) provider(name string, at document.At) {
	if config := at.Child("provider"); config.Node != nil {
		symbol := &model.Symbol{Key: model.Key{Kind: model.KindConfig, ID: name}, Module: name, Name: name, Shape: &model.Type{}}
		r.blockSymbol(symbol, config)
		// A provider's configuration is the one block that nothing can refer to.
		for i := range symbol.Shape.Fields {
			symbol.Shape.Fields[i].Direction = model.Input
		}
	}
	for _, table := range tables {
		for schema := range at.Get(table.key).Members() {
			key := model.Key{Kind: table.kind, ID: table.prefix + schema.Key}
			r.blockSymbol(&model.Symbol{Key: key, Module: moduleOf(schema.Key), Name: key.ID}, at.With(schema))
		}
	}
	for signature := range at.Get("functions").Members() {
		key := model.Key{Kind: model.KindFunction, ID: "provider::" + name + "::" + signature.Key}
		if symbol := (&model.Symbol{Key: key, Module: name, Name: signature.Key}); r.begin(symbol, at.With(signature)) {
			r.function(at.With(signature))
		}
	}
}

// moduleOf groups a type by its first two words, which by convention are the provider and the service.
func moduleOf(name string) string {
	words := strings.SplitN(name, "_", 3)
	return strings.Join(words[:min(2, len(words))], "/")
}

// begin adds a symbol and makes it the owner, unless another has its key.
func (r *reader) begin(symbol *model.Symbol, at document.At) bool {
	if !r.seen.Admit(r.api, symbol.Key, at) {
		return false
	}
	symbol.Family, symbol.Pos = symbol.ID, at.Pos()
	r.owner, r.api.Symbols = symbol, append(r.api.Symbols, symbol)
	return true
}

func (r *reader) blockSymbol(symbol *model.Symbol, schema document.At) {
	if !r.begin(symbol, schema) {
		return
	}
	block := schema.Child("block")
	symbol.Description, symbol.Deprecated = block.Str("description"), deprecation(block.Node)
	if symbol.Shape = r.object(block); !schema.Is(document.Object) || block.Node != nil && !block.Is(document.Object) {
		symbol.Shape = r.unknown(schema, "a schema must be an object with a block")
	}
}

func deprecation(node *document.Node) string {
	if node.Get("deprecated").True() {
		return cmp.Or(node.Str("deprecation_message"), model.NoMessage)
	}
	return node.Str("deprecation_message")
}

func (r *reader) unknown(at document.At, reason string) *model.Type {
	gap := at.Gap(reason)
	gap.Kind, gap.Symbol, gap.Field = r.owner.Kind, r.owner.ID, strings.Join(r.path, ".")
	r.api.Gaps = append(r.api.Gaps, gap)
	return &model.Type{Kind: model.Unknown}
}
