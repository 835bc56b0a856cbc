package api

import (
	"maps"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// anonymous is the alternative of sending no credentials.
const anonymous = "none"

// security compares the alternative sets of credentials that an operation accepts.
func (w *walker) security(olds, news []string, at site) {
	if slices.Equal(olds, news) {
		return
	}
	at = at.only(model.Input)
	olds = w.withNewNames(olds)
	f := finding{old: strings.Join(olds, " or "), new: strings.Join(news, " or ")}
	if lost := unaccepted(olds, news); len(lost) > 0 {
		f.rule, f.what = rule.SecurityTightened, strings.Join(lost, " or ")+", and needs "+f.new
		w.add(at, f)
	} else if gained := unaccepted(news, olds); len(gained) > 0 {
		f.rule, f.what = rule.SecurityLoosened, strings.Join(gained, " or ")
		w.add(at, f)
	}
}

// schemes compares how the credentials of each scheme are sent. The operations say which are needed.
func (w *walker) schemes(old, new model.Traits, at site) {
	labelled(model.TraitSecurityScheme, old, new, func(name, was, is string) {
		scheme, _, isFlow := strings.Cut(name, " (")
		if is == "" && isFlow && slices.Contains(new, model.Trait{Key: model.TraitSecurityScheme, Value: scheme + ": oauth2"}) {
			is = "none"
		}
		if was != "" && is != "" {
			w.add(at, finding{rule: rule.SchemeChanged, old: was, new: is, what: quote(name)})
		}
	})
}

// withNewNames respells old alternatives with the new name of each scheme that only changed its name, which no request carries.
func (c *comparison) withNewNames(alternatives []string) []string {
	olds, news := schemeForms(c.old.Traits), schemeForms(c.new.Traits)
	heirs := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(news)) {
		if olds[name] == "" {
			heirs[news[name]] = name
		}
	}
	renamed := make([]string, len(alternatives))
	for i, alternative := range alternatives {
		parts := strings.Split(alternative, " + ")
		for j, part := range parts {
			if name, _, _ := strings.Cut(part, "("); news[name] == "" && heirs[olds[name]] != "" {
				parts[j] = heirs[olds[name]] + part[len(name):]
			}
		}
		renamed[i] = strings.Join(parts, " + ")
	}
	return renamed
}

// schemeForms returns all that a package says of each scheme, by its name.
func schemeForms(traits model.Traits) map[string]string {
	forms := map[string]string{}
	for _, entry := range traits.Values(model.TraitSecurityScheme) {
		label, _, _ := strings.Cut(entry, ": ")
		name, _, _ := strings.Cut(label, " (")
		forms[name] += entry[len(name):]
	}
	return forms
}

// unaccepted names those of the held alternatives that meet none of the wanted ones.
func unaccepted(held, wanted []string) []string {
	if len(wanted) == 0 {
		return nil
	}
	if len(held) == 0 {
		held = []string{anonymous}
	}
	// An alternative can be met only by one that has its first credential.
	byFirst := map[string][][]string{}
	for _, alternative := range wanted {
		want := credentials(alternative)
		if len(want) == 0 {
			return nil
		}
		byFirst[want[0]] = append(byFirst[want[0]], want)
	}
	var names []string
	for _, alternative := range held {
		have := credentials(alternative)
		met := func(want []string) bool { return len(without(want, have)) == 0 }
		if !slices.ContainsFunc(have, func(first string) bool { return slices.ContainsFunc(byFirst[first], met) }) {
			names = append(names, pick(len(have) == 0, "anonymous calls", alternative))
		}
	}
	return names
}

// credentials lists each scheme of an alternative, and each scope as "scheme scope".
func credentials(alternative string) []string {
	if alternative == anonymous {
		return nil
	}
	var all []string
	for part := range strings.SplitSeq(alternative, " + ") {
		scheme, scopes, _ := strings.Cut(strings.TrimSuffix(part, ")"), "(")
		all = append(all, scheme)
		for scope := range strings.FieldsFuncSeq(scopes, func(r rune) bool { return r == ',' }) {
			all = append(all, scheme+" "+scope)
		}
	}
	return all
}
