package prose

import (
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// Field returns what the description of an input says of its default, of replacement and of its
// possible values, sorted by key.
func Field(description string) model.Traits {
	if strings.Contains(description, "<span pulumi-lang-") {
		description = languageSpan.ReplaceAllString(description, "$1")
	}
	var traits model.Traits
	if value, ok := defaultValue(description); ok {
		traits = append(traits, described(model.TraitDefault, value))
	}
	if forcesReplacement(description) {
		traits = append(traits, described(model.TraitReplaces, ""))
	}
	for _, value := range possibleValues(description) {
		traits = append(traits, described(model.TraitPossibleValue, value))
	}
	return traits
}

var languageSpan = regexp.MustCompile(`<span(?:\s+pulumi-lang-\w+="[^"]*")+>([^<]*)</span>`)

// defaultValue reads "Defaults to `x`." and its rewordings. Sentences that disagree yield nothing.
func defaultValue(text string) (string, bool) {
	var values []string
	for r := range mentions(text, "efault") {
		if !r.opensClause("d", "the", "this", "it", "and", "which", "value", "will") {
			continue
		}
		r.skip("s")
		r.word("value")
		if !r.word("to", "is", ":") {
			continue
		}
		r.word(":")
		value, ok := r.value()
		r.aside()
		if ok && (r.atEnd() || r.word("if not specified", "if unspecified", "if not set", "if omitted", "when omitted")) {
			values = append(values, value)
		}
	}
	if values = slices.Compact(values); len(values) != 1 {
		return "", false
	}
	return values[0], true
}

// forcesReplacement looks for "Changing this forces a new resource" and its rewordings. Where only
// some changes do ("from `a` to `b`"), words come between the subject and the verb, and it is no match.
func forcesReplacement(text string) bool {
	for r := range mentions(text, "hanging") {
		if !r.opensClause("c", "and", "that") {
			continue
		}
		switch {
		case r.word("this", "it", "these"):
			r.word("value", "values", "field", "property", "argument", "attribute", "setting", "parameter", "block")
		case r.word("the"):
			r.subject()
		default:
			r.enclosed("`", "`")
		}
		r.word("will")
		if r.word("recreates", "recreate") || r.word("forces", "force", "creates", "create") && r.namesReplacement() {
			return true
		}
	}
	return false
}

// subject consumes the name of what changes.
func (r *reader) subject() {
	if _, ok := r.enclosed("`", "`"); !ok {
		r.bareWord()
	}
}

// namesReplacement reports whether the next few words are like "a new", "database recreation" or
// "the table to be recreated".
func (r *reader) namesReplacement() bool {
	for range 5 {
		switch r.bareWord() {
		case "new", "replacement", "replaced", "recreation", "re-creation", "recreated", "creation", "created":
			return true
		}
	}
	return false
}

// possibleValues reads "Possible values are `a`, `b` and `c`." and its rewordings, sorted.
func possibleValues(text string) []string {
	var values []string
	for _, noun := range [...]string{"alue", "ption"} {
		for r := range mentions(text, noun) {
			if !r.follows("possible", "possibles", "valid", "allowed", "accepted", "supported", "available", "acceptable") {
				continue
			}
			r.skip("s")
			r.word("are", "is", "include", "includes", "can be")
			r.word("one of", "the following")
			r.word(":")
			values = append(values, r.list()...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
