package api

import (
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// sameQuote reports whether two values that descriptions quote are one value, spelled differently.
func sameQuote(a, b string) bool {
	a, b = strings.Trim(a, `"'`), strings.Trim(b, `"'`)
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	boolean := strings.EqualFold(a, "true") || strings.EqualFold(a, "false")
	return a == b || boolean && strings.EqualFold(a, b) || errX == nil && errY == nil && x == y && strings.Count(a+b, ".") < 2
}

// mentions reports whether a description still gives a value, if not in the list that the reader found.
// Where the description quotes anything, a value is a quoted word and not any word of its prose.
func mentions(description, value string) bool {
	if strings.Contains(description, "`") {
		return strings.Contains(description, "`"+value+"`")
	}
	return slices.Contains(strings.FieldsFunc(description, func(r rune) bool { return strings.ContainsRune(" \n,.;'\"", r) }), value)
}

var replaces = traitRule{key: model.TraitReplaces, needs: model.KnowsReplacement}

// replacement compares whether changing a field replaces the resource. A reader takes that only from a stock
// sentence, so the core of the sentence decides whether a side that lacks the trait really says otherwise.
func (w *walker) replacement(old, new *model.Field, at site) {
	// A function's inputs are often described in its resource's words, but it replaces nothing.
	if w.pair.new.Kind == model.KindFunction || old.Description == new.Description && slices.Equal(old.Traits, new.Traits) {
		return
	}
	was, had := w.comparable(&replaces, stated{traits: old.Traits}).traits.Get(replaces.key)
	is, has := w.comparable(&replaces, stated{traits: new.Traits}).traits.Get(replaces.key)
	says := func(f *model.Field, words string) bool { return strings.Contains(f.Description, words) }
	switch {
	case has && !had && !(is.Described && says(old, "this forces a new")):
		w.add(at, finding{rule: rule.ReplacementAdded, described: is.Described})
	case had && !has && !(was.Described && says(new, " forces ")):
		w.add(at, finding{rule: rule.ReplacementRemoved, described: was.Described})
	case !had && !has && w.sdk() && w.sameLanguage && says(new, " forces a new ") && !says(old, " force"):
		w.add(at, finding{rule: rule.ReplacementPossible, described: true})
	}
}

// offeredVersions compares the API versions that stand behind a default module's symbol, or beside it.
func (w *walker) offeredVersions(old, new *model.Symbol, at site) {
	was, had := old.Traits.Get(model.TraitDefaultAPIVersion)
	is, has := new.Traits.Get(model.TraitDefaultAPIVersion)
	oldOthers, newOthers := old.Traits.Values(model.TraitOtherAPIVersion), new.Traits.Values(model.TraitOtherAPIVersion)
	if had && has && was.Value != is.Value {
		f := finding{rule: rule.DefaultVersionChanged, old: was.Value, new: is.Value, described: is.Described}
		if slices.Contains(newOthers, was.Value) || w.new.offers(new, was.Value) {
			f.what = " (" + was.Value + " is still available)"
		} else if len(newOthers) > 0 {
			f.what = " (" + was.Value + " is no longer available)"
		}
		w.add(at, f)
	}
	// Where API versions are modules, the symbols themselves say which came and went.
	if !had || !has || w.new.versioned() || w.old.versioned() {
		return
	}
	for _, v := range oldOthers {
		if v != is.Value && v != was.Value && !slices.Contains(newOthers, v) {
			w.add(at, finding{rule: rule.OtherVersionRemoved, old: v, described: true})
		}
	}
	for _, v := range newOthers {
		if v != was.Value && v != is.Value && !slices.Contains(oldOthers, v) {
			w.add(at, finding{rule: rule.OtherVersionAdded, new: v, described: true})
		}
	}
}

// offers reports whether the side has a symbol's family in the given API version.
func (s *side) offers(symbol *model.Symbol, apiVersion string) bool {
	return slices.ContainsFunc(s.versions()[symbol.Module], func(v *apiVersionOf) bool {
		return v.normal == version.NormalAPI(apiVersion) && v.has(symbol)
	})
}

func (s *side) versioned() bool { return len(s.versions()) > 0 }

// upstreamVersions compares the versions of each upstream API that both sides name.
func (w *walker) upstreamVersions(old, new model.Traits, at site) {
	was, _ := upstreams(old)
	is, providers := upstreams(new)
	for _, provider := range providers {
		before, now := was[provider], is[provider]
		if len(before) == 0 || slices.Equal(before, now) {
			continue
		}
		if lost, gained := without(before, now), without(now, before); len(lost) > 0 && len(gained) > 0 {
			before, now = lost, gained
		}
		w.add(at, finding{
			rule: rule.UpstreamVersionChanged, described: true,
			old: strings.Join(before, " and "), new: strings.Join(now, " and "), what: provider,
		})
	}
}

// upstreams returns the sorted versions of each upstream API, and the APIs in order.
func upstreams(traits model.Traits) (map[string][]string, []string) {
	versions := map[string][]string{}
	var providers []string
	for _, entry := range slices.Compact(slices.Sorted(slices.Values(traits.Values(model.TraitAPIProvider)))) {
		provider, apiVersion, _ := strings.Cut(entry, " ")
		if versions[provider] == nil {
			providers = append(providers, provider)
		}
		versions[provider] = append(versions[provider], apiVersion)
	}
	return versions, providers
}
