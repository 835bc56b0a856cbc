package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// description compares the descriptions of a site or, if value is set, of one of its enum values.
// An SDK words them for its language, so two kinds of input have no wording in common.
func (w *walker) description(old, new string, at site, value string) {
	if old == new || !w.sameLanguage {
		return
	}
	if old, new, ok := reworded(old, new); ok {
		w.add(at, finding{rule: rule.DescriptionChanged, old: old, new: new, value: value})
	}
}

func (w *walker) deprecation(old, new string, at site, value string) {
	switch {
	case old == new || w.knows&model.KnowsDeprecations == 0:
	case old == "":
		f := finding{rule: rule.DeprecationAdded, new: plainWords(new), value: value}
		if new != model.NoMessage {
			f.what = ": " + strings.TrimSuffix(clip(f.new, excerptBytes), ".")
		}
		w.add(at, f)
	case new == "":
		w.add(at, finding{rule: rule.DeprecationRemoved, old: plainWords(old), value: value})
	case w.sameLanguage:
		if old, new, ok := reworded(old, new); ok {
			w.add(at, finding{rule: rule.DeprecationChanged, old: old, new: new, value: value})
		}
	}
}

func (w *walker) examples(old, new []model.Example, at site) {
	if w.sameLanguage && !slices.Equal(old, new) {
		w.report(at, rule.ExampleChanged, "", "")
	}
}

// codeName compares names in the API's own language.
func (w *walker) codeName(old, new string, at site) {
	if old != new && w.sameLanguage {
		w.rename(old, new, w.new.Language, at)
	}
}

// languageNames compares the names that a schema sets for single languages.
func (w *walker) languageNames(old, new model.Traits, name string, at site) {
	labelled(model.TraitLanguageName, old, new, func(language, was, is string) {
		// An override that comes or goes may only spell out what the generator does anyway.
		redundant := (was == "" || is == "") && strings.EqualFold(strings.ReplaceAll(was+is, "_", ""), name)
		if w.sameLanguage && !redundant {
			w.rename(cmp.Or(was, name), cmp.Or(is, name), language, at)
		}
	})
}

var languageTitles = map[string]string{
	"python": "Python", "nodejs": "Node.js", "go": "Go", "csharp": "C#", "java": "Java", "": "code",
}

func (w *walker) rename(old, new, language string, at site) {
	if title, ok := languageTitles[language]; ok {
		language = title
	}
	w.add(at, finding{rule: pick(w.sdk(), rule.NameChanged, rule.ClientNameChanged), old: old, new: new, what: language})
}

// languageSpan is the markup in which Pulumi spells a name for each language.
var languageSpan = regexp.MustCompile(`(?s)<span(?:\s+pulumi-lang-\w+="[^"]*")+\s*>(.*?)</span>`)

// exampleMarkers blanks what Pulumi puts around examples, which no reader of a description sees.
var exampleMarkers = strings.NewReplacer(
	"{{% examples %}}", " ", "{{% /examples %}}", " ", "{{% example %}}", " ", "{{% /example %}}", " ",
	"<!--Start PulumiCodeChooser -->", " ", "<!--End PulumiCodeChooser -->", " ")

// plainWords returns text with single spaces, and without Pulumi's markup.
func plainWords(text string) string {
	if strings.Contains(text, "{{%") || strings.Contains(text, "PulumiCodeChooser") {
		text = exampleMarkers.Replace(text)
	}
	if strings.Contains(text, "pulumi-lang-") {
		text = languageSpan.ReplaceAllString(text, "$1")
	}
	return strings.Join(strings.Fields(text), " ")
}

const (
	// excerptBytes bounds the wording that a change quotes. A description can hold pages of examples.
	excerptBytes = 240
	contextBytes = 40
	ellipsis     = "…"
)

// reworded reports whether two texts differ in more than spacing and markup, and returns excerpts of them.
func reworded(old, new string) (oldPart, newPart string, ok bool) {
	if old, new = plainWords(old), plainWords(new); old == new {
		return "", "", false
	}
	oldPart, newPart = excerpts(old, new)
	return oldPart, newPart, true
}

// excerpts returns two texts whole if they are short, and else from just before their first difference.
func excerpts(old, new string) (oldPart, newPart string) {
	if max(len(old), len(new)) <= excerptBytes {
		return old, new
	}
	same := 0
	for same < min(len(old), len(new)) && old[same] == new[same] {
		same++
	}
	start := max(same-contextBytes, 0)
	if start == 0 {
		return clip(old, excerptBytes), clip(new, excerptBytes)
	}
	start += strings.IndexByte(old[start:same], ' ') + 1
	start = runeStart(old, start)
	return ellipsis + clip(old[start:], excerptBytes), ellipsis + clip(new[start:], excerptBytes)
}

// clip shortens text to about limit bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:runeStart(text, limit)] + ellipsis
}

func runeStart(text string, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}
