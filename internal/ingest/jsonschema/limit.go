package jsonschema

import (
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// typeCost is the number of document nodes that take the memory of one type with its field.
const typeCost = 8

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// Copy counts a use of an object that is read anew wherever it is referred to, and reports whether that is
// within the limit on copies.
func (r *Reader) Copy(use, object document.At) bool {
	r.owner = &model.Symbol{Pos: use.Pos()}
	if r.err == nil {
		r.charge(size(object.Node) * typeCost)
	}
	return r.err == nil
}

func size(node *document.Node) int {
	n := 1
	for i := range node.Items {
		n += size(&node.Items[i])
	}
	return n
}

// charge counts nodes that merging copies, and fails past the limit.
func (r *Reader) charge(nodes int) {
	pos, limit := r.owner.Pos, r.store.Limits.AliasNodes
	if r.copies[pos.File] += nodes; r.copies[pos.File] > limit {
		r.fail(document.PastLimit(pos.File, int(pos.Line), "copying what $ref, allOf and oneOf name adds more nodes than", "aliasNodes", limit))
	}
}
