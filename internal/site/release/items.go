package release

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/release/listing"
	"deltadoc/internal/summary"
)

// located returns a message after its place, which is a link if the page has that file.
func (l *links) located(p place, message string) string {
	if p.path == "" {
		return listing.Escape(message)
	}
	name := summary.Place(p.path, p.line)
	return listing.Link(l.source(p), "<code>"+listing.Escape(name)+"</code>") + " " + listing.Escape(message)
}

func (l *links) flagItems() []listing.Item {
	var items []listing.Item
	for _, flag := range l.page.Report.Flags {
		p := place{path: flag.Path, line: flag.Line}
		items = append(items, listing.Item{
			HTML:     listing.Badge(model.Breaking, string(flag.Signal)) + " " + l.located(p, flag.Message),
			Numbered: func(number int) { l.remark(p, number, model.Breaking, flagLabel, flag.Message) },
		})
	}
	return items
}

// flagLabel marks the remarks that are flags.
const flagLabel = "flag"

func (l *links) gapItems() []listing.Item {
	var items []listing.Item
	for _, gap := range l.page.Report.Gaps {
		side, reason := "both releases", gap.Reason
		if gap.Side == model.SideUses {
			side = "your program"
		} else if gap.Side != "" {
			side = gap.Side + " release"
		}
		if gap.Symbol != "" {
			reason = strings.TrimSpace(gap.Symbol+" "+gap.Field) + ": " + reason
		}
		p := place{path: gap.Path, line: gap.Line, old: gap.Side == "old"}
		items = append(items, listing.Item{HTML: listing.Badge(model.Caution, side) + " " + l.located(p, reason)})
	}
	return items
}

func (l *links) warningItems() []listing.Item {
	var items []listing.Item
	for _, warning := range l.page.Report.Warnings {
		items = append(items, listing.Item{HTML: l.located(place{path: warning.Path, line: warning.Line}, warning.Message)})
	}
	return items
}

// stepItems says what each API version that went or came differs by from its neighbour.
func (l *links) stepItems() []listing.Item {
	var went, came []listing.Item
	for i := range l.page.Report.Steps {
		if step := &l.page.Report.Steps[i]; step.Status == model.Removed {
			went = append(went, l.stepItem(step, model.Breaking, step.Old, "The nearest that remains is ", step.New))
		} else {
			came = append(came, l.stepItem(step, model.Compatible, step.New, "Against ", step.Old))
		}
	}
	return slices.Concat(went, came)
}

// alone says why an API version is compared with no other.
var alone = map[model.Status]string{
	model.Added: "No earlier API version has its resources.", model.Removed: "No remaining API version has its resources.",
}

func (l *links) stepItem(step *model.Step, tone model.Severity, subject, relation, neighbour string) listing.Item {
	name := strings.TrimPrefix(step.Module+"/"+subject, "/")
	item := listing.Item{HTML: listing.Badge(tone, string(step.Status)) + " <code><b>" + listing.Escape(name) + "</b></code> "}
	if neighbour == "" {
		item.HTML += `<span class="muted">` + alone[step.Status] + "</span>"
		return item
	}
	var tally []string
	var rules []listing.Item
	for _, section := range summary.Sections(step.Changes) {
		tally = append(tally, listing.Badge(section.Severity, summary.Number(section.Count)+" "+string(section.Severity)))
		rules = append(rules, l.changes(step).Section(section, severityShares[section.Severity].shown)...)
	}
	title := listing.Escape(relation+neighbour) + ": " + cmp.Or(strings.Join(tally, " "), "no difference")
	if len(rules) == 0 {
		item.HTML += `<span class="muted">` + title + "</span>"
	} else {
		item.Folds = []listing.Fold{{Title: title, Items: rules}}
	}
	return item
}
