package api

import (
	"slices"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// unions compares two types of which at least one resolves to a union. The other counts as a union of one.
func (w *walker) unions(old, new *model.Type, at site) {
	o, n := w.old.resolve(old), w.new.resolve(new)
	olds, news := members(old, o), members(new, n)
	olds, news = w.old.flatten(olds, w.new.families(news)), w.new.flatten(news, w.old.families(olds))
	pairs, removed, added := w.pairVariants(olds, news)
	if slices.ContainsFunc(removed, w.old.unread) || slices.ContainsFunc(added, w.new.unread) {
		// A variant that was not read may be any of those left over.
		removed, added, w.pair.unread = nil, nil, true
	} else if len(pairs) == 0 {
		w.retype(at, rule.TypeChanged)
		return
	}
	w.nullability(o, n, at)
	if o.Kind == n.Kind {
		w.constraints(o, n, at)
		w.fields(o.Fields, n.Fields, at)
	}
	oldPlain, newPlain := w.old.plainKinds(olds), w.new.plainKinds(news)
	oldEnums, newEnums := w.old.enumKinds(olds), w.new.enumKinds(news)
	for _, variant := range removed {
		if len(removed)*len(news) > maxTrials || !absorbed(variant, news) {
			w.loneVariant(variant, w.old, newPlain, newEnums, at)
		}
	}
	for _, variant := range added {
		w.loneVariant(variant, w.new, oldPlain, oldEnums, at)
	}
	at.variant = true
	for _, p := range pairs {
		at.open = newPlain.covers(w.new.resolve(p[1]))
		w.types(p[0], p[1], at)
	}
}

// coversVariants reports whether free is an object that takes any fields, and union, of side s, has only objects.
func (w *walker) coversVariants(free, union *model.Type, s *side) bool {
	return union.Kind == model.Union && free.Kind == model.Object && len(free.Fields)+len(free.Traits) == 0 && !w.sdk() &&
		!slices.ContainsFunc(s.flatten(union.Variants, nil), func(variant *model.Type) bool { return !keyed(s.resolve(variant)) })
}

// loneVariant reports a variant that only side s has. plain and enums are the other side's kinds of scalar.
func (w *walker) loneVariant(variant *model.Type, s *side, plain, enums kinds, at site) {
	t := s.resolve(variant)
	isNew := s == w.new
	f := finding{rule: pick(isNew, rule.VariantAdded, rule.VariantRemoved)}
	switch {
	case plain.covers(t):
		if len(t.Enum) == 0 || w.knows&model.KnowsEnums == 0 {
			return
		}
		f.rule, f.what = pick(isNew, rule.OpenEnumAdded, rule.OpenEnumRemoved), listValues(t.Enum)
	case isPlain(t) && enums.has(t.Kind):
		f.rule = pick(isNew, rule.EnumOpened, rule.EnumClosed)
	}
	*pick(isNew, &f.new, &f.old) = s.spellVariant(variant)
	w.add(at, f)
}

// spellVariant names a variant so that it can be told from its siblings.
func (s *side) spellVariant(t *model.Type) string {
	switch {
	case len(t.Enum) > 0:
		return t.String() + " (" + listValues(t.Enum) + ")"
	case t.Kind == model.Object && t.Name != "":
		return t.Name
	case len(t.Fields) > 0:
		var required, all []string
		for _, f := range t.Fields {
			if tag := s.tag(&f); tag != "" {
				return "object with " + f.Name + " " + quote(tag)
			}
			if all = append(all, f.Name); f.Required {
				required = append(required, f.Name)
			}
		}
		return "object with " + listWords(slices.Compact(pick(len(required) > 0, required, all)))
	}
	return t.String()
}

func members(written, resolved *model.Type) []*model.Type {
	if resolved.Kind == model.Union {
		return resolved.Variants
	}
	return []*model.Type{written}
}

func (s *side) unread(t *model.Type) bool { return s.resolve(t).Kind == model.Unknown }

// families returns the families of the named types among variants.
func (s *side) families(variants []*model.Type) map[string]bool {
	families := map[string]bool{}
	for _, variant := range variants {
		if target := s.target(variant); target != nil {
			families[target.Family] = true
		}
	}
	return families
}

// flatten replaces named unions by their variants, except those that the other side names too.
func (s *side) flatten(variants []*model.Type, shared map[string]bool) []*model.Type {
	var flat []*model.Type
	seen := map[*model.Type]bool{}
	for queue := slices.Clip(variants); len(queue) > 0; queue = queue[1:] {
		variant := queue[0]
		if seen[variant] {
			continue
		}
		seen[variant] = true
		if target := s.target(variant); target != nil && target.Shape.Kind == model.Union && !shared[target.Family] {
			queue = append(queue, target.Shape.Variants...)
		} else {
			flat = append(flat, variant)
		}
	}
	return flat
}

// kinds is a set of type kinds.
type kinds uint32

func (k kinds) has(kind model.TypeKind) bool { return k&(1<<kind) != 0 }

// covers reports whether plain values of these kinds include every value of the resolved type t.
func (k kinds) covers(t *model.Type) bool {
	return k.has(model.Any) || k.has(t.Kind) || t.Kind == model.Integer && k.has(model.Number)
}

// isPlain reports whether t takes every value of its kind.
func isPlain(t *model.Type) bool {
	switch t.Kind {
	case model.Any, model.String, model.Integer, model.Number, model.Boolean:
		return len(t.Traits) == 0 && (len(t.Enum) == 0 || t.Open)
	}
	return false
}

func (s *side) plainKinds(variants []*model.Type) kinds { return s.kindsOf(variants, isPlain) }

func (s *side) enumKinds(variants []*model.Type) kinds {
	return s.kindsOf(variants, func(t *model.Type) bool { return len(t.Enum) > 0 })
}

func (s *side) kindsOf(variants []*model.Type, include func(*model.Type) bool) kinds {
	var set kinds
	for _, variant := range variants {
		if t := s.resolve(variant); include(t) {
			set |= 1 << t.Kind
		}
	}
	return set
}
