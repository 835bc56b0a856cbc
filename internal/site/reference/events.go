package reference

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// event is a change as one family meets it.
type event struct {
	*model.Change
	release int
	// subject is the member that changed, which may be a type that the family uses. It is nil for an alias.
	subject *member
}

// addEvents hands each change of the changelog to the families that it concerns.
func (x *index) addEvents() {
	reports := map[string]*model.Report{}
	for _, report := range x.Changelog {
		reports[report.New.Version] = report
	}
	for release, info := range x.History.Releases {
		if report := reports[info.Version]; report != nil {
			for i := range report.Changes {
				x.addEvent(event{Change: &report.Changes[i], release: release})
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

// fieldLog holds the changes to one member's fields by dotted name, oldest first.
type fieldLog map[string][]event

// fieldLogs sorts a family's own events by member.
func (f *family) fieldLogs() map[*member]fieldLog {
	var logs map[*member]fieldLog
	for _, e := range f.events {
		if e.subject == nil || e.subject.family != f || e.Severity == model.Docs || e.Field == "" && e.In == "" {
			continue
		}
		if logs == nil {
			logs = map[*member]fieldLog{}
		}
		if logs[e.subject] == nil {
			logs[e.subject] = fieldLog{}
		}
		logs[e.subject][e.Field] = append(logs[e.subject][e.Field], e)
	}
	return logs
}

// The rules that start and end a field's life.
const (
	fieldAdded   = "field-added"
	fieldRemoved = "field-removed"
)

// latest returns the events that last added a field and that last changed it since, up to a release. Either may be nil.
func (log fieldLog) latest(name []byte, in string, dir model.Direction, until int) (added, changed *event) {
	events := log[string(name)]
	for i := range events {
		switch e := &events[i]; {
		case e.release > until || !e.concerns(in, dir):
		case e.Rule == fieldAdded && dir&^e.direction() == 0:
			added, changed = e, nil
		case changed == nil || changed.release < e.release:
			changed = e
		}
	}
	return added, changed
}

func (e *event) direction() model.Direction { return cmp.Or(e.Direction, model.Both) }

func (e *event) concerns(in string, dir model.Direction) bool {
	return e.direction()&dir != 0 && strings.HasPrefix(e.In, in)
}

// removals returns the events of the fields that are gone in a release, newest first.
func (log fieldLog) removals(until int) []event {
	var gone []event
	for _, events := range log {
		for i, e := range events {
			superseded := slices.ContainsFunc(events[i+1:], func(later event) bool {
				return later.release > e.release && later.release <= until && later.concerns(e.In, e.direction())
			})
			if e.Rule == fieldRemoved && e.release <= until && !superseded {
				gone = append(gone, e)
			}
		}
	}
	slices.SortFunc(gone, func(a, b event) int {
		return cmp.Or(b.release-a.release, strings.Compare(a.Field, b.Field), strings.Compare(a.In, b.In), cmp.Compare(a.Direction, b.Direction))
	})
	return gone
}
