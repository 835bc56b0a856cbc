package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Partly are the facets that no SDK states everywhere: a secret in a nested type, or the default of a
// function's argument, leaves no trace in generated code.
const Partly = model.KnowsDefaults | model.KnowsConstants | model.KnowsSecrets | model.KnowsReplacement | model.KnowsConfig

// Link joins units into an API. It returns nil if nothing in them came from a Pulumi generator.
func (t *Tree) Link(units []*Unit) *model.API {
	api := &model.API{Format: model.Pulumi, Name: t.Package}
	generated, count := false, 0
	for _, unit := range units {
		count += len(unit.Symbols)
	}
	api.Symbols = make([]*model.Symbol, 0, count)
	for _, unit := range units {
		api.Symbols = append(api.Symbols, unit.Symbols...)
		api.Gaps = append(api.Gaps, unit.Gaps...)
		generated = generated || unit.Generated
	}
	if len(api.Symbols) == 0 && !generated {
		return nil
	}
	t.renameModules(api, units)
	sortSymbols(api)
	resolveReferences(api)
	api.Files = t.files(units, api.Gaps)
	return api
}

// renameModules names types by the module in the tokens of their folder's resources, where the two
// differ: Kubernetes keeps rbac.authorization.k8s.io/v1 in rbac/v1.
func (t *Tree) renameModules(api *model.API, units []*Unit) {
	modules := map[string]string{}
	for _, unit := range units {
		if unit.Module != "" && unit.Module != Module(unit.Folder) {
			modules[Module(unit.Folder)] = unit.Module
		}
	}
	if len(modules) == 0 {
		return
	}
	renamed := func(id string) (shape.Token, bool) {
		parts := strings.SplitN(id, ":", 3)
		if len(parts) < 3 || parts[0] != t.Package || modules[parts[1]] == "" {
			return shape.Token{}, false
		}
		return shape.Token{Package: t.Package, Module: modules[parts[1]], Name: parts[2]}, true
	}
	for i, s := range api.Symbols {
		s = Rewrite(s, func(leaf *model.Type) *model.Type {
			if token, ok := renamed(leaf.Name); ok {
				return &model.Type{Kind: leaf.Kind, Name: token.String()}
			}
			return leaf
		})
		if token, ok := renamed(s.ID); ok && s.Kind == model.KindType {
			named := shape.NewSymbol(s.Kind, token.String(), token)
			s.Key, s.Family, s.Module, s.APIVersion = named.Key, named.Family, named.Module, named.APIVersion
		}
		api.Symbols[i] = s
	}
}

// Rewrite returns a copy of a symbol, with each type that has no parts replaced.
func Rewrite(s *model.Symbol, replace func(leaf *model.Type) *model.Type) *model.Symbol {
	var rewrite func(t *model.Type) *model.Type
	rewrite = func(t *model.Type) *model.Type {
		switch t.Kind {
		case model.List, model.Map:
			return &model.Type{Kind: t.Kind, Elem: rewrite(t.Elem)}
		case model.Union:
			variants := slices.Clone(t.Variants)
			for i, variant := range variants {
				variants[i] = rewrite(variant)
			}
			return shape.Union(variants...)
		case model.Object:
			fields := slices.Clone(t.Fields)
			for i := range fields {
				fields[i].Type = rewrite(fields[i].Type)
			}
			return &model.Type{Kind: model.Object, Fields: fields}
		}
		return replace(t)
	}
	copied := *s
	copied.Shape = rewrite(s.Shape)
	return &copied
}

// sortSymbols sorts, and keeps the first of the symbols that share a key. If they differ, that is a gap.
func sortSymbols(api *model.API) {
	slices.SortFunc(api.Symbols, func(a, b *model.Symbol) int {
		if c := a.Key.Compare(b.Key); c != 0 {
			return c
		}
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	kept := api.Symbols[:0]
	for _, s := range api.Symbols {
		if len(kept) == 0 || kept[len(kept)-1].Key != s.Key {
			kept = append(kept, s)
		} else if first := kept[len(kept)-1]; !sameType(first, s) {
			reason := fmt.Sprintf("it is declared differently in %s:%d", first.Pos.File, first.Pos.Line)
			api.Gaps = append(api.Gaps, gapAt(s.Pos, s.Key, reason))
		}
	}
	api.Symbols = kept
}

func gapAt(pos model.Pos, key model.Key, reason string) model.Gap {
	return model.Gap{Path: pos.File, Line: int(pos.Line), Reason: reason, Kind: key.Kind, Symbol: key.ID}
}

// resolveReferences deals with references to what is no named type. A resource is an opaque type,
// which its name alone did not tell. Anything else is missing, and so a gap.
func resolveReferences(api *model.API) {
	resources := map[string]bool{}
	for _, s := range api.Symbols {
		if s.Kind == model.KindResource && s.APIVersion == "" {
			resources[shape.Token{Package: api.Name, Module: s.Module, Name: shape.Title(s.Name)}.String()] = true
		} else if s.Kind == model.KindResource {
			resources[s.ID] = true
		}
	}
	reported := map[string]bool{}
	for i, ids := range danglingReferences(api.Symbols) {
		if len(ids) == 0 {
			continue
		}
		s := api.Symbols[i]
		api.Symbols[i] = Rewrite(s, func(leaf *model.Type) *model.Type {
			if leaf.Kind == model.Ref && ids[leaf.Name] {
				if resources[leaf.Name] {
					return shape.Opaque(leaf.Name)
				}
				if !reported[leaf.Name] {
					reported[leaf.Name] = true
					api.Gaps = append(api.Gaps, gapAt(s.Pos, model.Key{Kind: model.KindType, ID: leaf.Name}, "it is used here, but its declaration was not read"))
				}
			}
			return leaf
		})
	}
}

// danglingReferences returns, for each symbol, the IDs of the types that it uses and that are not there.
func danglingReferences(symbols []*model.Symbol) []map[string]bool {
	types := make(map[string]struct{}, len(symbols))
	for _, s := range symbols {
		if s.Kind == model.KindType {
			types[s.ID] = struct{}{}
		}
	}
	dangling := make([]map[string]bool, len(symbols))
	parallel.Each(len(symbols), func(i int) {
		symbols[i].Shape.Walk(model.Both, func(t *model.Type, _ model.Direction) {
			if t.Kind != model.Ref {
				return
			}
			if _, ok := types[t.Name]; !ok {
				if dangling[i] == nil {
					dangling[i] = map[string]bool{}
				}
				dangling[i][t.Name] = true
			}
		})
	})
	return dangling
}

// files describes each file of the tree. Nothing counts as modelled in a file that has a gap.
func (t *Tree) files(units []*Unit, gaps []model.Gap) map[string]*model.FileInfo {
	files := make(map[string]*model.FileInfo, len(t.Files))
	infos := make([]model.FileInfo, len(t.Files))
	var folder, version, unversioned string
	for i, file := range t.Files {
		name := t.Name(file)
		if next := Folder(name); next != folder {
			folder = next
			version, unversioned = shape.CutAPIVersion(folder)
		}
		infos[i] = model.FileInfo{APIVersion: version, Unversioned: file.Path}
		if version != "" {
			infos[i].Unversioned = t.Root + strings.TrimPrefix(unversioned+name[len(folder):], "/")
		}
		files[file.Path] = &infos[i]
	}
	for _, unit := range units {
		for _, file := range unit.Files {
			files[file.Path].AliasLists, files[file.Path].Modelled = file.AliasLists, file.Modelled
		}
	}
	for _, gap := range gaps {
		if info := files[gap.Path]; info != nil {
			info.Modelled = nil
		}
	}
	return files
}
