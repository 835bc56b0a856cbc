package api

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// twins are the fields of one name: the one that is sent and the one that comes back, often the same.
type twins struct{ input, output *model.Field }

func (t twins) any() *model.Field { return cmp.Or(t.input, t.output) }

// takeTwins splits off the leading fields with the given name.
func takeTwins(fields []model.Field, name string) (twins, []model.Field) {
	var t twins
	for ; len(fields) > 0 && fields[0].Name == name; fields = fields[1:] {
		if fields[0].Direction&model.Input != 0 {
			t.input = &fields[0]
		}
		if fields[0].Direction&model.Output != 0 {
			t.output = &fields[0]
		}
	}
	return t, fields
}

// fields compares two lists of fields that are sorted by name.
func (w *walker) fields(olds, news []model.Field, at site) {
	var removed, added []twins
	for len(olds) > 0 || len(news) > 0 {
		var name string
		if len(news) == 0 || len(olds) > 0 && olds[0].Name < news[0].Name {
			name = olds[0].Name
		} else {
			name = news[0].Name
		}
		var old, new twins
		old, olds = takeTwins(olds, name)
		new, news = takeTwins(news, name)
		switch {
		case old.any() != nil && new.any() != nil:
			w.twins(old, new, at)
		case old.any() != nil:
			removed = append(removed, old)
		case new.any() != nil:
			added = append(added, new)
		}
	}
	w.unpaired(removed, added, at)
}

// twins compares the fields of one name, in each direction.
func (w *walker) twins(old, new twins, at site) {
	if old.input == old.output && new.input == new.output {
		w.slot(old.input, new.input, at, rule.FieldRemoved)
		return
	}
	remains := new.any() != nil
	w.slot(old.input, new.input, at.only(model.Input), pick(remains, rule.InputRemoved, rule.FieldRemoved))
	w.slot(old.output, new.output, at.only(model.Output), pick(remains, rule.OutputRemoved, rule.FieldRemoved))
}

// slot compares two fields of which either may be missing.
func (w *walker) slot(old, new *model.Field, at site, removal *rule.Rule) {
	if at.dir == 0 || old == nil && new == nil {
		return
	}
	at = w.enter(at, old, new)
	switch {
	case old != nil && new != nil && declared(old) && !declared(new):
		w.report(at, rule.FieldRemoved, old.Type.String(), "")
	case old != nil && new != nil && !declared(old) && declared(new):
		w.report(at, rule.FieldAdded, "", new.Type.String())
	case old != nil && new != nil:
		w.field(old, new, at)
	case w.hidden(at):
	case new == nil:
		w.report(at, removal, old.Type.String(), "")
	default:
		w.addition(at, rule.FieldAdded, rule.RequiredFieldAdded)
	}
}

// declared reports whether a schema describes a field, and does not merely require it.
func declared(f *model.Field) bool { return !f.Traits.Has(model.TraitUndeclared) }

// addition reports the new field of a site.
func (w *walker) addition(at site, optional, required *rule.Rule) {
	if at.new.Required {
		w.report(at, required, "", at.new.Type.String())
		at = at.only(model.Output)
	}
	w.report(at, optional, "", at.new.Type.String())
}

// unpaired reports fields that only one side has. A list whose name and type became singular is one change,
// and so is the reverse.
func (w *walker) unpaired(removed, added []twins, at site) {
	var byName map[string]*twins
	if len(removed) > 0 {
		byName = make(map[string]*twins, len(added))
		for i := range added {
			byName[added[i].any().Name] = &added[i]
		}
	}
	for _, old := range removed {
		var new twins
		for _, name := range otherNumber(old.any().Name) {
			if heir := byName[name]; heir != nil && heir.any() != nil && w.wrapping(old.any().Type, heir.any().Type) != nil {
				new, *heir = *heir, twins{}
				break
			}
		}
		w.twins(old, new, at)
	}
	for _, new := range added {
		w.twins(twins{}, new, at)
	}
}

// otherNumber returns the possible plurals and singulars of an English name.
func otherNumber(name string) []string {
	var names []string
	for _, ending := range [][2]string{{"", "s"}, {"", "es"}, {"y", "ies"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			names = append(names, stem+ending[1])
		}
		if stem, ok := strings.CutSuffix(name, ending[1]); ok {
			names = append(names, stem+ending[0])
		}
	}
	return names
}

// field compares two fields at their own site.
func (w *walker) field(old, new *model.Field, at site) {
	w.requirement(old.Required, new.Required, at)
	if old.Name == new.Name {
		w.codeName(cmp.Or(old.CodeName, old.Name), cmp.Or(new.CodeName, new.Name), at)
	} else {
		// A program knows the field by its old name.
		w.path[at.depth-1] = old.Name
	}
	was, is := w.old.inherit(old, new), w.new.inherit(new, old)
	w.description(was.Description, is.Description, at, "")
	w.deprecation(was.Deprecated, is.Deprecated, at, "")
	w.fieldTraits(was, is, at)
	w.replacement(was, is, at)
	w.types(old.Type, new.Type, at)
}

func (w *walker) requirement(was, is bool, at site) {
	if !w.pair.root() && w.knows&model.KnowsNestedPresence == 0 {
		at = at.only(model.Input)
	}
	if w.pair.new.Kind == model.KindFunction && w.knows&model.KnowsRequiredArguments == 0 {
		at = at.only(model.Output)
	}
	switch {
	case was == is || w.knows&model.KnowsRequired == 0:
	case is:
		w.report(at, rule.RequirementAdded, "optional", "required")
		w.report(at, rule.PresenceAdded, "optional", "required")
	default:
		w.report(at, rule.RequirementRemoved, "required", "optional")
		w.report(at, rule.PresenceRemoved, "required", "optional")
	}
}

// inherit returns a field with what its named type states on its behalf, so that moving a description,
// deprecation or default between the two is no change. Between two references, the types speak for themselves.
func (s *side) inherit(f, other *model.Field) *model.Field {
	inline := other.Type.Kind != model.Ref
	if f.Type.Kind != model.Ref ||
		!inline && f.Description == other.Description && f.Deprecated == other.Deprecated && len(f.Traits) == len(other.Traits) {
		return f
	}
	target := s.target(f.Type)
	if target == nil {
		return f
	}
	heir := *f
	if f.Description == "" && other.Description != "" {
		heir.Description = target.Description
	}
	if f.Deprecated == "" && (inline || other.Deprecated != "") {
		heir.Deprecated = target.Deprecated
	}
	for _, trait := range target.Traits {
		if !f.Traits.Has(trait.Key) && (inline || other.Traits.Has(trait.Key)) {
			heir.Traits = append(slices.Clip(heir.Traits), trait)
		}
	}
	return &heir
}
