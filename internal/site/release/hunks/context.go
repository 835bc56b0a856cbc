package hunks

import (
	"bytes"
	"hash/crc32"
)

const (
	// A stretch of context has at least minStretch bytes, and on average as many again.
	minStretch = 20 << 10
	// cutWindow is how much text decides whether a stretch ends after it. Single lines repeat too often.
	cutWindow = 128
)

// context stores the unchanged lines between two hunks. A long run of them is cut into packs at places that the text
// itself picks, so every release of a huge file makes the same packs wherever it has not changed, and the site
// holds those once.
func (e *encoder) context(start, end int32) {
	if start < end {
		e.blocks = append(e.blocks, block{})
	}
	for start < end {
		cut := start + int32(stretch(e.new.src[start:end]))
		e.lines(' ', &e.new, start, cut)
		e.endPart()
		if start = cut; start < end {
			e.shelf.Flush(contextRow)
		}
	}
}

// stretch returns the length of the lines that come before the first cut.
func stretch(text []byte) int {
	n := min(len(text), minStretch)
	for line := range bytes.Lines(text[n:]) {
		if n += len(line); int(crc32.ChecksumIEEE(text[n-cutWindow:n])%minStretch) < len(line) {
			break
		}
	}
	return n
}
