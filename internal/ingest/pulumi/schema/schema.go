// Package schema reads a Pulumi package schema. Start at [Read].
package schema

import (
	"fmt"
	"regexp"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi/prose"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Is reports whether a document is a Pulumi package schema: it has a name, and a table keyed by tokens
// or, while it is still empty, a provider.
func Is(root *document.Node) bool {
	if !root.Get("name").Is(document.String) || root.Get("runtime") != nil {
		return false
	}
	for _, table := range [...]string{"resources", "functions", "types"} {
		for entry := range root.Get(table).Members() {
			if _, ok := shape.ParseToken(entry.Key, false); ok {
				return true
			}
		}
	}
	return root.Get("provider").Get("inputProperties") != nil || root.Get("meta").Get("moduleFormat") != nil ||
		root.Get("resources").Is(document.Object) && root.Get("resources").Len() == 0
}

// reader holds what the entries of one schema need to know of each other.
type reader struct {
	path, pkg    string
	moduleFormat *regexp.Regexp
	// typeIDs gives the ID of each type's token.
	typeIDs map[string]string
	// owners gives the resource of each method's token.
	owners map[string]string
}

// entry is one member of a schema's tables, and what was read of it.
type entry struct {
	*reader
	key    model.Key
	node   *document.Node
	symbol *model.Symbol
	gaps   []model.Gap
}

// Read returns the API that a schema describes. An entry that is malformed is a gap.
func Read(path string, root *document.Node) (*model.API, error) {
	r := &reader{path: path, pkg: root.Str("name")}
	if format := root.Get("meta").Get("moduleFormat"); format != nil {
		var err error
		if r.moduleFormat, err = regexp.Compile(format.Text); err != nil {
			return nil, fmt.Errorf("%s:%d: moduleFormat: %w", path, format.Line, err)
		}
	}
	entries, err := r.entries(root)
	if err != nil {
		return nil, err
	}
	parallel.Each(len(entries), func(i int) { entries[i].read() })

	api := &model.API{
		Format: model.Pulumi, Knows: model.KnowsAll,
		Name: r.pkg, Version: root.Str("version"), Description: root.Str("description"),
	}
	if source := root.Str("pluginDownloadURL"); source != "" {
		api.Traits = model.Traits{{Key: model.TraitPluginSource, Value: source}}
	}
	for _, e := range entries {
		if e.symbol != nil {
			api.Symbols = append(api.Symbols, e.symbol)
		}
		api.Gaps = append(api.Gaps, e.gaps...)
	}
	api.Sort()
	return api, nil
}

// entries lists what the schema declares, and gives each its key.
func (r *reader) entries(root *document.Node) ([]entry, error) {
	for _, name := range [...]string{"resources", "functions", "types", "provider", "config"} {
		if table := root.Get(name); table != nil && !table.Is(document.Object) && !table.Is(document.Null) {
			return nil, fmt.Errorf("%s:%d: %q must be an object", r.path, table.Line, name)
		}
	}
	r.nameTypes(root.Get("types"))
	r.owners = map[string]string{}
	var entries []entry
	add := func(kind model.Kind, id string, node *document.Node) {
		entries = append(entries, entry{reader: r, key: model.Key{Kind: kind, ID: id}, node: node})
		for method := range node.Get("methods").Members() {
			r.owners[method.Text] = id
		}
	}
	// Every package has a provider, whether or not its schema describes one.
	provider := root.Get("provider")
	if !provider.Is(document.Object) {
		provider = &document.Node{Kind: document.Object}
	}
	add(model.KindResource, shape.ProviderToken(r.pkg), provider)
	for node := range root.Get("resources").Members() {
		if node.Key != shape.ProviderToken(r.pkg) {
			add(model.KindResource, node.Key, node)
		}
	}
	for node := range root.Get("functions").Members() {
		if r.owners[node.Key] != "" {
			add(model.KindMethod, node.Key, node)
		} else {
			add(model.KindFunction, node.Key, node)
		}
	}
	for node := range root.Get("types").Members() {
		add(model.KindType, r.typeIDs[node.Key], node)
	}
	if config := root.Get("config"); config.Get("variables").Len() > 0 {
		add(model.KindConfig, shape.NewConfig(r.pkg, nil).ID, config)
	}
	return entries, nil
}

// nameTypes gives each type the ID that its SDKs can derive. Where two types would share one, the type
// that is spelled that way keeps it, and the other keeps its token.
func (r *reader) nameTypes(types *document.Node) {
	r.typeIDs = make(map[string]string, types.Len())
	holders := make(map[string]string, types.Len())
	for node := range types.Members() {
		token, ok := r.token(node.Key)
		if !ok {
			r.typeIDs[node.Key] = node.Key
			continue
		}
		token.Name = shape.Title(token.Name)
		id := token.String()
		winner, loser := node.Key, holders[id]
		if loser != "" && winner != id && (loser == id || loser < winner) {
			winner, loser = loser, winner
		}
		holders[id], r.typeIDs[winner] = winner, id
		if loser != "" {
			r.typeIDs[loser] = loser
		}
	}
}

// token parses a token, leaving out the part of its module that the schema's moduleFormat does.
func (r *reader) token(text string) (shape.Token, bool) {
	token, ok := shape.ParseToken(text, false)
	if !ok || r.moduleFormat == nil || !strings.Contains(token.Module, "/") || !strings.HasPrefix(text, token.String()) {
		return token, ok
	}
	match := r.moduleFormat.FindStringSubmatch(token.Module)
	return shape.ParseToken(text, len(match) > 1 && match[1] != token.Module)
}

func (e *entry) read() {
	if e.key.Kind == model.KindConfig {
		e.symbol = shape.NewConfig(e.pkg, e.fields(e.node.Get("variables"), e.node.Get("defaults"), model.Input))
		e.symbol.Pos = e.pos(e.node)
		return
	}
	token, ok := e.token(e.key.ID)
	switch {
	case !ok:
		e.gap(e.node, "", "%q is not a token of the form package:module:Name", e.key.ID)
		return
	case !e.node.Is(document.Object):
		e.gap(e.node, "", "the %s must be an object", e.key.Kind)
		return
	}
	s := shape.NewSymbol(e.key.Kind, e.key.ID, token)
	s.Description, s.Deprecated, s.Pos = text(e.node, "description"), text(e.node, "deprecationMessage"), e.pos(e.node)
	switch e.key.Kind {
	case model.KindType:
		s.Shape = e.namedType()
	case model.KindResource:
		s.Shape, s.Aliases, s.Traits = e.resource(), e.aliases(), prose.Symbol(s.Description)
	case model.KindMethod:
		s.Shape, s.Traits = e.function(), model.Traits{{Key: model.TraitOwner, Value: e.owners[s.ID]}}
	default:
		s.Shape, s.Traits = e.function(), prose.Symbol(s.Description)
	}
	e.symbol = s
}

func (e *entry) pos(node *document.Node) model.Pos { return model.Pos{File: e.path, Line: node.Line} }

func (e *entry) gap(node *document.Node, field, format string, args ...any) {
	e.gaps = append(e.gaps, model.Gap{
		Path: e.path, Line: int(node.Line), Reason: fmt.Sprintf(format, args...),
		Kind: e.key.Kind, Symbol: e.key.ID, Field: field,
	})
}

// text returns a description or message without the blank space around it, which SDKs drop.
func text(node *document.Node, key string) string { return strings.TrimSpace(node.Str(key)) }
