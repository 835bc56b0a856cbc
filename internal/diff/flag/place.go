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

// edited reports whether an offset of the new file is in a changed line.
func edited(edits []model.Edit, offset int) bool {
	i := sort.Search(len(edits), func(i int) bool { return int(edits[i].New.End) > offset })
	return i < len(edits) && int(edits[i].New.Start) <= offset
}

// firstChangedLine is the line to name for a flag on a whole file, and 0 where none changed.
func firstChangedLine(file *model.FileChange) int {
	if len(file.Edits) == 0 {
		return 0
	}
	return int(file.Edits[0].New.Line) + 1
}
