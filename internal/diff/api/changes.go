package api

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// verdict is a finding with its final direction and severity.
type verdict struct {
	finding
	pair     *pair
	severity model.Severity
	reach    []string
	// unused marks a type that no resource, function or operation uses.
	unused bool
}

// verdictKey is equal for verdicts that are one change: in both directions, under several media types, in
// several variants, or against several old types.
type verdictKey struct {
	symbol                          *model.Symbol
	rule, field, in, old, new, what string
}

func (v *verdict) key() verdictKey {
	key := verdictKey{v.pair.new, v.rule.ID, v.field, placeWords(v.place), v.old, v.new, v.value}
	switch v.rule.ID {
	case rule.FieldAdded.ID, rule.FieldRemoved.ID, rule.DescriptionChanged.ID, rule.ListWrapped.ID, rule.ListUnwrapped.ID:
		// An input and its output twin may each have a type and wording of their own.
		key.old, key.new = "", ""
	case rule.EnumValueRenamed.ID, rule.NameChanged.ID, rule.SchemeChanged.ID, rule.UpstreamVersionChanged.ID:
		key.what = v.what
	}
	return key
}

// pairChanges turns the findings of all pairs into changes.
func (c *comparison) pairChanges() []model.Change {
	hasRoots := slices.ContainsFunc(c.pairs, (*pair).root)
	var merged []*verdict
	index := map[verdictKey]*verdict{}
	for _, p := range c.pairs {
		verdicts := p.verdicts(hasRoots)
		for i := range verdicts {
			v := &verdicts[i]
			if key := v.key(); index[key] != nil {
				index[key].absorb(v)
			} else {
				index[key] = v
				merged = append(merged, v)
			}
		}
	}
	changes := make([]model.Change, len(merged))
	for i, v := range merged {
		changes[i] = c.change(v)
	}
	return changes
}

// absorb makes v stand for other too.
func (v *verdict) absorb(other *verdict) {
	dir, reach := v.dir|other.dir, v.reach
	if v.pair != other.pair {
		reach = slices.Compact(slices.Sorted(slices.Values(slices.Concat(reach, other.reach))))
	}
	if other.severity.Rank() < v.severity.Rank() {
		*v = *other
	}
	v.dir, v.reach = dir, reach
}

// verdicts judges a pair's findings in the directions in which it travels.
func (p *pair) verdicts(hasRoots bool) []verdict {
	use, unused := usage{model.Both, model.Both}, false
	switch {
	case len(p.findings) == 0:
		return nil
	case p.root():
	case p.kept.dir != 0:
		use = p.kept
	case p.current.dir != 0:
		use = p.current
	case len(p.reach) > 0:
		// Only added symbols use the type, and they are one change each.
		return nil
	default:
		unused = hasRoots
	}
	verdicts := make([]verdict, 0, len(p.findings))
	judge := func(f finding, r *rule.Rule, dir model.Direction) {
		if f.rule, f.dir = r, f.dir&dir; f.dir != 0 {
			verdicts = append(verdicts, verdict{f, p, f.severity(unused), p.reach, unused})
		}
	}
	for _, f := range p.findings {
		if f.ifOpen == nil {
			judge(f, f.rule, use.dir)
		} else {
			judge(f, f.rule, use.closed)
			judge(f, f.ifOpen, use.dir&^use.closed)
		}
	}
	return withoutExplainedWording(verdicts)
}

// severity is at worst a caution where only a description, or only an unused type, speaks for the finding.
func (f *finding) severity(unused bool) model.Severity {
	severity := f.rule.Severity(f.dir)
	if severity == model.Breaking && (unused || f.described) {
		return model.Caution
	}
	return severity
}

// withoutExplainedWording drops a change of description from which another rule has read a change.
func withoutExplainedWording(verdicts []verdict) []verdict {
	explained := map[string]bool{}
	for i := range verdicts {
		if verdicts[i].described {
			explained[verdicts[i].field] = true
		}
	}
	return slices.DeleteFunc(verdicts, func(v verdict) bool {
		return v.rule == rule.DescriptionChanged && explained[v.field]
	})
}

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
