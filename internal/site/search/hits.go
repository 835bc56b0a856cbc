package search

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/route"
)

// The kinds of hit that are no kind of symbol.
const (
	kindPackage = "package"
	kindModule  = "module"
	kindPage    = "page"
)

// kindOrder breaks ties between hits.
var kindOrder = []string{
	string(model.KindResource), kindPage, kindPackage, kindModule, string(model.KindOperation), string(model.KindDataSource),
	string(model.KindFunction), string(model.KindMethod), string(model.KindConfig), string(model.KindType),
}

// A hit is something that a query can find: a family, or else a page.
type hit struct {
	group
	name   string
	family *model.Family
	page   *Page
	// prominence orders families of one name: the one that readers mean tends to have the most API versions and fields.
	prominence int
}

// A group is a run of hits that the filters and the ranking treat alike.
type group struct {
	Package string `json:"package"`
	Kind    string `json:"kind"`
	Removed bool   `json:"removed"`
	// End is the number of the hit after its last.
	End int `json:"end"`
}

// listHits numbers the hits. Within a group they are in order of name, which puts most of a query's hits in one pack.
func listHits(packages []model.Package, pages []Page) ([]hit, []group) {
	var hits []hit
	for i := range pages {
		hits = append(hits, hit{group: group{Kind: kindPage}, name: pages[i].Title, page: &pages[i]})
	}
	for _, pkg := range packages {
		hits = appendPackage(hits, pkg)
	}
	slices.SortFunc(hits, compareHits)

	var groups []group
	for i := range hits {
		if i == 0 || hits[i].group != hits[i-1].group {
			groups = append(groups, hits[i].group)
		}
		groups[len(groups)-1].End = i + 1
	}
	return hits, groups
}

// appendPackage appends the hits for a package's own page, its families and its modules.
func appendPackage(hits []hit, pkg model.Package) []hit {
	h := pkg.History
	hits = append(hits, hit{group: group{Package: pkg.Name, Kind: kindPackage}, name: pkg.Name, page: &Page{
		Path: route.Package(pkg.Name), Summary: markup.Summary(h.Description),
		Sections: []markup.Section{{Text: markup.Prose(h.Description)}},
	}})
	newest := len(h.Releases) - 1
	for slices.Contains(h.Unread, newest) {
		newest--
	}
	listed := map[string]bool{"": true}
	for _, family := range h.Families {
		run := lastRun(lead(family))
		hits = append(hits, hit{
			group: group{Package: pkg.Name, Kind: string(family.Kind), Removed: run.Last < newest},
			name:  cmp.Or(family.Name, family.ID), family: family,
			prominence: len(family.Members) + len(run.Symbol.Aliases) + len(run.Symbol.Shape.Fields),
		})
		if !listed[family.Module] {
			listed[family.Module] = true
			hits = append(hits, hit{group: group{Package: pkg.Name, Kind: kindModule}, name: family.Module, page: &Page{
				Path: route.Module(pkg.Name, family.Module), Summary: "A module of " + pkg.Name + ".",
			}})
		}
	}
	return hits
}

func compareHits(a, b hit) int {
	switch {
	case a.Kind != b.Kind:
		return cmp.Compare(slices.Index(kindOrder, a.Kind), slices.Index(kindOrder, b.Kind))
	case a.Removed && !b.Removed:
		return +1
	case b.Removed && !a.Removed:
		return -1
	case a.Package != b.Package:
		return strings.Compare(a.Package, b.Package)
	case a.name != b.name:
		return strings.Compare(a.name, b.name)
	case a.family != nil:
		return cmp.Or(cmp.Compare(b.prominence, a.prominence), strings.Compare(a.family.ID, b.family.ID))
	default:
		return strings.Compare(a.page.Path, b.page.Path)
	}
}

// lead returns the member that speaks for a family. Of those that lasted longest, it is the default module's or else
// the newest API version.
func lead(family *model.Family) *model.Member {
	best := family.Members[0]
	for _, member := range family.Members[1:] {
		if later := lastRun(member).Last - lastRun(best).Last; later > 0 || later == 0 && best.APIVersion != "" {
			best = member
		}
	}
	return best
}

func lastRun(member *model.Member) *model.Run { return &member.Runs[len(member.Runs)-1] }

// columns returns what the reader sees of a hit: its name, path, ID and summary.
func (h *hit) columns() []string {
	if h.page != nil {
		return []string{h.name, h.page.Path, "", h.page.Summary}
	}
	symbol := lastRun(lead(h.family)).Symbol
	summary, _ := symbol.Traits.Get(model.TraitSummary)
	return []string{h.name, route.Family(h.Package, h.family.Key), h.family.ID, markup.Summary(cmp.Or(summary.Value, symbol.Description))}
}
