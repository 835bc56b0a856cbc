package changelog

import (
	"cmp"
	"fmt"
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
	stepContent
}

// stepContent is a step's lists, with the packs that hold them.
type stepContent struct {
	Packs string
	Lists []stepList
}

// rangeSection is the changes of one severity.
type rangeSection struct {
	Severity model.Severity
	Title    string
	Lists    []sectionList
}

// sectionList is a list with the step that it belongs to.
type sectionList struct {
	Step *step
	stepList
}

// stepList is a step's changes of one severity.
type stepList struct {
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
	err := parallel.For(len(v.Steps), func(i int) (err error) {
		s := v.Steps[i]
		key := fmt.Sprintf("changelog %q %d %s", pkg.Name, s.From, pkg.ReleaseKeys[s.To])
		s.stepContent, err = output.Reuse(sink, pkg.Store, key, func(sink output.Sink) (stepContent, error) { return s.write(sink, pkg.Name) })
		return err
	})
	if err != nil {
		return err
	}
	for _, severity := range model.Severities {
		section := rangeSection{Severity: severity}
		for _, s := range v.Steps {
			if i := slices.IndexFunc(s.Lists, func(l stepList) bool { return l.Severity == severity }); i >= 0 {
				section.Title, section.Lists = s.Lists[i].Title, append(section.Lists, sectionList{s, s.Lists[i]})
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
func (s *step) write(sink output.Sink, pkg string) (content stepContent, err error) {
	root, w := route.Root(route.Changelog(pkg)), listing.NewWriter(sink)
	changes := listing.Changes{Brief: true, Reference: func(c *model.Change) string {
		return root + listing.Reference(pkg, s.Report, c)
	}}
	for _, section := range summary.Sections(s.Report.Changes) {
		rules, shown := changes.Section(section, shownOfRule), 0
		if section.Count <= shortList && section.Severity != model.Docs {
			shown = len(rules)
		}
		content.Lists = append(content.Lists, stepList{
			Severity: section.Severity, Title: section.Title, Count: section.Count,
			HTML: w.List(rules, shown, shortTags),
		})
	}
	content.Packs, err = w.Close()
	return content, err
}
