package report

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

var severityShares = map[model.Severity]int{model.Breaking: 12, model.Caution: 6, model.Compatible: 3, model.Docs: 0}

func changeBlock(section summary.Section, all bool) block {
	b := block{title: heading(severityStyles[section.Severity], section.Title, section.Count), share: severityShares[section.Severity]}
	for _, group := range section.Groups {
		b.items = append(b.items, item{line: heading(plain, group.Rule, group.Count), children: groupItems(group, all)})
	}
	return b
}

// groupItems gives a line to each subject of an entry that stands alone in its group or concerns whole
// symbols, since the names are then what matters, and one line to each other entry.
func groupItems(group summary.Group, all bool) []item {
	var items []item
	for _, entry := range group.Entries {
		first := entry.Changes[0]
		wholeSymbols := first.Field == "" && !entry.Aliases()
		if len(entry.Subjects) == 1 || !(all || wholeSymbols || len(first.UsedAt) > 0) {
			items = append(items, item{line: entryLine(&entry, all), weight: len(entry.Changes)})
			continue
		}
		for _, subject := range entry.Subjects {
			part := summary.Entry{Message: subject.Changes[0].Message, Accepted: entry.Accepted, Changes: subject.Changes, Subjects: []summary.Subject{subject}}
			items = append(items, item{line: entryLine(&part, all), weight: len(part.Changes)})
		}
	}
	return items
}

func entryLine(entry *summary.Entry, all bool) line {
	var text line
	reaches := entry.Reaches()
	switch {
	case entry.Aliases():
		text = line{{plain, entry.Message}, {faint, " (" + summary.Count(len(reaches), "resource") + ")"}}
	case entry.Subjects[0].Name == "":
		text = line{{plain, entry.Message}}
	default:
		text = append(subjectList(entry.Subjects, all), span{plain, ": " + entry.Message})
	}
	if len(reaches) > 0 && (all || !entry.Aliases()) {
		text = append(text, span{faint, "; reaches " + list(reaches, shown(1, all))})
	}
	if used := entry.UsedAt(); len(used) > 0 {
		text = append(text, span{warning, "; used at " + list(used, shown(10, all))})
	}
	if entry.Changes[0].Uncheckable {
		text = append(text, span{faint, "; not checkable from state"})
	}
	if entry.Accepted != "" {
		text = append(text, span{good, "; accepted: " + entry.Accepted})
	}
	return text
}

// shown is how many names of a list are printed.
func shown(few int, all bool) int {
	if all {
		return 1 << 30
	}
	return few
}

func list(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + summary.Number(len(names)-most) + " more"
}

func subjectList(subjects []summary.Subject, all bool) line {
	var text line
	for i, subject := range subjects {
		if i == shown(2, all) {
			return append(text, span{plain, " and " + summary.Number(len(subjects)-i) + " more"})
		}
		if i > 0 {
			text = append(text, span{plain, ", "})
		}
		text = append(text, span{code, subject.Name})
		if len(subject.APIVersions) > 0 {
			text = append(text, span{faint, " (" + list(subject.APIVersions, shown(3, all)) + ")"})
		}
	}
	return text
}

// stepBlock says what each API version that came or went differs by from its neighbour.
func stepBlock(steps []model.Step, all bool) block {
	b := block{title: heading(plain, "API versions", len(steps)), share: 2}
	var came, went []item
	for _, step := range steps {
		subject, relation, neighbour := step.New, "against", step.Old
		if step.Status == model.Removed {
			subject, relation, neighbour = step.Old, "the nearest left is", step.New
		}
		entry := item{line: line{{code, strings.TrimPrefix(step.Module+"/"+subject, "/")}}}
		if neighbour == "" {
			entry.line = append(entry.line, span{plain, ": the module's only API version"})
		} else {
			sections := summary.Sections(step.Changes)
			entry.line = append(entry.line, span{plain, ": " + relation + " " + neighbour + ", " + tally(sections)})
			entry.children = stepDetails(sections, all)
		}
		if step.Status == model.Removed {
			went = append(went, entry)
		} else {
			came = append(came, entry)
		}
	}
	b.items = slices.DeleteFunc([]item{
		{line: heading(plain, "removed", len(went)), children: went},
		{line: heading(plain, "added", len(came)), children: came},
	}, func(it item) bool { return len(it.children) == 0 })
	return b
}

// stepDetails lists a step's changes, wording aside.
func stepDetails(sections []summary.Section, all bool) []item {
	var items []item
	for _, section := range sections {
		for _, group := range section.Groups {
			if section.Severity == model.Docs && !all {
				break
			}
			for _, it := range groupItems(group, all) {
				it.line = append(line{{severityStyles[section.Severity], string(section.Severity) + " "}}, it.line...)
				items = append(items, it)
			}
		}
	}
	return items
}

func tally(sections []summary.Section) string {
	var counts []string
	for _, section := range sections {
		counts = append(counts, summary.Number(section.Count)+" "+string(section.Severity))
	}
	return cmp.Or(strings.Join(counts, ", "), "no difference")
}
