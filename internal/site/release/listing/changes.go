package listing

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/summary"
)

// Changes turns API changes into items. Each of its functions may be nil, or return "" for no link.
type Changes struct {
	// Reference returns the address of a change's symbol in the reference.
	Reference func(*model.Change) string
	// Reached returns the address of a symbol that a change reaches.
	Reached func(id string) string
	// Source returns the address of the line that makes a change.
	Source func(*model.Change) string
	// Numbered is told the number of the item of each change that has a Source.
	Numbered func(c *model.Change, number int)
	// Brief leaves out the API versions of a family, aliases, and all but the first few symbols that a change reaches.
	Brief bool
	// Badges names the severity, for a list that mixes sections.
	Badges bool
}

// fewChanges read better as a plain list than under headings.
const fewChanges = 10

// Section returns an item per rule, each of which shows at most the given number of its entries at first.
// A few changes that would all show get no such items above them.
func (l *Changes) Section(section summary.Section, shown int) []Item {
	var badge string
	if l.Badges {
		badge = Badge(section.Severity, string(section.Severity)) + " "
	}
	var items []Item
	for _, group := range section.Groups {
		if shown == 0 || section.Count > fewChanges {
			title := badge + "<b>" + Escape(ruleTitle(group.Rule)) + "</b> " + summary.Number(group.Count)
			items = append(items, Item{Folds: []Fold{{Title: title, Items: l.group(group), Shown: shown}}})
			continue
		}
		for _, item := range l.group(group) {
			item.HTML = badge + item.HTML
			items = append(items, item)
		}
	}
	return items
}

var ruleWords = strings.NewReplacer("api-", "API ", "-", " ")

// ruleTitle spells a rule's ID as words.
func ruleTitle(rule string) string {
	words := ruleWords.Replace(rule)
	first := min(1, len(words))
	return strings.ToUpper(words[:first]) + words[first:]
}

// group returns the items of one rule. One line stands for a message that many subjects share. Where
// whole symbols come or go, or a user has them, the names are what matters, and each keeps its line.
func (l *Changes) group(group summary.Group) []Item {
	var shared []Item
	var single []summary.Subject
	for _, entry := range group.Entries {
		first := entry.Changes[0]
		switch {
		case entry.Aliases() && len(entry.Subjects) > 1:
			shared = append(shared, l.shared(entry, "alias"))
		case len(entry.Subjects) <= fewItems, first.Field == "" && first.Severity != model.Docs, len(entry.UsedAt()) > 0:
			single = append(single, entry.Subjects...)
		default:
			shared = append(shared, l.shared(entry, "symbol"))
		}
	}
	slices.SortStableFunc(single, func(a, b summary.Subject) int { return strings.Compare(a.Name, b.Name) })
	return append(shared, l.subjects(single)...)
}

func (l *Changes) shared(entry summary.Entry, noun string) Item {
	item := Item{HTML: Escape(entry.Message) + accepted(entry.Accepted)}
	title := summary.Count(len(entry.Subjects), noun) + sample(entry)
	if l.Brief && entry.Aliases() {
		item.HTML += muted(title)
	} else {
		item.Folds = []Fold{{Title: title, Items: l.subjects(entry.Subjects)}}
	}
	return item
}

// sample names an entry's first subjects.
func sample(entry summary.Entry) string {
	var names []string
	for _, subject := range entry.Subjects {
		names = append(names, subject.Name)
	}
	return ": " + firstNames(names)
}

// firstNames lists the first few distinct short names of some IDs.
func firstNames(ids []string) string {
	var names []string
	for _, id := range ids {
		if _, name := splitID(id); !slices.Contains(names, name) {
			if len(names) == fewItems {
				return Escape(strings.Join(names, ", ")) + ", …"
			}
			names = append(names, name)
		}
	}
	return Escape(strings.Join(names, ", "))
}

func (l *Changes) subjects(subjects []summary.Subject) []Item {
	var items []Item
	for _, subject := range subjects {
		if len(subject.APIVersions) == 0 {
			items = append(items, l.each(subject.Changes)...)
			continue
		}
		first := subject.Changes[0]
		item := Item{HTML: Link(call(l.Reference, first), symbol(subject.Name)) + " " + Escape(first.Message) + accepted(first.Accepted)}
		versions := summary.Count(len(subject.APIVersions), "API version") + ": " + firstNames(subject.APIVersions)
		if l.Brief {
			item.HTML += muted(versions)
		} else {
			item.HTML += usedAt((&summary.Entry{Changes: subject.Changes}).UsedAt())
			item.Folds = []Fold{{Title: versions, Items: l.each(subject.Changes)}}
		}
		items = append(items, item)
	}
	return items
}

func (l *Changes) each(changes []*model.Change) []Item {
	items := make([]Item, len(changes))
	for i, c := range changes {
		items[i] = l.change(c)
	}
	return items
}

func (l *Changes) change(c *model.Change) Item {
	item := Item{HTML: Escape(c.Message) + marks(c)}
	if c.Symbol != "" {
		item.HTML = Link(call(l.Reference, c), symbol(c.Symbol)) + " " + item.HTML
	}
	if href := call(l.Source, c); href != "" {
		item.HTML += ` <a class="source" href="` + Escape(href) + `">diff</a>`
		item.Numbered = func(number int) { l.Numbered(c, number) }
	}
	if c.Severity == model.Docs && c.Old+c.New != "" {
		item.HTML += `<div class="wording">` + wording("del", c.Old) + wording("ins", c.New) + "</div>"
	}
	item.HTML += usedAt(c.UsedAt)
	switch {
	case len(c.Reaches) == 0:
	case l.Brief:
		item.HTML += muted("Reaches " + firstNames(c.Reaches))
	default:
		item.Folds = []Fold{l.reaches(c.Reaches)}
	}
	return item
}

func (l *Changes) reaches(ids []string) Fold {
	fold := Fold{Title: "Reaches " + summary.Number(len(ids)) + ": " + firstNames(ids), Items: make([]Item, len(ids))}
	for i, id := range ids {
		fold.Items[i].HTML = Link(call(l.Reached, id), symbol(id))
	}
	return fold
}

func call[T any](address func(T) string, of T) string {
	if address == nil {
		return ""
	}
	return address(of)
}

// splitID cuts a token before its own name. An operation's path is all name, whatever colons it has.
func splitID(id string) (scope, name string) {
	if strings.Contains(id, " ") {
		return "", id
	}
	i := strings.LastIndexByte(id, ':') + 1
	return id[:i], id[i:]
}

func symbol(id string) string {
	scope, name := splitID(id)
	return "<code>" + Escape(scope) + "<b>" + Escape(name) + "</b></code>"
}

func marks(c *model.Change) string {
	var out string
	if c.Described && !strings.Contains(c.Message, "per the description") {
		out += " " + Badge("", "per the description")
	}
	if c.Uncheckable {
		out += " " + Badge("", "not checkable from state")
	}
	return out + accepted(c.Accepted)
}

func accepted(reason string) string {
	if reason == "" {
		return ""
	}
	return " " + Badge(model.Compatible, "accepted") + muted(Escape(reason))
}

func usedAt(places []string) string {
	if len(places) == 0 {
		return ""
	}
	return "<div>" + Badge(model.Caution, "used at") + " <code>" + Escape(strings.Join(places, ", ")) + "</code></div>"
}

func muted(content string) string { return ` <span class="muted">` + content + "</span>" }

func wording(tag, excerpt string) string {
	return "<" + tag + ">" + Escape(cmp.Or(strings.Join(strings.Fields(excerpt), " "), "(none)")) + "</" + tag + ">"
}

// Reference returns the path of a change's symbol in the reference, as the release that has the changed thing shows it.
func Reference(pkg string, r *model.Report, c *model.Change) string {
	if c.Side == "old" {
		return route.Change(pkg, r.Old.Version, c)
	}
	return route.Change(pkg, r.New.Version, c)
}
