package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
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
	resolveReferences(api, units)
	sortSymbols(api)
	api.Files = t.files(units, api.Gaps)
	return api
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
