package changelog

import (
	"cmp"
	"html/template"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/release/listing"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

const (
	// shownOfRule is how many changes of one rule show when a release's list opens.
	shownOfRule = 15
	// A list of at most shortList changes is in the page itself, in at most shortTags tags.
	shortList, shortTags = 12, 1000
)

// rangeView is the data of the template "changelog". It holds every pair, and the browser shows those that
// lead from one release to another.
type rangeView struct {
	Name string
	// Versions is oldest first. A step refers to a release by its index here.
	Versions []string
	// Steps is newest first.
	Steps    []*step
	Sections []rangeSection
}

// step is a pair that leads from an earlier release to a later one.
type step struct {
	Pair
	From, To int
	// Old and New are the versions.
	Old, New string
	// Packs holds the step's lists.
	Packs string
	lists []stepList
}

// rangeSection is the changes of one severity.
type rangeSection struct {
	Severity model.Severity
	Title    string
	Lists    []stepList
}

// stepList is a step's changes of one severity.
type stepList struct {
	Step     *step
	Severity model.Severity
	Title    string
	Count    int
	HTML     template.HTML
}

func writeRange(sink output.Sink, t *theme.Theme, pkg Package, feed string) error {
	v := rangeView{Name: text.Visible(pkg.Name), Steps: newSteps(pkg)}
	for _, info := range pkg.Releases {
		v.Versions = append(v.Versions, text.Visible(info.Version))
	}
	if err := parallel.For(len(v.Steps), func(i int) error { return v.Steps[i].write(sink, pkg.Name) }); err != nil {
		return err
	}
	for _, severity := range model.Severities {
		section := rangeSection{Severity: severity}
		for _, s := range v.Steps {
			if i := slices.IndexFunc(s.lists, func(l stepList) bool { return l.Severity == severity }); i >= 0 {
				section.Title, section.Lists = s.lists[i].Title, append(section.Lists, s.lists[i])
			}
		}
		if len(section.Lists) > 0 {
			v.Sections = append(v.Sections, section)
		}
	}
	return t.Write(sink, theme.Page{
		Path: route.Changelog(pkg.Name), Title: "Changelog of " + v.Name, Template: "changelog", Data: &v, Package: pkg.Name, Crumbs: pkg.Crumbs,
		Feed: feed, Styles: []string{"listing.css", Style}, Scripts: []string{"lazy.js", "changelog.js"},
	})
}

func newSteps(pkg Package) []*step {
	index := map[string]int{}
	for i, info := range pkg.Releases {
		index[info.Version] = i
	}
	var steps []*step
	for _, pair := range pkg.Pairs {
		old, new := pair.Report.Old.Version, pair.Report.New.Version
		if index[old] < index[new] {
			steps = append(steps, &step{Pair: pair, From: index[old], To: index[new], Old: text.Visible(old), New: text.Visible(new)})
		}
	}
	slices.SortFunc(steps, func(a, b *step) int { return cmp.Or(b.To-a.To, a.From-b.From) })
	return steps
}

// write puts the step's lists in packs of their own, which a later release therefore leaves alone.
func (s *step) write(sink output.Sink, pkg string) error {
	root, w := route.Root(route.Changelog(pkg)), listing.NewWriter(sink)
	changes := listing.Changes{Brief: true, Reference: func(c *model.Change) string {
		return root + listing.Reference(pkg, s.Report, c)
	}}
	for _, section := range summary.Sections(s.Report.Changes) {
		rules, shown := changes.Section(section, shownOfRule), 0
		if section.Count <= shortList && section.Severity != model.Docs {
			shown = len(rules)
		}
		s.lists = append(s.lists, stepList{
			Step: s, Severity: section.Severity, Title: section.Title, Count: section.Count,
			HTML: w.List(rules, shown, shortTags),
		})
	}
	var err error
	s.Packs, err = w.Close()
	return err
}
