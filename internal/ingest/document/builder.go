package document

import (
	"fmt"

	"deltadoc/internal/model"
)

const (
	// maxSlab is the most nodes that are allocated at once for small collections to share.
	maxSlab = 4096
	// smallObject is the most members that are faster to compare pairwise than to hash.
	smallObject = 24
)

// builder holds what the JSON and YAML parsers share while they assemble a tree.
type builder struct {
	file   *File
	limits model.Limits
	// pending holds the items of the collections that are still open, innermost last.
	pending []Node
	slab    []Node
}

// collect moves the pending items from start on to their final place.
func (b *builder) collect(start int) []Node {
	items := b.pending[start:]
	b.pending = b.pending[:start]
	if len(items) > cap(b.slab)-len(b.slab) {
		b.slab = make([]Node, 0, max(len(items), min(2*cap(b.slab)+16, maxSlab)))
	}
	at := len(b.slab)
	b.slab = append(b.slab, items...)
	return b.slab[at:len(b.slab):len(b.slab)]
}

// distinct keeps the last member of each name, in place, and warns of the others.
func (b *builder) distinct(members []Node) []Node {
	if len(members) <= smallObject && !repeatsKey(members) {
		return members
	}
	index := make(map[string]int, len(members))
	kept := members[:0]
	for _, member := range members {
		at, seen := index[member.Key]
		if !seen {
			index[member.Key] = len(kept)
			kept = append(kept, member)
			continue
		}
		b.file.Warnings = append(b.file.Warnings, model.Warning{
			Path: b.file.Path, Line: int(member.Line),
			Message: fmt.Sprintf("key %q repeats that on line %d; the later one counts", member.Key, kept[at].Line),
		})
		kept[at] = member
	}
	return kept
}

func repeatsKey(members []Node) bool {
	for i := range members {
		for j := range i {
			if members[i].Key == members[j].Key {
				return true
			}
		}
	}
	return false
}

func (b *builder) fault(line int, reason string) *Error {
	return &Error{Path: b.file.Path, Line: line, Reason: reason}
}

func (b *builder) tooDeep(line int) *Error {
	return PastLimit(b.file.Path, line, "values nest deeper than", "nesting", b.limits.Nesting)
}
