package flag

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf8"

	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// isASCII reads 32 bytes at a time, since nearly all code is.
func isASCII(data []byte) bool {
	word := binary.LittleEndian.Uint64
	for ; len(data) >= 32; data = data[32:] {
		if (word(data)|word(data[8:])|word(data[16:])|word(data[24:]))&0x8080808080808080 != 0 {
			return false
		}
	}
	return !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
}

// reorders holds for the embeddings, overrides and isolates of https://trojansource.codes.
func reorders(r rune) bool { return '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069' }

// bidirectional searches comments too, since from there these characters reorder the code beside them.
func (in *inspection) bidirectional() {
	const lead = 0xE2
	for offset := 0; ; offset++ {
		i := bytes.IndexByte(in.src[offset:], lead)
		if i < 0 {
			return
		}
		offset += i
		if r, _ := utf8.DecodeRune(in.src[offset:]); reorders(r) {
			in.hidden(r, offset, "a bidirectional control, so the line may run in another order than it reads")
		}
	}
}

// invisible records the characters in [start, end) that show as nothing. In a literal it leaves out
// those beside a visible character beyond ASCII, where emoji and many scripts need them.
func (in *inspection) invisible(start, end int, literal bool) {
	previous := rune(0)
	for offset := start; offset < end; {
		r, size := utf8.DecodeRune(in.src[offset:end])
		if r >= utf8.RuneSelf && text.Invisible(r) && !reorders(r) && offset > 0 {
			next, _ := utf8.DecodeRune(in.src[offset+size : end])
			if !literal || !shapes(previous) && !shapes(next) && !joinsEmoji(previous, r) {
				in.hidden(r, offset, "which is invisible, so the code is not what it seems")
			}
		}
		previous, offset = r, offset+size
	}
}

// invisibleRun records a row of invisible characters that is long enough to spell something. Prose has
// short ones by accident, and the flag of a region takes six.
func (in *inspection) invisibleRun(prose []byte, offset int) {
	const long = 16
	count := 0
	for i, r := range string(prose) {
		if r < utf8.RuneSelf || !text.Invisible(r) {
			count = 0
		} else if count++; count == long {
			in.hidden(r, offset+i, "in a long row of invisible characters, which can spell data that no reader sees")
		}
	}
}

func shapes(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError && !text.Invisible(r) }

// joinsEmoji allows a joiner after the selector that ends an emoji.
func joinsEmoji(previous, r rune) bool {
	return unicode.Is(unicode.Variation_Selector, previous) && unicode.Is(unicode.Join_Control, r)
}

// commentEnd flags a line comment that ends where most viewers show no line break, with code after it.
func (in *inspection) commentEnd(offset int) {
	if offset == len(in.src) || in.src[offset] != '\r' && in.src[offset] != 0xE2 || bytes.HasSuffix(in.src[:offset], []byte("*/")) {
		return
	}
	r, size := utf8.DecodeRune(in.src[offset:])
	if rest := in.src[offset+size:]; len(rest) > 0 && rest[0] != '\n' && rest[0] != '\r' && text.Invisible(r) {
		in.hidden(r, offset, "which ends a comment unseen, so the rest of the line runs")
	}
}

func (in *inspection) hidden(r rune, offset int, why string) {
	in.add(model.SignalHiddenText, string(r), offset, fmt.Sprintf("Holds %U, %s.", r, why))
}
