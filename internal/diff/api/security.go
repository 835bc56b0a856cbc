package api

import (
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
		if was != "" && is != "" {
			w.add(at, finding{rule: rule.SchemeChanged, old: was, new: is, what: quote(name)})
		}
	})
}

// unaccepted names those of the held alternatives that meet none of the wanted ones.
func unaccepted(held, wanted []string) []string {
	if len(wanted) == 0 {
		return nil
	}
	if len(held) == 0 {
		held = []string{anonymous}
	}
	var names []string
	for _, alternative := range held {
		have := credentials(alternative)
		if !slices.ContainsFunc(wanted, func(want string) bool { return len(without(credentials(want), have)) == 0 }) {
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
