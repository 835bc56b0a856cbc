package hunks

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf8"

	"deltadoc/internal/model"
	"deltadoc/internal/site/highlight"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

// The codes in a row; see the package comment.
const (
	codeWord      = 0x01
	codeInvisible = 0x02
	codeRemark    = 0x03
	codeClass     = 0x10
)

const (
	// longLine is the length past which a line gets neither colour nor marked words.
	longLine = 128 << 10
	// longGenerated is the length past which a generated line is cut to keptGenerated.
	longGenerated = 1000
	keptGenerated = 80
)

const base64Bytes = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

var sourceMapPrefix = []byte("//# sourceMappingURL=data:")

// shorten cuts a long source map, or other generated line, and says so. No one reads these, and they are
// most of the bytes of an SDK's diff. Every other line is stored whole.
func (e *encoder) shorten(s *side, pos int, line []byte) (kept []byte, remark string) {
	if len(line) <= longGenerated || !e.generated && !isSourceMap(s, pos, line) {
		return line, ""
	}
	n := keptGenerated
	for n > 0 && !utf8.RuneStart(line[n]) {
		n--
	}
	return line[:n], summary.Number(len(line)-n) + " more bytes of generated data left out"
}

// isSourceMap reports whether a line is a comment that holds an inline source map and nothing else.
func isSourceMap(s *side, pos int, line []byte) bool {
	if !bytes.HasPrefix(line, sourceMapPrefix) || len(bytes.TrimRight(line, base64Bytes)) > keptGenerated {
		return false
	}
	class, end := s.painter.At(pos)
	return class == highlight.Comment && end == pos+len(line)
}

// appendLine appends a line that starts at pos of the painter's text. The words are relative to the line.
func appendLine(dst []byte, painter *highlight.Painter, pos int, line []byte, words []model.Span) []byte {
	if len(line) > longLine {
		return appendVisible(dst, line)
	}
	plain := printable(line)
	current, inWord := highlight.Plain, false
	for at := 0; at < len(line); {
		class, end := painter.At(pos + at)
		end = min(end-pos, len(line))
		if class != current {
			dst, current = append(dst, codeClass+byte(class)), class
		}
		if len(words) > 0 {
			edge := int(words[0].Start)
			if inWord {
				edge = int(words[0].End)
			}
			if edge <= at {
				if dst, inWord = append(dst, codeWord), !inWord; !inWord {
					words = words[1:]
				}
				continue
			}
			end = min(end, edge)
		}
		if plain {
			dst = append(dst, line[at:end]...)
		} else {
			dst = appendVisible(dst, line[at:end])
		}
		at = end
	}
	return dst
}

// printable reports whether all bytes are from space to tilde. It tests eight at a time.
func printable(line []byte) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; len(line) >= 8; line = line[8:] {
		if x := binary.LittleEndian.Uint64(line); (x|(x+ones)|(x-' '*ones))&highs != 0 {
			return false
		}
	}
	for _, c := range line {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}

// commonNames are of invisible characters that are better known than their numbers.
var commonNames = map[rune]string{'\r': "CR", '\uFEFF': "BOM", '\x1b': "ESC", '\f': "FF"}

// appendVisible appends text with a name in place of each invisible character and invalid byte.
func appendVisible(dst, line []byte) []byte {
	for len(line) > 0 {
		r, size := utf8.DecodeRune(line)
		switch {
		case ' ' <= r && r <= '~' || r == '\t':
			dst = append(dst, line[0])
		case r == utf8.RuneError && size == 1:
			dst = fmt.Appendf(dst, "%c0x%02X%[1]c", codeInvisible, line[0])
		case commonNames[r] != "":
			dst = append(append(append(dst, codeInvisible), commonNames[r]...), codeInvisible)
		case text.Invisible(r):
			dst = fmt.Appendf(dst, "%c%U%[1]c", codeInvisible, r)
		default:
			dst = append(dst, line[:size]...)
		}
		line = line[size:]
	}
	return dst
}
