package prose

import (
	"iter"
	"slices"
	"strings"
)

// reader steps through a sentence from the mention of a word.
type reader struct {
	// before ends with the word's first letter, and rest begins after the word.
	before, rest string
}

// mentions yields a reader for each occurrence of a word. Its first letter is left out of stem, so
// that one fast search finds it in either case.
func mentions(text, stem string) iter.Seq[reader] {
	return func(yield func(reader) bool) {
		for at := 0; ; {
			i := strings.Index(text[at:], stem)
			if i < 0 {
				return
			}
			at += i + len(stem)
			if !yield(reader{before: text[:at-len(stem)], rest: text[at:]}) {
				return
			}
		}
	}
}

// lead returns the word before the mentioned one, or "" if punctuation or nothing comes before it.
func (r *reader) lead() string {
	const enough = 32
	text := strings.TrimRight(r.before[max(len(r.before)-enough, 0):max(len(r.before)-1, 0)], " ")
	start := len(text)
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return text[start:]
}

// follows reports whether one of the words comes right before the mentioned one.
func (r *reader) follows(words ...string) bool {
	lead := r.lead()
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, lead) })
}

// opensClause reports whether the mentioned word has the given initial and comes first in a clause,
// or after one of the words.
func (r *reader) opensClause(initial string, words ...string) bool {
	if r.before == "" || !strings.EqualFold(r.before[len(r.before)-1:], initial) {
		return false
	}
	capital := !strings.HasSuffix(r.before, initial)
	return capital || r.lead() == "" || r.follows(words...)
}

func (r *reader) skip(text string) bool {
	var found bool
	r.rest, found = strings.CutPrefix(r.rest, text)
	return found
}

func (r *reader) space() { r.rest = strings.TrimLeft(r.rest, " \t\n") }

// word consumes the first of the words that comes next.
func (r *reader) word(words ...string) bool {
	rest := strings.TrimLeft(r.rest, " \t\n")
	for _, word := range words {
		after, ok := strings.CutPrefix(rest, word)
		if ok && (after == "" || !isWordByte(after[0]) || !isWordByte(word[len(word)-1])) {
			r.rest = after
			return true
		}
	}
	return false
}

// bareWord consumes a word or a number.
func (r *reader) bareWord() string {
	r.space()
	end := 0
	for end < len(r.rest) && (isWordByte(r.rest[end]) || r.rest[end] == '-' ||
		r.rest[end] == '.' && end+1 < len(r.rest) && isDigit(r.rest[end+1])) {
		end++
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	return word
}

// longestValue keeps the search for a closing mark, and so the whole reading, linear.
const longestValue = 200

// enclosed consumes text between two marks on one line.
func (r *reader) enclosed(open, end string) (string, bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(r.rest, " \t\n"), open)
	if !ok {
		return "", false
	}
	inside, _, ok := strings.Cut(rest[:min(len(rest), longestValue)], end)
	if !ok || strings.Contains(inside, "\n") {
		return "", false
	}
	r.rest = rest[len(inside)+len(end):]
	return inside, true
}

// aside consumes a remark in parentheses.
func (r *reader) aside() { r.enclosed("(", ")") }

// value consumes a quoted value, a number, a boolean or a lone capitalised word. Quotes and a boolean's case are only spelling.
func (r *reader) value() (string, bool) {
	for _, quote := range [...]string{"`", `"`, "'"} {
		if value, ok := r.enclosed(quote, quote); ok {
			value, _ = plain(strings.Trim(value, `"' `))
			return value, true
		}
	}
	value, ok := plain(r.bareWord())
	return value, ok || value != "" && isUpper(value[0]) && r.endsItem()
}

// endsItem reports whether a list's separator or the end of the sentence comes next.
func (r *reader) endsItem() bool {
	next := *r
	return next.word(",", "and", "or") || next.rest == "" || next.skip(".") && (next.rest == "" || next.rest[0] <= ' ')
}

// plain spells a boolean in lower case, and reports whether value is a boolean or a number.
func plain(value string) (string, bool) {
	if strings.EqualFold(value, "true") || strings.EqualFold(value, "false") {
		return strings.ToLower(value), true
	}
	return value, strings.Trim(value, "-.") != "" && strings.Trim(value, "-.0123456789") == ""
}

// list consumes values up to the end of the sentence. It returns nil if anything else is among them.
func (r *reader) list() []string {
	var values []string
	r.word("[")
	for {
		value, ok := r.value()
		if !ok {
			return nil
		}
		values = append(values, value)
		r.aside()
		separated := r.word(",")
		separated = r.word("and/or", "and", "or", "&", "|") || separated
		if r.word("]") || !separated && r.atEnd() || separated && r.word(".", "defaults", "default", "Defaults") {
			return values
		}
	}
}

// atEnd reports whether the sentence or its line ends here.
func (r *reader) atEnd() bool {
	rest := strings.TrimLeft(r.rest, " \t")
	return rest == "" || strings.IndexByte(".\n;)", rest[0]) >= 0 || isUpper(rest[0])
}

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool { return isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }
