package api

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

func (c *comparison) change(v *verdict) model.Change {
	change := symbolChange(v.pair.new)
	change.Rule, change.Severity, change.Described = v.rule.ID, v.severity, v.described
	change.Field, change.In, change.Old, change.New = v.field, placeWords(v.place), v.old, v.new
	change.Message, change.Reaches = c.message(v), v.reach
	change.Path, change.Line = v.pos.File, int(v.pos.Line)
	if v.gone {
		change.Side = sideOld
	}
	if !v.pair.root() || v.field != "" || v.place != nil || v.dir != model.Both {
		change.Direction = v.dir
	}
	return change
}

// symbolChange returns a change with all that follows from its symbol.
func symbolChange(s *model.Symbol) model.Change {
	change := model.Change{
		Kind: s.Kind, Symbol: s.ID, Module: s.Module, APIVersion: s.APIVersion, Path: s.Pos.File, Line: int(s.Pos.Line),
	}
	if s.Family != s.ID {
		change.Family = s.Family
	}
	return change
}

// judged completes a change that has no direction.
func judged(change model.Change, r *rule.Rule, it, what string) model.Change {
	change.Rule, change.Severity = r.ID, r.Severity(model.Both)
	change.Message = sentence(r.Say(rule.Words{It: it, Old: change.Old, New: change.New, What: what}))
	return change
}

// sortChanges sorts by severity, then puts what concerns the package first and named types last.
func sortChanges(changes []model.Change) {
	order := make([]*model.Change, len(changes))
	for i := range changes {
		order[i] = &changes[i]
	}
	slices.SortStableFunc(order, compareChanges)
	sorted := make([]model.Change, len(changes))
	for i, change := range order {
		sorted[i] = *change
	}
	copy(changes, sorted)
}

var kindOrder = []model.Kind{
	"", model.KindConfig, model.KindResource, model.KindMethod, model.KindDataSource, model.KindFunction,
	model.KindOperation, model.KindType,
}

func compareChanges(a, b *model.Change) int {
	switch {
	case a.Severity != b.Severity:
		return a.Severity.Rank() - b.Severity.Rank()
	case a.Kind != b.Kind:
		return slices.Index(kindOrder, a.Kind) - slices.Index(kindOrder, b.Kind)
	case a.Symbol != b.Symbol:
		return strings.Compare(a.Symbol, b.Symbol)
	}
	return cmp.Or(
		strings.Compare(a.Module, b.Module), strings.Compare(a.In, b.In), strings.Compare(a.Field, b.Field),
		strings.Compare(a.Rule, b.Rule), strings.Compare(a.Old, b.Old), strings.Compare(a.New, b.New))
}
