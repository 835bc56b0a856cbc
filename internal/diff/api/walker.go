package api

import (
	"cmp"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// walker compares the two symbols of one pair at a time. It only reads the comparison, so several run at once.
type walker struct {
	*comparison
	pair *pair
	// path holds the names of the fields around the current site.
	path []string
	// expanded holds the references that were followed in place.
	expanded map[expansion]bool
	// full says that the comparison has no room for more pairs of differently named types.
	full bool
}

// site is a place in a pair of symbols.
type site struct {
	// depth is the number of names in the walker's path that lead here.
	depth int
	// dir is the directions under comparison, and travel all those that the fields on the way have on either side.
	dir, travel model.Direction
	place       *model.Place
	// old and new are the innermost fields, and nil on the symbol itself.
	old, new *model.Field
	// item says that the site is an element of the field's list or map.
	item bool
	// variant says that the site is a member of a union, which answers for null itself.
	variant bool
	// open says that the union also takes any plain value, so that an enum in it only documents.
	open bool
	// source is where the reader took what is at the site from, if it was not written there.
	source *source
}

// only narrows the site to the given directions.
func (at site) only(dir model.Direction) site {
	at.dir &= dir
	return at
}

// finding is a difference whose direction is not final: that of a named type depends on its users.
type finding struct {
	rule *rule.Rule
	// ifOpen replaces the rule where the named enum is used only beside a plain value.
	ifOpen         *rule.Rule
	old, new, what string
	// value is the enum value that the finding concerns.
	value     string
	described bool

	dir, travel model.Direction
	field       string
	place       *model.Place
	item        bool
	source      *source
	pos         model.Pos
	// gone says that pos is in the old release.
	gone bool
}

// link is a reference that both symbols of a pair make at one site.
type link struct {
	old, new *model.Symbol
	edge
}

// report records a difference between old and new at a site.
func (w *walker) report(at site, r *rule.Rule, old, new string) {
	w.add(at, finding{rule: r, old: old, new: new})
}

func (w *walker) add(at site, f finding) {
	if at.dir&f.rule.Directions() == 0 {
		return
	}
	f.dir, f.travel, f.source = at.dir, at.travel, at.source
	f.field, f.place, f.item = w.fieldPath(at), at.place, at.item
	f.pos, f.gone = w.position(at)
	w.pair.findings = append(w.pair.findings, f)
}

func (w *walker) fieldPath(at site) string { return strings.Join(w.path[:at.depth], ".") }

// position returns the best known place of a site, and whether that is in the old release.
func (w *walker) position(at site) (model.Pos, bool) {
	field, symbol := at.new, w.pair.new
	gone := at.new == nil && at.old != nil
	if gone {
		field, symbol = at.old, w.pair.old
	}
	if field != nil {
		return symbol.FieldPos(field), gone
	}
	return symbol.Pos, gone
}

// enter returns the site of a pair of fields, of which one may be nil. It ends the use of any deeper site.
func (w *walker) enter(at site, old, new *model.Field) site {
	field := cmp.Or(new, old)
	travel := at.travel & (field.Direction | cmp.Or(old, new).Direction)
	inner := site{depth: at.depth, dir: at.dir, travel: travel, place: at.place, old: old, new: new, source: at.source}
	if field.Place != nil {
		inner.place = field.Place
	}
	if field.Place == nil || field.Place.In != model.InBody {
		w.path = append(w.path[:at.depth], field.Name)
		inner.depth++
	}
	return inner
}

// hidden reports whether a gap may hide what only one side has at a site.
func (w *walker) hidden(at site) bool {
	pos, gone := w.position(at)
	if gone {
		return w.new.blind.hidesField(w.pair.new.Key, w.fieldPath(at), pos)
	}
	return w.old.blind.hidesField(w.pair.old.Key, w.fieldPath(at), pos)
}

// walk fills in the findings and links of a pair.
func (w *walker) walk(p *pair) {
	old, new := p.old, p.new
	if old == nil || new.Kind == model.KindConfig && w.knows&model.KnowsConfig == 0 {
		return
	}
	w.pair, w.expanded = p, nil
	at := site{dir: model.Both, travel: model.Both}
	if old != new {
		w.symbol(old, new, at)
	}
	// Across API versions even equal references must be followed, as nothing else pairs their targets.
	if p.same = !w.acrossVersions && old.ID == new.ID && old.Shape.Equal(new.Shape); p.same {
		return
	}
	if new.Kind == model.KindOperation {
		w.operation(old, new, at)
		return
	}
	// Where one type stands in for another, the fields that use them answer for null.
	at.variant = old.Family != new.Family
	w.types(old.Shape, new.Shape, at)
}

// symbol compares all of two symbols but their shapes and aliases.
func (w *walker) symbol(old, new *model.Symbol, at site) {
	switch {
	case w.acrossVersions:
	case old.ID == new.ID:
		// An SDK names a type after its input twin or its output twin, whichever is in use.
		if old.CodeName != new.CodeName && old.CodeName != "" && new.CodeName != "" && (new.Kind != model.KindType || twinOf(old) == twinOf(new)) {
			w.codeName(old.CodeName, new.CodeName, at)
		}
	case new.Kind == model.KindResource:
		w.report(at, rule.ResourceRenamed, old.ID, new.ID)
	case new.Kind == model.KindType && w.sameLanguage && w.new.named(old.ID) == nil && !w.new.blind.Hides(old):
		w.typeRenamed(at)
	}
	w.description(old.Description, new.Description, at, "")
	w.deprecation(old.Deprecated, new.Deprecated, at, "")
	w.examples(old.Examples, new.Examples, at)
	w.symbolTraits(old, new, at)
}

func (w *walker) typeRenamed(at site) {
	w.report(at, pick(w.sdk(), rule.SDKTypeRenamed, rule.TypeRenamed), w.pair.old.ID, w.pair.new.ID)
}

// twinOf returns the directions that an SDK may declare a type for. Its name is that of the input twin,
// unless there is only the output twin: outputs.Tail or types.output.Tail.
func twinOf(s *model.Symbol) model.Direction {
	if name := "." + s.CodeName; strings.Contains(name, ".outputs.") || strings.Contains(name, ".output.") {
		return model.Output
	}
	return model.Both
}

func pick[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}
