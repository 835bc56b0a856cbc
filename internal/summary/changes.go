package summary

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// Section is the changes of one severity.
type Section struct {
	Severity model.Severity
	// Title is a heading such as "Breaking changes".
	Title string
	// Count is the number of changes, of which an accept file lists Accepted.
	Count, Accepted int
	Groups          []Group
}

// Group is the changes that one rule found.
type Group struct {
	Rule    string
	Count   int
	Entries []Entry
}

// Entry is one thing that happened, to one subject or to many.
type Entry struct {
	Message string
	// Accepted is the reason that an accept file gives.
	Accepted string
	Changes  []*model.Change
	// Subjects are the families that it happened to or, for aliases, the aliases.
	Subjects []Subject
}

// Subject is a family, with the changes that one entry holds for its API versions.
type Subject struct {
	// Name is the symbol's ID if there is one change, and else the family's.
	Name string
	// APIVersions is in order, and is empty if there is one change. A default module is "default".
	APIVersions []string
	Changes     []*model.Change
}

var sectionTitles = map[model.Severity]string{
	model.Breaking:   "Breaking changes",
	model.Caution:    "Changes that may break",
	model.Compatible: "Compatible changes",
	model.Docs:       "Wording changes",
}

// Sections groups changes by severity, rule and message. Within a section, whole symbols that come or
// go are first, and otherwise the order is that of the changes.
func Sections(changes []model.Change) []Section {
	all := make([]*model.Change, len(changes))
	for i := range changes {
		all[i] = &changes[i]
	}
	var sections []Section
	for _, same := range partition(all, func(c *model.Change) model.Severity { return c.Severity }) {
		section := Section{Severity: same[0].Severity, Title: sectionTitles[same[0].Severity], Count: len(same)}
		for _, c := range same {
			section.Accepted += isAccepted(c.Accepted)
		}
		for _, found := range partition(same, func(c *model.Change) string { return c.Rule }) {
			section.Groups = append(section.Groups, Group{Rule: found[0].Rule, Count: len(found), Entries: entries(found)})
		}
		slices.SortStableFunc(section.Groups, func(a, b Group) int { return prominence(a.Rule) - prominence(b.Rule) })
		sections = append(sections, section)
	}
	slices.SortFunc(sections, func(a, b Section) int { return a.Severity.Rank() - b.Severity.Rank() })
	return sections
}

// prominence ranks a rule by its noun: lower comes first.
func prominence(rule string) int {
	nouns := []string{"resource-", "operation-", "data-source-", "function-", "method-", "api-version-", "field-", ""}
	if strings.HasPrefix(rule, "alias-") {
		return len(nouns)
	}
	return slices.IndexFunc(nouns, func(noun string) bool { return strings.HasPrefix(rule, noun) })
}

// partition splits changes by key, keeping their order within and between the parts.
func partition[K comparable](changes []*model.Change, key func(*model.Change) K) [][]*model.Change {
	index := map[K]int{}
	var parts [][]*model.Change
	for _, c := range changes {
		k := key(c)
		i, seen := index[k]
		if !seen {
			i, index[k], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[i] = append(parts[i], c)
	}
	return parts
}

func entries(changes []*model.Change) []Entry {
	type key struct{ message, accepted string }
	var found []Entry
	for _, same := range partition(changes, func(c *model.Change) key { return key{sharedMessage(c), c.Accepted} }) {
		entry := Entry{Message: same[0].Message, Accepted: same[0].Accepted, Changes: same}
		if len(same) > 1 {
			entry.Message = sharedMessage(same[0])
		}
		for _, family := range partition(same, familyOf) {
			entry.Subjects = append(entry.Subjects, subject(family))
		}
		found = append(found, entry)
	}
	// What fails a gate comes first, so that a shortened report still shows it.
	slices.SortStableFunc(found, func(a, b Entry) int { return isAccepted(a.Accepted) - isAccepted(b.Accepted) })
	return found
}

// isAccepted is 1 for a change that has a reason, and else 0.
func isAccepted(reason string) int { return min(len(reason), 1) }

// alias returns the alias that a change with no symbol is about.
func alias(c *model.Change) string {
	if c.Symbol != "" || !strings.HasPrefix(c.Rule, "alias-") {
		return ""
	}
	return cmp.Or(c.New, c.Old)
}

// sharedMessage is a change's message without the last part of its alias, since a new API version
// brings one alias for each of its resources.
func sharedMessage(c *model.Change) string {
	if token := alias(c); token != "" {
		return strings.Replace(c.Message, token, token[:strings.LastIndexByte(token, ':')+1]+"…", 1)
	}
	return c.Message
}

func familyOf(c *model.Change) model.Key {
	return model.Key{Kind: c.Kind, ID: cmp.Or(c.Family, c.Symbol, alias(c))}
}

func subject(changes []*model.Change) Subject {
	first := changes[0]
	if !slices.ContainsFunc(changes, func(c *model.Change) bool { return c.Symbol != first.Symbol }) {
		return Subject{Name: cmp.Or(first.Symbol, alias(first)), Changes: changes}
	}
	s := Subject{Name: familyOf(first).ID, Changes: changes}
	for _, c := range changes {
		s.APIVersions = append(s.APIVersions, c.APIVersion)
	}
	slices.SortFunc(s.APIVersions, version.CompareAPI)
	if s.APIVersions = slices.Compact(s.APIVersions); slices.Contains(s.APIVersions, "") {
		s.APIVersions = slices.Insert(slices.DeleteFunc(s.APIVersions, func(v string) bool { return v == "" }), 0, "default")
	}
	return s
}

// Aliases reports whether the entry's subjects are aliases, not symbols.
func (e *Entry) Aliases() bool { return alias(e.Changes[0]) != "" }

// Reaches lists, sorted, the resources, functions and operations that the entry's changes reach.
func (e *Entry) Reaches() []string {
	return e.union(func(c *model.Change) []string { return c.Reaches })
}

// UsedAt lists, sorted, the user's places that the entry's changes affect.
func (e *Entry) UsedAt() []string {
	return e.union(func(c *model.Change) []string { return c.UsedAt })
}

func (e *Entry) union(list func(*model.Change) []string) []string {
	var all []string
	for _, c := range e.Changes {
		all = append(all, list(c)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
