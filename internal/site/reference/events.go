package reference

import (
	"slices"

	"deltadoc/internal/model"
)

// The rules that pages treat in a way of their own.
const (
	apiVersionAdded = "api-version-added"
	fieldAdded      = "field-added"
	fieldRemoved    = "field-removed"
)

// event is a change as one family meets it.
type event struct {
	*model.Change
	release int
	// subject is the member that changed, which may be a type that the family uses. It is nil for an alias.
	subject *member
	// base is the release that this one was compared with.
	base int
}

// addEvents hands each change of the changelog to the families that it concerns.
func (x *index) addEvents() {
	releases := map[string]int{}
	for i, info := range x.History.Releases {
		releases[info.Version] = i
	}
	inOrder := func(a, b *model.Report) int { return releases[a.New.Version] - releases[b.New.Version] }
	for _, report := range slices.SortedFunc(slices.Values(x.Changelog), inOrder) {
		e := event{release: releases[report.New.Version], base: releases[report.Old.Version]}
		for i := range report.Changes {
			// A family hears of a new API version from the change that adds its member.
			if e.Change = &report.Changes[i]; e.Rule != apiVersionAdded {
				x.addEvent(e)
			}
		}
	}
}

func (x *index) addEvent(e event) {
	e.subject = x.members[model.Key{Kind: e.Kind, ID: e.Symbol}]
	if e.subject != nil {
		e.subject.family.meet(e)
		if former := x.members[model.Key{Kind: e.Kind, ID: e.Old}]; former != nil && renames(e.Change) && former.family != e.subject.family {
			former.family.successor = e.subject.family
			former.family.meet(e)
		}
	}
	for _, id := range e.Reaches {
		if m := x.user(id); m != nil {
			m.family.meet(e)
		}
	}
}

func renames(c *model.Change) bool { return c.Rule == string(c.Kind)+"-renamed" }

// meet adds an event, unless it has just come through another member.
func (f *family) meet(e event) {
	if n := len(f.events); n == 0 || f.events[n-1].Change != e.Change {
		f.events = append(f.events, e)
	}
}

// lastChanged returns the newest release in which more than a family's wording and aliases changed.
func (f *family) lastChanged() (release int, ok bool) {
	for _, e := range slices.Backward(f.events) {
		if f.first < e.release && e.release <= f.last && e.Severity != model.Docs && e.subject != nil {
			return e.release, true
		}
	}
	return 0, false
}
