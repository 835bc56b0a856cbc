package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A phrase is text cut into words, in lower case and without accents. The theme's search-words.js cuts queries by the
// same rules.
type phrase struct {
	// letters holds the words with nothing between them.
	letters []byte
	words   []word
}

type word struct {
	start, end int
	// joined says that the word continues an identifier, as "size" does in tailSize and tail_size.
	joined bool
}

type runeClass uint8

const (
	separator runeClass = iota
	underscore
	// small covers digits and letters that have no case too.
	small
	capital
	// solitary is a letter of a script that puts no spaces between words. Each counts as a word.
	solitary
)

var asciiClasses = func() (classes [utf8.RuneSelf]runeClass) {
	for r := range classes {
		classes[r] = classify(rune(r))
	}
	return classes
}()

func classify(r rune) runeClass {
	switch {
	case r == '_':
		return underscore
	case unicode.IsUpper(r):
		return capital
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return separator
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return solitary
	default:
		return small
	}
}

func classOf(r rune) runeClass {
	if r < utf8.RuneSelf {
		return asciiClasses[r]
	}
	return classify(r)
}

// cut replaces the phrase with the words of text.
func (p *phrase) cut(text string) {
	p.letters, p.words = p.letters[:0], p.words[:0]
	text = withoutAccents(text)
	previous := separator
	for i, next := 0, 0; i < len(text); i = next {
		r, size := utf8.DecodeRuneInString(text[i:])
		next = i + size
		class := classOf(r)
		if class == underscore && (previous == separator || previous == solitary) {
			continue
		}
		if class >= small {
			if startsWord(previous, class, text[next:]) {
				p.words = append(p.words, word{start: len(p.letters), joined: previous != separator && previous != solitary && class != solitary})
			}
			p.letters = utf8.AppendRune(p.letters, unicode.ToLower(r))
			// Most of any text is small ASCII letters, which always continue such a word.
			for ; class != solitary && next < len(text) && 'a' <= text[next] && text[next] <= 'z'; next++ {
				p.letters, class = append(p.letters, text[next]), small
			}
			p.words[len(p.words)-1].end = len(p.letters)
		}
		previous = class
	}
}

// startsWord reports whether a word starts at the letter before rest. In IPAddress one starts at the A.
func startsWord(previous, class runeClass, rest string) bool {
	if previous == capital && class == capital {
		next, _ := utf8.DecodeRuneInString(rest)
		return unicode.IsLower(next)
	}
	return class != small || previous != small && previous != capital
}

// letterVariants maps the letters whose capitals do not lower back to them.
var letterVariants = strings.NewReplacer("ß", "ss", "ς", "σ", "ı", "i")

func withoutAccents(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.Map(func(r rune) rune {
				if unicode.IsMark(r) {
					return -1
				}
				return r
			}, letterVariants.Replace(norm.NFKD.String(text)))
		}
	}
	return text
}

// withoutAPIVersion drops each part of a token, between slashes and colons, that starts with "v" and a digit.
func withoutAPIVersion(token string) string {
	kept := make([]string, 0, 8)
	for part := range strings.FieldsFuncSeq(token, func(r rune) bool { return r == '/' || r == ':' }) {
		if len(part) < 2 || part[0] != 'v' || part[1] < '0' || part[1] > '9' {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}
