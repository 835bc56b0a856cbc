package api

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// bound is a constraint that limits a value, length or count from one end.
type bound struct {
	key, exclusive model.TraitKey
	// sign is 1 where a greater limit allows fewer values, and -1 where it allows more.
	sign float64
	// count marks a lower bound that says nothing at zero.
	count bool
}

var bounds = []bound{
	{key: model.TraitMinimum, exclusive: model.TraitExclusiveMinimum, sign: 1},
	{key: model.TraitMaximum, exclusive: model.TraitExclusiveMaximum, sign: -1},
	{key: model.TraitMinLength, sign: 1, count: true},
	{key: model.TraitMaxLength, sign: -1},
	{key: model.TraitMinItems, sign: 1, count: true},
	{key: model.TraitMaxItems, sign: -1},
	{key: model.TraitMinProperties, sign: 1, count: true},
	{key: model.TraitMaxProperties, sign: -1},
}

// conditions are constraints that can only be told apart, not ordered.
var conditions = []model.TraitKey{model.TraitPattern, model.TraitValidation, model.TraitUniqueItems}

var typeTraitRules = []traitRule{
	{key: model.TraitDiscriminator, added: rule.DiscriminatorAdded, removed: rule.DiscriminatorRemoved, changed: rule.DiscriminatorChanged},
}

// constraints compares the traits of two types.
func (w *walker) constraints(old, new *model.Type, at site) {
	if slices.Equal(old.Traits, new.Traits) {
		return
	}
	for _, b := range bounds {
		was, is := b.limit(old), b.limit(new)
		w.constraint(at, cmp.Or(cmp.Compare(is.tightness, was.tightness), cmp.Compare(is.strict, was.strict)), was.trait, is.trait)
	}
	for _, key := range conditions {
		w.condition(key, old.Traits.Values(key), new.Traits.Values(key), at)
	}
	w.neededFields(old, new, at)
	w.multiple(old.Traits, new.Traits, at)
	w.format(value(old.Traits, model.TraitFormat), value(new.Traits, model.TraitFormat), at)
	// An SDK keeps no discriminator.
	if w.sameLanguage {
		w.traits(typeTraitRules, stated{traits: old.Traits}, stated{traits: new.Traits}, at)
		labelled(model.TraitDiscriminatorValue, old.Traits, new.Traits, func(tag, was, is string) {
			switch {
			case !new.Traits.Has(model.TraitDiscriminator):
			case is == "" && w.new.named(tag) == nil:
				w.report(at, rule.DiscriminatorValueRemoved, tag, "")
			// Where the old type is gone, the value has only followed a rename.
			case was != "" && w.new.named(was) != nil:
				w.add(at, finding{rule: rule.DiscriminatorValueMoved, old: was, new: cmp.Or(is, tag), what: quote(tag)})
			}
		})
	}
}

// constraint reports a constraint that became tighter, if order is positive, or looser. A zero trait is none.
func (w *walker) constraint(at site, order int, old, new model.Trait) {
	if order != 0 {
		w.restate(at, pick(order > 0, rule.ConstraintTightened, rule.ConstraintLoosened), old, new)
	}
}

func (w *walker) restate(at site, r *rule.Rule, old, new model.Trait) {
	f := finding{rule: r, old: spellTrait(old), new: spellTrait(new)}
	old.Value, new.Value = excerpts(plainWords(old.Value), plainWords(new.Value))
	switch {
	case old.Key == "":
		f.what = "now has " + spellTrait(new)
	case new.Key == "":
		f.what = "no longer has " + spellTrait(old)
	default:
		f.what = "now has " + spellTrait(new) + ", not " + pick(old.Key == new.Key, old.Value, spellTrait(old))
	}
	w.add(at, f)
}

// limit is the value of a bound. A greater tightness allows fewer values, and so does being strict.
type limit struct {
	tightness float64
	strict    int
	trait     model.Trait
}

// limit returns the tightest of a type's inclusive and exclusive limits.
func (b bound) limit(t *model.Type) limit {
	tightest := limit{tightness: pick(b.count, 0, math.Inf(-1))}
	for _, trait := range t.Traits {
		if trait.Key != b.key && trait.Key != b.exclusive {
			continue
		}
		number, err := strconv.ParseFloat(trait.Value, 64)
		if err != nil {
			continue
		}
		l := limit{tightness: number * b.sign, trait: trait}
		if trait.Key == b.exclusive && t.Kind == model.Integer {
			l.tightness = math.Floor(l.tightness) + 1
		} else if trait.Key == b.exclusive {
			l.strict = 1
		}
		if l.tightness > tightest.tightness || l.tightness == tightest.tightness && l.strict >= tightest.strict {
			tightest = l
		}
	}
	return tightest
}

func spellTrait(t model.Trait) string { return strings.TrimSpace(string(t.Key) + " " + t.Value) }

func without(values, others []string) []string {
	drop := setOf(others)
	return slices.DeleteFunc(slices.Clone(values), func(v string) bool { return drop[v] })
}

func (w *walker) multiple(olds, news model.Traits, at site) {
	old, had := olds.Get(model.TraitMultipleOf)
	new, has := news.Get(model.TraitMultipleOf)
	tighter, looser := !had || divides(old.Value, new.Value), !has || divides(new.Value, old.Value)
	switch {
	case old == new || tighter && looser:
	case tighter || looser:
		w.constraint(at, pick(tighter, 1, -1), old, new)
	default:
		w.restate(at, rule.ConstraintChanged, old, new)
	}
}

// divides reports whether b is a whole multiple of a, allowing for the rounding of decimal fractions.
func divides(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && y >= x && math.Abs(y/x-math.Round(y/x)) < 1e-9
}

// widerFormats lists the formats that include every value of another.
var widerFormats = map[string][]string{
	"int8": {"int16", "int32", "int64"}, "int16": {"int32", "int64"}, "int32": {"int64", "double"}, "uint32": {"uint64", "int64"},
	"float": {"double"}, "uri": {"uri-reference", "iri", "iri-reference"}, "uri-reference": {"iri-reference"},
	"iri": {"iri-reference"}, "email": {"idn-email"}, "hostname": {"idn-hostname"},
}

func (w *walker) format(old, new string, at site) {
	switch {
	case old == new:
	case old == "":
		w.report(at, pick(new == "int64" || new == "double", rule.WidestFormatAdded, rule.FormatAdded), old, new)
	case new == "":
		w.report(at, rule.FormatRemoved, old, new)
	case slices.Contains(widerFormats[old], new):
		w.report(at, rule.FormatWidened, old, new)
	case slices.Contains(widerFormats[new], old):
		w.report(at, rule.FormatNarrowed, old, new)
	default:
		w.report(at, rule.FormatChanged, old, new)
	}
}
