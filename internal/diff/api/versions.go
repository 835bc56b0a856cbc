package api

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// apiVersionOf is one API version of one module.
type apiVersionOf struct {
	side   *side
	module string
	// name is the version as the input spells it, and normal its one spelling.
	name, normal string
	// roots are its resources, functions and operations, sorted by [compareFamilies].
	roots, types []*model.Symbol
}

func byVersion(a, b *apiVersionOf) int { return version.CompareAPI(a.normal, b.normal) }

func compareFamilies(a, b *model.Symbol) int {
	return model.Key{Kind: a.Kind, ID: a.Family}.Compare(model.Key{Kind: b.Kind, ID: b.Family})
}

// has reports whether the version has a resource, function or operation of the given symbol's family.
func (v *apiVersionOf) has(s *model.Symbol) bool {
	_, ok := slices.BinarySearchFunc(v.roots, s, compareFamilies)
	return ok
}

// indexVersions groups a side's symbols by module and API version. Types alone make no API version.
func (s *side) indexVersions() map[string][]*apiVersionOf {
	found := map[[2]string]*apiVersionOf{}
	modules := map[string][]*apiVersionOf{}
	var v *apiVersionOf
	for _, symbol := range s.Symbols {
		if symbol.APIVersion == "" {
			continue
		}
		if v == nil || v.name != symbol.APIVersion || v.module != symbol.Module {
			key := [2]string{symbol.Module, version.NormalAPI(symbol.APIVersion)}
			if found[key] == nil {
				found[key] = &apiVersionOf{side: s, module: key[0], name: symbol.APIVersion, normal: key[1]}
			}
			v = found[key]
		}
		if symbol.Kind == model.KindType {
			v.types = append(v.types, symbol)
		} else if v.roots = append(v.roots, symbol); len(v.roots) == 1 {
			modules[v.module] = append(modules[v.module], v)
		}
	}
	for _, versions := range modules {
		slices.SortFunc(versions, byVersion)
		for _, v := range versions {
			slices.SortStableFunc(v.roots, compareFamilies)
		}
	}
	return modules
}

// version returns a module's API version in any spelling, or nil.
func (s *side) version(module, name string) *apiVersionOf {
	normal := version.NormalAPI(name)
	for _, v := range s.versions()[module] {
		if v.normal == normal {
			return v
		}
	}
	return nil
}

// CompareVersions compares an API version of old with one of new, which may be the same API, in every module
// that has both. A version may be spelled as a folder (v20310401preview) or as a date (2031-04-01-preview).
func CompareVersions(old, new *model.API, oldVersion, newVersion string) (Result, error) {
	if old == nil || new == nil {
		return Result{}, errors.New("no API was recognised, so there are no API versions to compare")
	}
	if gap, ok := mismatch(old, new); ok {
		return Result{}, errors.New(gap.Reason)
	}
	oldSide, newSide := newSide(old), newSide(new)
	olds, news := oldSide.modulesWith(oldVersion), newSide.modulesWith(newVersion)
	switch {
	case len(olds) == 0:
		return Result{}, oldSide.noSuchVersion(oldVersion, news)
	case len(news) == 0:
		return Result{}, newSide.noSuchVersion(newVersion, olds)
	}
	result := Result{Gaps: joinGaps(old, new)}
	modules := without(olds, without(olds, news))
	if len(modules) == 0 {
		return Result{}, fmt.Errorf("no module has both API versions: %s is in %s, and %s in %s",
			oldVersion, listWords(olds), newVersion, listWords(news))
	}
	for _, module := range modules {
		changes := compareVersions(oldSide.version(module, oldVersion), newSide.version(module, newVersion))
		result.Changes = append(result.Changes, changes...)
	}
	sortChanges(result.Changes)
	return result, nil
}

// modulesWith returns the modules that have an API version, sorted.
func (s *side) modulesWith(name string) []string {
	modules := slices.Sorted(maps.Keys(s.versions()))
	return slices.DeleteFunc(modules, func(module string) bool { return s.version(module, name) == nil })
}

// noSuchVersion names the API versions that could be meant, newest first: those of the given modules, if any.
func (s *side) noSuchVersion(name string, modules []string) error {
	var known []string
	for _, module := range slices.Sorted(maps.Keys(s.versions())) {
		for _, v := range s.versions()[module] {
			if len(modules) == 0 || slices.Contains(modules, module) {
				known = append(known, v.name)
			}
		}
	}
	if len(known) == 0 {
		return fmt.Errorf("there is no API version %q, and no other to choose from", name)
	}
	slices.SortStableFunc(known, func(a, b string) int { return version.CompareAPI(b, a) })
	return fmt.Errorf("there is no API version %q; choose from %s", name, listWords(slices.Compact(known)))
}

// compareVersions returns what differs between two API versions of a module, sorted.
func compareVersions(old, new *apiVersionOf) []model.Change {
	symbols := func(v *apiVersionOf) []*model.Symbol {
		return slices.SortedStableFunc(slices.Values(slices.Concat(v.roots, v.types)), compareFamilies)
	}
	c := newComparison(old.side, new.side)
	c.acrossVersions = true
	c.pairSorted(symbols(old), symbols(new), compareFamilies)
	c.pairPaths()
	changes := c.run()
	sortChanges(changes)
	return changes
}
