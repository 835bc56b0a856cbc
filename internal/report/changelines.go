package report

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

var severityShares = map[model.Severity]int{model.Breaking: 24, model.Caution: 12, model.Compatible: 3, model.Docs: 0}

func changeBlock(section summary.Section, all bool) block {
	b := block{title: heading(severityStyles[section.Severity], section.Title, section.Count), share: severityShares[section.Severity]}
	for _, group := range section.Groups {
		b.items = append(b.items, item{line: heading(plain, group.Rule, group.Count), children: groupItems(group, all)})
	}
	return b
}

// groupItems gives a line to each entry, with its subjects under it. Where the whole group says one thing,
// as in a list of removed resources, the subjects stand in the entry's place.
func groupItems(group summary.Group, all bool) []item {
	var items []item
	for _, entry := range group.Entries {
		switch first := entry.Changes[0]; {
		case entry.Aliases():
			items = append(items, aliasItem(&entry, all))
		case len(entry.Subjects) == 1 || (len(group.Entries) == 1 && first.Severity != model.Docs):
			items = append(items, subjectItems(&entry, entry.Message, all)...)
		default:
			it := item{line: heading(plain, entry.Message, len(entry.Changes)), weight: len(entry.Changes)}
			it.brief = slices.Concat(line{{plain, ": "}, {code, entry.Subjects[0].Name}}, otherSubjects(entry.Subjects[1:]), marks(&entry, all))
			if all || first.Severity != model.Docs {
				it.children = subjectItems(&entry, "", all)
			}
			items = append(items, it)
		}
	}
	return items
}

func otherSubjects(others []summary.Subject) line {
	if len(others) == 1 {
		return line{{plain, ", "}, {code, others[0].Name}}
	}
	return line{{plain, " and " + summary.Number(len(others)) + " more"}}
}

func aliasItem(entry *summary.Entry, all bool) item {
	resources := summary.Count(len(entry.Reaches()), "resource")
	it := item{line: append(line{{plain, entry.Message}, {faint, " (" + resources + ")"}}, marks(entry, all)...), weight: len(entry.Changes)}
	if all {
		it.children = subjectItems(entry, "", all)
	}
	return it
}

func subjectItems(entry *summary.Entry, message string, all bool) []item {
	items := make([]item, len(entry.Subjects))
	for i, subject := range entry.Subjects {
		var text line
		if subject.Name != "" {
			text = line{{code, subject.Name}}
		}
		if len(subject.APIVersions) > 0 {
			text = append(text, span{faint, " (" + summary.List(subject.APIVersions, shown(3, all)) + ")"})
		}
		if len(text) > 0 && message != "" {
			text = append(text, span{plain, ": "})
		}
		text = append(text, span{plain, message})
		part := summary.Entry{Accepted: entry.Accepted, Changes: subject.Changes}
		if reaches := part.Reaches(); len(reaches) > 0 && subject.Name == "" && !all {
			text = append(text, span{faint, " (" + summary.Count(len(reaches), "symbol") + ")"})
		} else if len(reaches) > 0 {
			text = append(text, span{faint, " [reaches " + summary.List(reaches, shown(1, all)) + "]"})
		}
		items[i] = item{line: append(text, marks(&part, all)...), weight: len(subject.Changes)}
	}
	return items
}

// marks says what the user's own files make of an entry.
func marks(entry *summary.Entry, all bool) line {
	var text line
	if used := entry.UsedAt(); len(used) > 0 {
		text = append(text, span{warning, " [used at " + summary.List(used, shown(10, all)) + "]"})
	}
	if entry.Changes[0].Uncheckable {
		text = append(text, span{faint, " [not checkable from state]"})
	}
	if entry.Accepted != "" {
		text = append(text, span{good, " [accepted: " + entry.Accepted + "]"})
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

// stepBlock says what each API version that came or went differs by from its neighbour.
func stepBlock(steps []model.Step, all bool) block {
	b := block{title: heading(plain, "API versions", len(steps)), share: 2}
	var came, went []item
	for _, step := range steps {
		subject, relation, neighbour := step.New, "compared with", step.Old
		if step.Status == model.Removed {
			subject, relation, neighbour = step.Old, "the nearest left is", step.New
		}
		entry := item{line: line{{code, strings.TrimPrefix(step.Module+"/"+subject, "/")}}}
		if neighbour == "" {
			entry.line = append(entry.line, span{plain, ": no other API version has its resources"})
		} else {
			sections := summary.Sections(step.Changes)
			entry.line = append(entry.line, span{plain, ": " + relation + " " + neighbour + " (" + tally(sections) + ")"})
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
