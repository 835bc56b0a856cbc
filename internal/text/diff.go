// Package text compares bytes as lines and as words.
//
// [Diff] finds the edits between two files, [Hunks] groups them with their context, [Words] marks what
// changed inside lines, and [Headings] names the place of a hunk. Only "\n" ends a line, and no
// function assumes an encoding.
package text

import (
	"bytes"
	"hash/crc32"
	"sync"

	"deltadoc/internal/model"
)

// sniffLength is how far git looks for a NUL byte.
const sniffLength = 8000

// Binary reports whether data cannot be shown as lines, by git's test.
func Binary(data []byte) bool {
	return bytes.IndexByte(data[:min(len(data), sniffLength)], 0) >= 0
}

// CountLines counts lines, the last of which need not end in a newline.
func CountLines(data []byte) int {
	n := bytes.Count(data, []byte{'\n'})
	if len(data) > 0 && data[len(data)-1] != '\n' {
		n++
	}
	return n
}

// lineEnd returns the end of the line that starts at pos.
func lineEnd(data []byte, pos int) int {
	if i := bytes.IndexByte(data[pos:], '\n'); i >= 0 {
		return pos + i + 1
	}
	return len(data)
}

// lineBefore returns the start of the line that ends at pos, which must be positive.
func lineBefore(data []byte, pos int) int {
	return bytes.LastIndexByte(data[:pos-1], '\n') + 1
}

var aligners = sync.Pool{New: func() any { return new(aligner) }}

// Diff returns the edits that turn old into new. It takes O(n log n) time in the number of lines, and
// so is minimal only where the files are small or agree on their unique lines.
func Diff(old, new []byte) []model.Edit {
	start, oldEnd, newEnd := trimLines(old, new)
	if start == oldEnd && start == newEnd {
		return nil
	}
	a := aligners.Get().(*aligner)
	defer aligners.Put(a)
	edits := []model.Edit{replacement(start, oldEnd, start, newEnd)}
	if min(oldEnd, newEnd)-start > chunkedSize {
		edits = a.refine(old, new, chunkEnd, edits...)
	}
	edits = a.refine(old, new, lineEnd, edits...)
	number(old, new, edits)
	return slide(old, new, edits)
}

// chunkedSize is the size past which texts are first aligned by runs of lines, so that only the runs
// that differ need a table of their lines.
const chunkedSize = 1 << 20

// chunkEnd returns the end of the run of lines at pos. A line's own content decides whether it ends a
// run, so that an edit leaves the runs around it as they were.
func chunkEnd(data []byte, pos int) int {
	const averageLines, minLength = 32, 16
	for {
		end := lineEnd(data, pos)
		if end == len(data) || (end-pos >= minLength && crc32.Checksum(data[pos:end], castagnoli())%averageLines == 0) {
			return end
		}
		pos = end
	}
}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// number fills in the lines of edits that know only their bytes.
func number(old, new []byte, edits []model.Edit) {
	var last model.Edit
	for i := range edits {
		e := &edits[i]
		between := int32(CountLines(old[last.Old.End:e.Old.Start]))
		e.Old.Line, e.Old.Lines = last.Old.Line+last.Old.Lines+between, int32(CountLines(old[e.Old.Start:e.Old.End]))
		e.New.Line, e.New.Lines = last.New.Line+last.New.Lines+between, int32(CountLines(new[e.New.Start:e.New.End]))
		last = *e
	}
}

// trimLines finds the whole lines that both texts start and end with.
func trimLines(old, new []byte) (start, oldEnd, newEnd int) {
	start = commonPrefix(old, new)
	if start == len(old) && start == len(new) {
		return start, start, start
	}
	start = bytes.LastIndexByte(old[:start], '\n') + 1
	tail := commonSuffix(old[start:], new[start:])
	oldEnd, newEnd = len(old)-tail, len(new)-tail
	if (oldEnd > start && old[oldEnd-1] != '\n') || (newEnd > start && new[newEnd-1] != '\n') {
		rest := lineEnd(old, oldEnd) - oldEnd
		oldEnd, newEnd = oldEnd+rest, newEnd+rest
	}
	return start, oldEnd, newEnd
}

// block is how many bytes are compared at once, which is far faster than one at a time.
const block = 128

func commonPrefix(a, b []byte) int {
	i, n := 0, min(len(a), len(b))
	for i+block <= n && bytes.Equal(a[i:i+block], b[i:i+block]) {
		i += block
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

func commonSuffix(a, b []byte) int {
	n := min(len(a), len(b))
	a, b = a[len(a)-n:], b[len(b)-n:]
	i := n
	for i >= block && bytes.Equal(a[i-block:i], b[i-block:i]) {
		i -= block
	}
	for i > 0 && a[i-1] == b[i-1] {
		i--
	}
	return n - i
}
