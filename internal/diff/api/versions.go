package api

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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
		slices.SortFunc(versions, func(a, b *apiVersionOf) int { return version.CompareAPI(a.normal, b.normal) })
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

// CompareVersions compares two API versions, in every module that has both. A version may be spelled as a
// folder (v20310401preview) or as a date (2031-04-01-preview).
func CompareVersions(a *model.API, oldVersion, newVersion string) (Result, error) {
	if a == nil {
		return Result{}, errors.New("no API was recognised, so there are no API versions to compare")
	}
	s := newSide(a)
	result := Result{Gaps: joinGaps(a, a)}
	compared := false
	for _, module := range slices.Sorted(maps.Keys(s.versions())) {
		if old, new := s.version(module, oldVersion), s.version(module, newVersion); old != nil && new != nil {
			result.Changes = append(result.Changes, compareVersions(old, new)...)
			compared = true
		}
	}
	if !compared {
		return Result{}, s.explainMissing(oldVersion, newVersion)
	}
	sortChanges(result.Changes)
	return result, nil
}

// explainMissing says why no module has two API versions, and names those that could be meant.
func (s *side) explainMissing(oldVersion, newVersion string) error {
	var all, beside []string
	hasOld, hasNew := false, false
	for module, versions := range s.versions() {
		old, new := s.version(module, oldVersion) != nil, s.version(module, newVersion) != nil
		hasOld, hasNew = hasOld || old, hasNew || new
		for _, v := range versions {
			if all = append(all, v.name); old || new {
				beside = append(beside, v.name)
			}
		}
	}
	if len(all) == 0 {
		return errors.New("the API has no API versions to compare")
	}
	known := pick(len(beside) > 0, beside, all)
	slices.SortFunc(known, func(a, b string) int {
		if order := version.CompareAPI(b, a); order != 0 {
			return order
		}
		return strings.Compare(a, b)
	})
	choices := listWords(slices.Compact(known))
	if hasOld && hasNew {
		return fmt.Errorf("no module has both API versions %q and %q; their modules have %s", oldVersion, newVersion, choices)
	}
	return fmt.Errorf("there is no API version %q; choose from %s", pick(hasOld, newVersion, oldVersion), choices)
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
