package api

import (
	"slices"
	"sync"

	"deltadoc/internal/model"
)

// The values of a change's or gap's Side.
const (
	sideOld = "old"
	sideNew = "new"
)

// side is one of the two APIs in a comparison.
type side struct {
	*model.API
	blind *BlindSpots
	named Types
	// versions returns each module's API versions, oldest first.
	versions func() map[string][]*apiVersionOf
}

func newSide(a *model.API) *side {
	s := &side{API: a, blind: NewBlindSpots(a)}
	s.named = func(id string) *model.Symbol { return a.Symbol(model.Key{Kind: model.KindType, ID: id}) }
	s.versions = sync.OnceValue(s.indexVersions)
	return s
}

// maxHops ends a chain of names for names, which may be a loop.
const maxHops = 32

var unknownType = &model.Type{Kind: model.Unknown}

// resolve returns what t stands for, with whatever a reference adds to its target. The result is no reference.
func (s *side) resolve(t *model.Type) *model.Type {
	for hops := 0; t.Kind == model.Ref; hops++ {
		target := s.named(t.Name)
		if target == nil || hops == maxHops {
			return unknownType
		}
		ref := t
		t = target.Shape
		if ref.Nullable || len(ref.Traits) > 0 {
			merged := *t
			merged.Nullable = merged.Nullable || ref.Nullable
			merged.Traits = slices.Concat(ref.Traits, t.Traits)
			t = &merged
		}
	}
	return t
}

// target returns the named type that t refers to, or nil.
func (s *side) target(t *model.Type) *model.Symbol {
	if t.Kind != model.Ref {
		return nil
	}
	return s.named(t.Name)
}
