package flag

import (
	"bytes"
	"sort"

	"deltadoc/internal/model"
)

// lineCounter turns offsets into line numbers, cheaply when they come nearly in order.
type lineCounter struct {
	src           []byte
	offset, lines int
}

func (c *lineCounter) at(offset int) int {
	if offset < c.offset {
		c.lines -= bytes.Count(c.src[offset:c.offset], []byte("\n"))
	} else {
		c.lines += bytes.Count(c.src[c.offset:offset], []byte("\n"))
	}
	c.offset = offset
	return c.lines + 1
}

// touched reports whether [start, end) has a changed line. All of a file that is read without edits has.
func (in *inspection) touched(start, end int) bool {
	i := sort.Search(len(in.edits), func(i int) bool { return int(in.edits[i].New.End) > start })
	return len(in.edits) == 0 || i < len(in.edits) && int(in.edits[i].New.Start) < end
}

// firstChangedLine is the line to name for a flag on a whole file, and 0 where none changed.
func firstChangedLine(file *model.FileChange) int {
	if len(file.Edits) == 0 {
		return 0
	}
	return int(file.Edits[0].New.Line) + 1
}
