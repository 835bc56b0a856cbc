package reference

import (
	"path"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/version"
)

// index is a package's history with the links between its parts. It is read-only while pages are written.
type index struct {
	Package
	// dir is the package's folder, with a final slash.
	dir string
	// families is sorted by path.
	families []*family
	members  map[model.Key]*member
	root     *module
	// releases has the path of each release's page, from dir.
	releases []string
}

type family struct {
	*model.Family
	// path leads from the package's folder to the family's page.
	path    string
	members []*member
	// shown is the member that the page opens with.
	shown *member
	span
	module *module
	// events are the changes to the family and to the types that it uses, oldest release first.
	events []event
	// successor is the family that this one was renamed to, if any.
	successor *family
	// owned are the methods and operations that belong to the family.
	owned []*family
	// touched is the newest release that changed the family, and typesTouched that changed a type it has referred to.
	touched, typesTouched int
}

type member struct {
	*model.Member
	family *family
	span
	usage
}

// span is the first and the last release that have something.
type span struct{ first, last int }

// final returns the symbol as it last was.
func (m *member) final() *model.Symbol { return m.Runs[len(m.Runs)-1].Symbol }

func newIndex(pkg Package) *index {
	x := &index{Package: pkg, dir: path.Dir(route.Package(pkg.Name)) + "/", members: map[model.Key]*member{}}
	for _, release := range pkg.History.Releases {
		x.releases = append(x.releases, x.local(route.Release(pkg.Name, release.Version)))
	}
	for _, source := range pkg.History.Families {
		x.families = append(x.families, x.newFamily(source))
	}
	x.root = x.newModules()
	slices.SortFunc(x.families, func(a, b *family) int { return strings.Compare(a.path, b.path) })
	return x
}

func (x *index) newFamily(source *model.Family) *family {
	f := &family{Family: source, path: x.local(route.Family(x.Name, source.Key)), span: span{first: len(x.releases)}}
	for _, source := range source.Members {
		m := &member{Member: source, family: f, span: span{source.Runs[0].First, source.Runs[len(source.Runs)-1].Last}}
		f.members = append(f.members, m)
		f.span = span{min(f.first, m.first), max(f.last, m.last)}
		x.members[model.Key{Kind: f.Kind, ID: m.ID}] = m
	}
	for _, m := range f.members {
		if m.last == f.last && (f.shown == nil || preference(m) >= preference(f.shown)) {
			f.shown = m
		}
	}
	f.touched = x.lastTouched(f)
	return f
}

// preference ranks the default module above stable API versions, and those above previews.
func preference(m *member) int {
	switch {
	case m.APIVersion == "":
		return 2
	case version.PreviewAPI(m.APIVersion):
		return 0
	}
	return 1
}

// local turns a path from the site's root into one from the package's folder.
func (x *index) local(sitePath string) string { return strings.TrimPrefix(sitePath, x.dir) }

func (x *index) version(release int) string { return x.History.Releases[release].Version }

// added reports whether something is known to have been absent before its first release.
func (x *index) added(s span) bool {
	_, ok := x.nearestRead(s.first, -1)
	return ok
}

// removal returns the release that something is known to be gone from.
func (x *index) removal(s span) (release int, ok bool) { return x.nearestRead(s.last, +1) }

func (x *index) removed(s span) bool {
	_, ok := x.removal(s)
	return ok
}

// nearestRead returns the next release in the given direction whose API was read.
func (x *index) nearestRead(from, step int) (release int, ok bool) {
	for release = from + step; 0 <= release && release < len(x.releases); release += step {
		if !slices.Contains(x.History.Unread, release) {
			return release, true
		}
	}
	return 0, false
}

// user returns the member with the given ID that is not a type, or nil.
func (x *index) user(id string) *member {
	for _, kind := range kinds {
		if m := x.members[model.Key{Kind: kind.Kind, ID: id}]; m != nil && kind.Kind != model.KindType {
			return m
		}
	}
	return nil
}

// target returns the named type that t refers to, or nil.
func (x *index) target(t *model.Type) *member {
	if t.Kind != model.Ref {
		return nil
	}
	return x.members[model.Key{Kind: model.KindType, ID: t.Name}]
}
