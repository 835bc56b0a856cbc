package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// traitRule says which rules judge a trait. A nil rule keeps silent.
type traitRule struct {
	key                     model.TraitKey
	added, removed, changed *rule.Rule
	// needs is what both sides must know for the trait to be compared, unless a description states it.
	needs model.Facets
	// repeats says that each value is a fact of its own.
	repeats bool
	// absent is the value that the trait has when it is not stated.
	absent string
	// quoted marks a value that a description may word in any way. One that a description only begins or
	// ceases to state has not changed.
	quoted bool
	// sent marks a trait that in an SDK says what may be sent, even on a field that also comes back.
	sent bool
	// withinVersion marks a trait that differs between API versions as a matter of course.
	withinVersion bool
}

var fieldTraitRules = []traitRule{
	{key: model.TraitDefault, needs: model.KnowsDefaults, quoted: true, sent: true,
		added: rule.DefaultAdded, removed: rule.DefaultRemoved, changed: rule.DefaultChanged},
	{key: model.TraitDefaultEnv, needs: model.KnowsDefaults, repeats: true, sent: true,
		added: rule.EnvironmentAdded, removed: rule.EnvironmentRemoved},
	{key: model.TraitConstant, needs: model.KnowsConstants, quoted: true,
		added: rule.ConstantAdded, removed: rule.ConstantRemoved, changed: rule.ConstantChanged},
	{key: model.TraitSecret, needs: model.KnowsSecrets, added: rule.SecretAdded, removed: rule.SecretRemoved},
	{key: model.TraitComputed, added: rule.FallbackAdded, removed: rule.FallbackRemoved},
	{key: model.TraitPossibleValue, repeats: true, quoted: true, sent: true,
		added: rule.PossibleValueAdded, removed: rule.PossibleValueRemoved},
	{key: model.TraitStyle, absent: "the default", changed: rule.StyleChanged},
	{key: model.TraitExample, repeats: true, added: rule.ExampleChanged, removed: rule.ExampleChanged},
}

var symbolTraitRules = []traitRule{
	{key: model.TraitScope, changed: rule.ScopeChanged},
	{key: model.TraitNotServed, withinVersion: true, added: rule.ServingStopped, removed: rule.ServingStarted},
	{key: model.TraitStorage, withinVersion: true, added: rule.StorageMoved},
	{key: model.TraitKeepsUnknown, added: rule.ObjectOpened, removed: rule.ObjectPruned},
	{key: model.TraitPlural, changed: rule.PluralChanged},
	{key: model.TraitSubresource, repeats: true, added: rule.SubresourceAdded, removed: rule.SubresourceRemoved},
	{key: model.TraitServer, repeats: true, added: rule.ServerAdded, removed: rule.ServerRemoved},
	{key: model.TraitLongRunning, added: rule.PollingAdded, removed: rule.PollingRemoved},
	{key: model.TraitOperationID, added: rule.OperationIDAdded, removed: rule.OperationIDRemoved, changed: rule.OperationIDChanged},
}

// stated is a list of traits with the description that some of them were read from.
type stated struct {
	traits      model.Traits
	description string
}

func (w *walker) fieldTraits(old, new *model.Field, at site) {
	if slices.Equal(old.Traits, new.Traits) {
		return
	}
	if new.Type.Kind == model.Ref && !w.sdk() {
		// A field repeats the default of its named type.
		at = w.copiedFrom(at, new.Type.Name)
	}
	w.traits(fieldTraitRules, stated{old.Traits, old.Description}, stated{new.Traits, new.Description}, at)
	w.languageNames(old.Traits, new.Traits, new.Name, at)
	labelled(model.TraitEncoding, old.Traits, new.Traits, func(name, was, is string) {
		w.add(at, finding{rule: rule.EncodingChanged, old: cmp.Or(was, "the default"), new: cmp.Or(is, "the default"), what: quote(name)})
	})
}

func (w *walker) symbolTraits(old, new *model.Symbol, at site) {
	if slices.Equal(old.Traits, new.Traits) {
		return
	}
	was, is := stated{old.Traits, old.Description}, stated{new.Traits, new.Description}
	w.traits(symbolTraitRules, was, is, at)
	w.traits(fieldTraitRules, was, is, at)
	w.languageNames(old.Traits, new.Traits, new.Name, at)
	w.description(value(old.Traits, model.TraitSummary), value(new.Traits, model.TraitSummary), at, "")
	w.security(old.Traits.Values(model.TraitSecurity), new.Traits.Values(model.TraitSecurity), at)
	w.schemes(old.Traits, new.Traits, at)
	if !w.acrossVersions {
		w.offeredVersions(old, new, at)
		w.upstreamVersions(old.Traits, new.Traits, at)
	}
}

func value(traits model.Traits, key model.TraitKey) string {
	trait, _ := traits.Get(key)
	return trait.Value
}

func (w *walker) traits(rules []traitRule, old, new stated, at site) {
	for i := range rules {
		r := &rules[i]
		was, is := w.comparable(r, old), w.comparable(r, new)
		at := pick(r.sent && w.sdk(), at.only(model.Input), at)
		switch {
		case len(was.traits)+len(is.traits) == 0 || r.withinVersion && w.acrossVersions:
		case r.repeats:
			w.loneTraits(r, was, is, at, false)
			w.loneTraits(r, is, was, at, true)
		default:
			w.singleTrait(r, was.traits, is.traits, at)
		}
	}
}

// comparable returns the traits that a rule judges, without those that the other side could not know.
// An SDK respells the values in a description for its language.
func (w *walker) comparable(r *traitRule, s stated) stated {
	var traits model.Traits
	for _, t := range s.traits {
		if t.Key == r.key && pick(t.Described, w.sameLanguage, w.knows&r.needs == r.needs) {
			traits = append(traits, t)
		}
	}
	return stated{traits, s.description}
}

func (w *walker) singleTrait(r *traitRule, olds, news model.Traits, at site) {
	old, had := olds.Get(r.key)
	new, has := news.Get(r.key)
	f := finding{old: cmp.Or(old.Value, r.absent), new: cmp.Or(new.Value, r.absent), described: old.Described || new.Described}
	switch {
	case had && has || r.absent != "":
		if f.old != f.new && !(f.described && sameQuote(f.old, f.new)) {
			f.rule = r.changed
		}
	case f.described && r.quoted:
	default:
		f.rule = pick(has, r.added, r.removed)
	}
	if f.rule != nil {
		w.add(at, f)
	}
}

// loneTraits reports the values that only one side states.
func (w *walker) loneTraits(r *traitRule, one, other stated, at site, isNew bool) {
	known := setOf(other.traits.Values(r.key))
	for _, t := range one.traits {
		quoted := t.Described && r.quoted
		if known[t.Value] || quoted && (len(known) == 0 || mentions(other.description, t.Value)) {
			continue
		}
		f := finding{rule: pick(isNew, r.added, r.removed), described: t.Described}
		if f.rule != rule.ExampleChanged {
			*pick(isNew, &f.new, &f.old) = t.Value
		}
		w.add(at, f)
	}
}

func setOf(values []string) map[string]bool {
	set := make(map[string]bool, len(values))
	for _, v := range values {
		set[v] = true
	}
	return set
}

// labelled visits the repeats of a trait whose values are "label: text". A label that one side lacks has no text there.
func labelled(key model.TraitKey, old, new model.Traits, visit func(label, old, new string)) {
	texts := map[string][2]string{}
	for i, traits := range []model.Traits{old, new} {
		for _, entry := range traits.Values(key) {
			label, text, ok := strings.Cut(entry, ": ")
			if !ok {
				label, text, _ = strings.Cut(entry, ":")
			}
			both := texts[label]
			both[i] = text
			texts[label] = both
		}
	}
	for _, label := range slices.Sorted(maps.Keys(texts)) {
		if both := texts[label]; both[0] != both[1] {
			visit(label, both[0], both[1])
		}
	}
}
