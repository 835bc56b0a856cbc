package content

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
)

// maxListed is how many of an ambiguous name's meanings an error lists.
const maxListed = 5

// A meaning is a family that a name in a link may stand for.
type meaning struct {
	pkg    string
	family *model.Family
	// apiVersion is set where the name is the ID of one API version.
	apiVersion string
}

// symbols maps each ID and short name to what it may mean.
type symbols map[string][]meaning

func indexSymbols(packages []model.Package) symbols {
	index := symbols{}
	for _, pkg := range packages {
		for _, family := range pkg.History.Families {
			for _, name := range slices.Compact([]string{family.ID, family.Name}) {
				index[name] = append(index[name], meaning{pkg: pkg.Name, family: family})
			}
			for _, member := range family.Members {
				if member.ID != family.ID {
					index[member.ID] = append(index[member.ID], meaning{pkg.Name, family, member.APIVersion})
				}
			}
		}
	}
	return index
}

// locate returns the address, from the site's root, for symbol:NAME?package=PACKAGE&kind=KIND#FIELD.
func (index symbols) locate(u *url.URL) (string, error) {
	name, err := url.PathUnescape(cmp.Or(u.Opaque, u.EscapedPath()))
	if err != nil {
		return "", err
	}
	m, err := index.choose(name, u.Query().Get("package"), model.Kind(u.Query().Get("kind")))
	if err != nil {
		return "", err
	}
	if u.Fragment != "" {
		if fields := fieldsOf(m.family); !slices.Contains(fields, u.Fragment) {
			return "", fmt.Errorf("%s has no field %q%s", m.family.ID, u.Fragment, suggest(u.Fragment, fields))
		}
	}
	return route.Family(m.pkg, m.family.Key) + route.View{APIVersion: m.apiVersion, Field: u.Fragment}.Query(), nil
}

func (index symbols) choose(name, pkg string, kind model.Kind) (meaning, error) {
	if index[name] == nil {
		return meaning{}, fmt.Errorf("no symbol is named %q%s", name, suggest(name, slices.Collect(maps.Keys(index))))
	}
	found := slices.DeleteFunc(slices.Clone(index[name]), func(m meaning) bool {
		return pkg != "" && m.pkg != pkg || kind != "" && m.family.Kind != kind
	})
	// Generators name many types after the resource that they describe.
	isType := func(m meaning) bool { return m.family.Kind == model.KindType }
	if others := slices.DeleteFunc(slices.Clone(found), isType); len(others) > 0 {
		found = others
	}
	switch len(found) {
	case 0:
		return meaning{}, fmt.Errorf("%q is not of that package and kind; use %s", name, spellings(index[name]))
	case 1:
		return found[0], nil
	default:
		return meaning{}, fmt.Errorf("%d symbols are named %q; use %s", len(found), name, spellings(found))
	}
}

func spellings(meanings []meaning) string {
	var links []string
	for _, m := range meanings[:min(len(meanings), maxListed)] {
		links = append(links, fmt.Sprintf("symbol:%s?package=%s&kind=%s", m.family.ID, m.pkg, m.family.Kind))
	}
	return strings.Join(links, " or ")
}

// fieldsOf returns the dotted names of the fields that a family has ever had, with repeats.
func fieldsOf(family *model.Family) []string {
	var names []string
	for _, member := range family.Members {
		for _, run := range member.Runs {
			run.Symbol.Shape.WalkFields(func(path string, _ *model.Field) { names = append(names, path) })
		}
	}
	return names
}
