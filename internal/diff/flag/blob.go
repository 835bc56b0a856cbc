package flag

import (
	"bytes"
	"fmt"

	"deltadoc/internal/model"
)

const (
	// shortRun is the length from which text that mixes letters and digits as base64 does is a blob. It is
	// above the 88 characters of a SHA-512 hash.
	shortRun = 100
	// longRun is the length from which any unbroken run is, such as hexadecimal above that hash's 128.
	longRun = 160
	// minPiece is the shortest line or literal that counts as part of a wrapped blob.
	minPiece = 40
	// minEscapes is the number of \x escapes in a row that make a blob.
	minEscapes = 32
)

// run is a stretch of the characters of base64 and hexadecimal, which may be wrapped over lines and literals.
type run struct {
	start, length, sinceBreak int
	upper, lower, digits      int
	// sum tells one blob from another, however it is wrapped (FNV-1a).
	sum uint64
}

func (in *inspection) blobs(text []byte, offset int) {
	var r run
	in.extend(&r, text, offset)
	in.finish(&r)
}

// extend reads text, which stands at offset, and finishes each run that ends in it.
func (in *inspection) extend(r *run, text []byte, offset int) {
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case 'A' <= c && c <= 'Z':
			r.upper++
		case 'a' <= c && c <= 'z':
			r.lower++
		case '0' <= c && c <= '9':
			r.digits++
		case c == '+' || c == '/' || c == '=' || c == '-' || c == '_':
		default:
			if n := r.wrapLength(text[i:]); n > 0 {
				i, r.sinceBreak = i+n-1, 0
			} else if r.length > 0 {
				in.finish(r)
			}
			continue
		}
		if r.length == 0 {
			r.start = offset + i
		}
		r.length++
		r.sinceBreak++
		r.sum = (r.sum ^ uint64(c)) * 0x100000001B3
	}
}

// wrapLength returns the length of the line break, real or escaped, and the indentation that text starts
// with, if the run goes on after them.
func (r *run) wrapLength(text []byte) int {
	if r.sinceBreak < minPiece || text[0] != '\\' && text[0] != '\r' && text[0] != '\n' {
		return 0
	}
	if bytes.HasPrefix(text, []byte(`\n`)) {
		return 2
	}
	return len(text) - len(bytes.TrimLeft(bytes.TrimPrefix(text, []byte(`\`)), "\r\n \t"))
}

func (in *inspection) finish(r *run) {
	mixed := min(r.upper, r.lower) > r.length/5 && r.digits > r.length/25
	dense := r.upper+r.lower+r.digits > r.length*9/10
	if dense && (r.length >= longRun || r.length >= shortRun && mixed) {
		in.blob(fmt.Sprint(r.length, r.sum), r.start, fmt.Sprint(r.length, " characters of encoded data"))
	}
	*r = run{}
}

func (in *inspection) blob(key string, offset int, what string) {
	in.add(model.SignalEncodedBlob, key, offset, "Holds "+what+", which a reader cannot check and which may be code.")
}

// escapes finds text spelled as \x escapes where plain characters would do.
func (in *inspection) escapes(text []byte, offset int) {
	count, start := 0, 0
	for i := 0; i+4 <= len(text); {
		if text[i] != '\\' || text[i+1] != 'x' {
			count, i = 0, i+1
			continue
		}
		if count++; count == 1 {
			start = i
		}
		if i += 4; count == minEscapes {
			in.blob(string(text), offset+start, "a long run of hexadecimal escapes")
			return
		}
	}
}
