package api

import (
	"strconv"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// quotedValues has the rules whose old and new are values or names, which a message puts in quotes.
var quotedValues = setOf([]string{
	rule.DefaultAdded.ID, rule.DefaultRemoved.ID, rule.DefaultChanged.ID,
	rule.ConstantAdded.ID, rule.ConstantRemoved.ID, rule.ConstantChanged.ID,
	rule.PossibleValueAdded.ID, rule.PossibleValueRemoved.ID, rule.EnumValueAdded.ID, rule.EnumValueRemoved.ID,
	rule.ParameterRenamed.ID, rule.DiscriminatorChanged.ID,
})

func (c *comparison) message(v *verdict) string {
	words := rule.Words{It: v.subject(), Old: v.old, New: v.new, What: v.what}
	if quotedValues[v.rule.ID] {
		old, new := excerpts(v.old, v.new)
		words.Old, words.New = quote(old), quote(new)
	}
	// Equal messages are grouped, so a symbol's own API version stays out of them.
	old, new := v.pair.old, v.pair.new
	beside := old.Module == new.Module && (old.APIVersion == new.APIVersion || c.acrossVersions)
	oldName := pick(beside && old.Name != new.Name, old.Name, old.ID)
	renamed := v.rule.ID == rule.TypeRenamed.ID || v.rule == rule.ResourceRenamed
	if renamed {
		words.Old = oldName
	}
	text := v.rule.Say(words)
	if !v.pair.root() && !renamed && c.identity(old) != c.identity(new) {
		text += ", compared with " + oldName
	}
	if v.described {
		text += ", per the description"
	}
	if v.idle && v.severity == model.Caution {
		text += pick(len(v.reach) == 0, " (nothing uses this type directly)", " (it is never sent or returned)")
	}
	return sentence(text)
}

// subject names the thing that changed.
func (v *verdict) subject() string {
	subject := v.holder()
	if v.item {
		subject = "an item of " + subject
	}
	if v.value != "" {
		subject = "value " + v.value + " of " + subject
	}
	return subject
}

var fieldNouns = [...]string{model.Input: "input", model.Output: "output", model.Both: "field"}

func (v *verdict) holder() string {
	if v.place == nil && v.field == "" {
		return kindNoun(v.pair.new.Kind)
	}
	name := `"` + v.field + `"`
	switch place := v.place; {
	case place == nil:
		return fieldNouns[v.dir] + " " + name
	case place.In != model.InBody && place.Status == "":
		return place.In + " parameter " + name
	case place.In != model.InBody:
		return place.In + " " + name + " of response " + place.Status
	case v.field != "":
		return "field " + name + " of " + pick(place.Status == "", "the request body", "response "+place.Status)
	default:
		return pick(place.Status == "", "the request body", "the body of response "+place.Status)
	}
}

func kindNoun(kind model.Kind) string {
	switch kind {
	case "":
		return "the API"
	case model.KindConfig:
		return "the configuration"
	}
	return "the " + strings.ReplaceAll(string(kind), "-", " ")
}

// placeWords spells a place for [model.Change.In].
func placeWords(place *model.Place) string {
	switch {
	case place == nil:
		return ""
	case place.Status == "":
		return pick(place.In == model.InBody, "request body", place.In)
	case place.In == model.InBody:
		return "response " + place.Status
	}
	return "response " + place.Status + " " + place.In
}

// sentence capitalises text, which starts with a word of ours, and ends it.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// quote marks a value off from the words around it, unless it is a number, a boolean, a JSON structure or an excerpt.
func quote(value string) string {
	value = clip(value, excerptBytes+2*len(ellipsis))
	_, err := strconv.ParseFloat(value, 64)
	if err == nil || value == "true" || value == "false" || strings.IndexAny(value, "[{"+ellipsis) == 0 {
		return value
	}
	return strconv.Quote(value)
}

// listWords joins the first few of a list.
func listWords(words []string) string {
	const shown = 8
	return summary.List(words, shown)
}
