package gate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"deltadoc/internal/build/config"
	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// Accepted is an accept file.
type Accepted struct {
	name    string
	entries []config.Acceptance
}

// LoadAccepted reads an accept file and checks that its rules exist.
func LoadAccepted(path string) (*Accepted, error) {
	entries, err := config.LoadAcceptances(path)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, r := range rule.All() {
		ids = append(ids, r.ID)
	}
	a := &Accepted{name: filepath.Base(path), entries: entries}
	for _, entry := range entries {
		if !slices.Contains(ids, entry.Rule) {
			nearest, _ := text.Nearest(entry.Rule, ids)
			return nil, fmt.Errorf("%s:%d: unknown rule %q; the nearest is %q", a.name, entry.Line, entry.Rule, nearest)
		}
	}
	return a, nil
}

// Mark gives each listed change its reason, and warns of entries that match none.
func (a *Accepted) Mark(r *model.Report) {
	type key struct{ rule, symbol string }
	changes := map[key][]*model.Change{}
	for i := range r.Changes {
		c := &r.Changes[i]
		for _, name := range namesOf(c) {
			changes[key{c.Rule, name}] = append(changes[key{c.Rule, name}], c)
		}
	}
	for _, entry := range a.entries {
		used := false
		for _, c := range changes[key{entry.Rule, entry.Symbol}] {
			if entry.Field == "" || entry.Field == c.Field {
				c.Accepted, used = entry.Reason, true
			}
		}
		if !used {
			r.Warnings = append(r.Warnings, model.Warning{Path: a.name, Line: entry.Line, Message: "this entry matches no change"})
		}
	}
}

// namesOf lists what an entry may give as a change's symbol. A family stands for all its API versions. A
// change with no symbol goes by its value, such as an alias or API version, alone or after its module.
func namesOf(c *model.Change) []string {
	if c.Symbol != "" {
		return []string{c.Symbol, cmp.Or(c.Family, c.Symbol)}
	}
	value := cmp.Or(c.New, c.Old)
	return []string{"", value, c.Module + "/" + value}
}
