package reference

import (
	"slices"

	"deltadoc/internal/model"
)

// The labels of an enum's values.
const (
	closedValues = "one of"
	openValues   = "known values"
)

func (w *writer) deprecation(message string) {
	if message != "" && message != model.NoMessage {
		w.raw(`<div class="notice caution doc">`)
		w.buf = w.Markup.Append(w.buf, message)
		w.raw("</div>")
	}
}

// constraints writes a field's default, bounds and values, and those of the types inside its own.
func (w *writer) constraints(f *model.Field) {
	var traits model.Traits
	var documented []*model.Type
	for _, trait := range f.Traits {
		if !isFlag(trait) && trait.Key != model.TraitLanguageName {
			traits = append(traits, trait)
		}
	}
	eachPart(f.Type, func(part *model.Type) {
		traits = append(traits, part.Traits...)
		if slices.ContainsFunc(part.Enum, func(v model.EnumValue) bool { return v != model.EnumValue{Value: v.Value} }) {
			documented = append(documented, part)
			return
		}
		for _, v := range part.Enum {
			traits = append(traits, model.Trait{Key: model.TraitKey(valuesLabel(part)), Value: shownValue(v.Value)})
		}
	})
	w.facts(traits)
	for _, enum := range documented {
		w.values(enum)
	}
}

func valuesLabel(enum *model.Type) string {
	if enum.Open {
		return openValues
	}
	return closedValues
}

func shownValue(value string) string {
	if value == "" {
		return `""`
	}
	return value
}

// isFlag reports whether a trait only holds or not. A field's flags are badges.
func isFlag(trait model.Trait) bool {
	return trait.Value == "" && trait.Key != model.TraitDefault && trait.Key != model.TraitConstant && trait.Key != model.TraitExample
}

// countable keys take a plural before several values. The stylesheet adds it, since the script compares facts by their text.
var countable = []model.TraitKey{model.TraitPossibleValue, model.TraitAPIProvider, model.TraitPattern}

// facts writes traits as a list of terms. Neighbours with one key share a term.
func (w *writer) facts(traits model.Traits) {
	if len(traits) == 0 {
		return
	}
	w.raw(`<dl class="facts">`)
	for i, trait := range traits {
		more := i+1 < len(traits) && traits[i+1].Key == trait.Key
		if i == 0 || traits[i-1].Key != trait.Key {
			open := "<div><dt>"
			if more && slices.Contains(countable, trait.Key) {
				open = `<div><dt class="plural">`
			}
			w.text(open, string(trait.Key), "</dt>")
		}
		if isFlag(trait) {
			w.raw("<dd>yes</dd>")
		} else {
			w.text("<dd>", shownValue(trait.Value), "</dd>")
		}
		if !more {
			w.raw("</div>")
		}
	}
	w.raw("</dl>")
}

// values writes an enum whose values have names or descriptions.
func (w *writer) values(enum *model.Type) {
	w.raw(`<table class="values"><thead><tr><th>`, valuesLabel(enum), "</th><th>meaning</th></tr></thead>")
	for _, v := range enum.Enum {
		w.text("<tr><th>", shownValue(v.Value), "</th><td>")
		if v.Name != "" && v.Name != v.Value {
			w.text("<code>", v.Name, "</code>")
		}
		if v.Deprecated != "" {
			w.badge("caution", "deprecated")
			w.deprecation(v.Deprecated)
		}
		w.description(v.Description)
		w.raw("</td></tr>")
	}
	w.raw("</table>")
}
