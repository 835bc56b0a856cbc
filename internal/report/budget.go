package report

import (
	"cmp"
	"slices"
	"sort"

	"deltadoc/internal/summary"
)

// maxLines is the length of a report that does not list everything.
const maxLines = 200

// row is one printed line. A title has depth 0.
type row struct {
	depth int
	line  line
	prose bool
}

// layout flattens blocks into rows that fit. It keeps every title and top-level item, and finds the
// highest level of detail at which the rest fits too.
func layout(blocks []block, fits func([]row) bool) []row {
	if rows := flatten(blocks, unlimited); fits(rows) {
		return rows
	}
	const highest = maxLines * shareUnit
	tooMuch := sort.Search(highest, func(level int) bool { return !fits(flatten(blocks, level)) })
	return flatten(blocks, max(0, tooMuch-1))
}

const (
	unlimited = -1
	// shareUnit is the level at which a block with a share of 1 shows one line under each item.
	shareUnit = 12
)

func flatten(blocks []block, level int) []row {
	var rows []row
	for _, b := range blocks {
		rows = append(rows, row{line: b.title})
		for _, it := range b.items {
			room := unlimited
			if level != unlimited {
				room = cmp.Or(it.share, b.share) * level / shareUnit
			}
			rows = append(rows, row{depth: 1, line: it.line, prose: b.prose})
			rows = appendItems(rows, it.children, 2, room)
		}
	}
	return rows
}

// appendItems adds at most room items and a count of the rest. Room that is left goes to their children.
func appendItems(rows []row, items []item, depth, room int) []row {
	kept, spare := len(items), unlimited
	if room != unlimited {
		// A line that says "1 more" might as well show it.
		if room == 0 || len(items) > room+1 {
			kept = min(kept, room)
		}
		parents := 0
		for _, it := range items[:kept] {
			parents += min(1, len(it.children))
		}
		spare = max(0, room-kept) / max(1, parents)
	}
	for _, it := range items[:kept] {
		if spare == 0 || len(it.children) == 0 {
			it.line = slices.Concat(it.line, it.brief)
		}
		rows = appendItems(append(rows, row{depth: depth, line: it.line}), it.children, depth+1, spare)
	}
	if kept > 0 && kept < len(items) {
		rest := 0
		for _, it := range items[kept:] {
			rest += max(1, it.weight)
		}
		rows = append(rows, row{depth: depth, line: line{{faint, "… and " + summary.Number(rest) + " more"}}})
	}
	return rows
}

// height counts the lines that rows take, with the blank one before each title.
func height(rows []row) int {
	n := len(rows)
	for _, r := range rows[1:] {
		if r.depth == 0 {
			n++
		}
	}
	return n
}
