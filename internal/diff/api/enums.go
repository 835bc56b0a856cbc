package api

import (
	"slices"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// enums compares the listed values of two resolved scalars.
func (w *walker) enums(old, new *model.Type, at site) {
	wasOpen, isOpen := old.Open || at.open, new.Open || at.open
	switch {
	case w.knows&model.KnowsEnums == 0 || len(old.Enum)+len(new.Enum) == 0:
	case len(old.Enum) == 0:
		values := listValues(new.Enum)
		w.add(at, finding{rule: pick(isOpen, rule.OpenEnumAdded, rule.EnumAdded), new: values, what: values})
	case len(new.Enum) == 0:
		values := listValues(old.Enum)
		w.add(at, finding{rule: pick(wasOpen, rule.OpenEnumRemoved, rule.EnumRemoved), old: values, what: values})
	default:
		if wasOpen != isOpen {
			w.report(at, pick(isOpen, rule.EnumOpened, rule.EnumClosed), "", "")
		}
		if !slices.Equal(old.Enum, new.Enum) {
			w.enumValues(old.Enum, new.Enum, wasOpen, isOpen, at)
		}
	}
}

func (w *walker) enumValues(olds, news []model.EnumValue, wasOpen, isOpen bool, at site) {
	// ifOpen has a say only on a named enum itself, which its users may open.
	report := func(f finding, open bool, closedRule, openRule *rule.Rule) {
		f.rule = pick(open, openRule, closedRule)
		if at.new == nil && !at.item {
			f.ifOpen = openRule
		}
		w.add(at, f)
	}
	for _, added := range missingValues(news, olds) {
		report(finding{new: added.Value}, wasOpen, rule.EnumValueAdded, rule.OpenEnumValueAdded)
	}
	byValue := indexValues(news)
	for _, old := range olds {
		new := byValue[old.Value]
		if new == nil {
			openRule := pick(w.sdk() && old.Name != "", rule.EnumConstantRemoved, rule.OpenEnumValueRemoved)
			report(finding{old: old.Value, what: old.Name}, isOpen, rule.EnumValueRemoved, openRule)
			continue
		}
		if old.Name != new.Name && old.Name != "" && new.Name != "" && w.sameLanguage {
			renamed := pick(w.sdk(), rule.EnumValueRenamed, rule.ClientEnumValueRenamed)
			w.add(at, finding{rule: renamed, old: old.Name, new: new.Name, what: quote(old.Value)})
		}
		w.description(old.Description, new.Description, at, quote(old.Value))
		w.deprecation(old.Deprecated, new.Deprecated, at, quote(old.Value))
	}
}

func indexValues(values []model.EnumValue) map[string]*model.EnumValue {
	index := make(map[string]*model.EnumValue, len(values))
	for i := range values {
		index[values[i].Value] = &values[i]
	}
	return index
}

// missingValues returns those of values that others lacks.
func missingValues(values, others []model.EnumValue) []model.EnumValue {
	index := indexValues(others)
	return slices.DeleteFunc(slices.Clone(values), func(v model.EnumValue) bool { return index[v.Value] != nil })
}

func listValues(values []model.EnumValue) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = quote(v.Value)
	}
	return listWords(words)
}
