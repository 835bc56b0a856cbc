package jsonschema

import (
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// convert returns the type of a conjunction: a reference if one says it all, or else the merge of its parts.
func (r *Reader) convert(c conjunction) *model.Type {
	if to, ok := r.covering(c); ok {
		return &model.Type{Kind: model.Ref, Name: r.symbolOf(to).ID, Nullable: nullable(c.parts)}
	}
	if len(c.links) == 0 {
		return r.build(c.parts)
	}
	// Merging what a reference leads to can meet the same merge again, which then needs a name.
	parts := r.closure(c)
	key := mergeKey(parts)
	symbol, met := r.merges[key]
	if !met {
		r.merges[key] = nil
		merged := r.build(parts)
		if symbol = r.merges[key]; symbol == nil {
			delete(r.merges, key)
			if merged.Kind == model.Object {
				merged.Traits = r.withBases(merged.Traits, c)
			}
			return merged
		}
	} else if symbol == nil {
		name := strings.Join(append([]string{r.owner.Name}, r.path[:min(1, len(r.path))]...), ".")
		symbol = r.declare(r.dialect.Name(parts[0].File, name), parts)
		symbol.Traits = r.withBases(nil, c)
		r.merges[key] = symbol
	}
	return &model.Type{Kind: model.Ref, Name: symbol.ID}
}

// mergeKey identifies a set of parts while their files are in memory.
func mergeKey(parts []part) string {
	keys := make([]string, len(parts))
	for i, p := range parts {
		keys[i] = fmt.Sprintf("%p%v", p.Node, p.chosen)
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), "")
}

// build returns the type that satisfies all parts, whose references have been followed.
func (r *Reader) build(parts []part) *model.Type {
	if r.depth++; r.depth > r.store.Limits.Nesting {
		pos := parts[0].Pos()
		r.fail(document.PastLimit(pos.File, int(pos.Line), "types nest deeper than", "nesting", r.store.Limits.Nesting))
	}
	defer func() { r.depth-- }()
	if len(parts) > 1 || r.copying > 0 {
		r.copying++
		defer func() { r.copying-- }()
		r.charge(typeCost)
	}
	if r.err != nil {
		return &model.Type{Kind: model.Unknown}
	}
	if i := slices.IndexFunc(parts, func(p part) bool { return p.fault != nil }); i >= 0 {
		return r.despite(parts[i], parts)
	}
	if union := r.union(parts); union != nil {
		return union
	}
	kinds, err := kindsOf(parts)
	if err != nil {
		return r.unknown(first(parts, "type"), err)
	}
	if len(kinds) == 1 {
		t := r.ofKind(kinds[0], parts)
		t.Nullable = t.Kind != model.Any && t.Kind != model.Null && nullable(parts)
		return t
	}
	variants := make([]*model.Type, len(kinds))
	for i, kind := range kinds {
		variants[i] = r.ofKind(kind, parts)
	}
	return unite(variants, nullable(parts))
}

// despite records a gap for a part that could not be read, and returns what the others still show: the
// fields that an object declares itself. Any other form could be changed by what is missing.
func (r *Reader) despite(unread part, parts []part) *model.Type {
	unknown := r.unknown(unread.At, unread.fault)
	if first(parts, "properties").Len() == 0 || first(parts, "oneOf").Node != nil || first(parts, "anyOf").Node != nil {
		return unknown
	}
	t := r.object(parts)
	t.Nullable = nullable(parts)
	t.Fields = slices.DeleteFunc(t.Fields, func(f model.Field) bool { return f.Traits.Has(model.TraitUndeclared) })
	return t
}

func (r *Reader) ofKind(kind model.TypeKind, parts []part) *model.Type {
	var t *model.Type
	switch kind {
	case model.Object:
		return r.object(parts)
	case model.List:
		t = r.list(parts)
	default:
		t = &model.Type{Kind: kind}
		t.Enum, t.Open = enumOf(parts)
	}
	t.Traits = append(r.traits(kind, parts), t.Traits...)
	return t
}

// either returns the type of a value that satisfies all of together, or one of alone.
func (r *Reader) either(together, alone []part) *model.Type {
	var variants []*model.Type
	for _, schema := range alone {
		variants = append(variants, r.convert(r.gather([]part{schema})))
	}
	if len(together) > 0 {
		variants = append(variants, r.convert(r.gather(together)))
	}
	if len(variants) == 0 {
		return &model.Type{Kind: model.Any}
	}
	return unite(variants, false)
}
