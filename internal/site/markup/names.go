package markup

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A name is a word that each language spells in its own way.
type name struct {
	// text is for a reader whose language has no spelling.
	text string
	html string
}

// names holds the names that were taken out of a description, in the order of their markers' numbers.
type names []name

const padding = " \t\n`"

var nameSpan = regexp.MustCompile(`^<span((?:\s+pulumi-lang-[a-z]+="[^"]*")+)\s*>([^<]*)</span>`)

// add takes the per-language span at the start of text, and returns its marker and its length, or 0 if there is none.
func (ns *names) add(text string) (marker string, length int) {
	match := nameSpan.FindStringSubmatch(text)
	if match == nil {
		return "", 0
	}
	inner := match[2]
	word := spelling(inner)
	attributes := ""
	for pair := range slices.Chunk(strings.Split(match[1], `"`), 2) {
		if len(pair) == 2 && spelling(pair[1]) != word {
			language := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(pair[0]), "pulumi-lang-"), "=")
			attributes += attribute("data-"+language, spelling(pair[1]))
		}
	}
	n := name{text: word, html: escaper.Replace(word)}
	if attributes != "" {
		n.html = `<span class="spelled"` + attributes + ">" + n.html + "</span>"
	}
	*ns = append(*ns, n)

	// The span holds the spaces and backticks around the name, and the code that a backtick opens may end past it.
	before, after, _ := strings.Cut(inner, strings.Trim(inner, padding))
	return before + nameStart + strconv.Itoa(len(*ns)-1) + nameEnd + after, len(match[0])
}

func spelling(text string) string {
	return strings.ReplaceAll(strings.Trim(html.UnescapeString(text), padding), "`", "")
}

// inText puts each name's fallback in place of its marker.
func (ns names) inText(text string) string {
	return ns.expand(text, func(n name) string { return n.text })
}

// inHTML puts each name's element in place of its marker. No marker may be left inside an attribute.
func (ns names) inHTML(text string) string {
	return ns.expand(text, func(n name) string { return n.html })
}

func (ns names) expand(text string, spell func(name) string) string {
	if len(ns) == 0 {
		return text
	}
	var out strings.Builder
	for text != "" {
		var before, number string
		before, text, _ = strings.Cut(text, nameStart)
		number, text, _ = strings.Cut(text, nameEnd)
		out.WriteString(before)
		if i, err := strconv.ParseUint(number, 10, 31); err == nil && int(i) < len(ns) {
			out.WriteString(spell(ns[i]))
		}
	}
	return out.String()
}
