package reference

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// fieldLog holds the changes to one member's fields by dotted name, oldest first.
type fieldLog map[string][]event

// fieldLogs sorts a family's own events by member.
func (f *family) fieldLogs() map[*member]fieldLog {
	logs, names := map[*member]fieldLog{}, fieldNames{}
	for _, e := range f.events {
		if e.subject == nil || e.subject.family != f || e.Severity == model.Docs || e.Field == "" && e.In == "" {
			continue
		}
		if logs[e.subject] == nil {
			logs[e.subject] = fieldLog{}
		}
		if e.Rule == fieldAdded && e.Kind == model.KindType && !names.has(e.subject.At(e.base), e.Field) {
			// The change has the direction in which the field's type is used, but the whole field is new.
			whole := *e.Change
			whole.Direction, e.Change = model.Both, &whole
		}
		logs[e.subject][e.Field] = append(logs[e.subject][e.Field], e)
	}
	return logs
}

// fieldNames remembers the dotted names of symbols' fields.
type fieldNames map[*model.Symbol]map[string]bool

func (known fieldNames) has(symbol *model.Symbol, name string) bool {
	if known[symbol] == nil && symbol != nil {
		names := map[string]bool{}
		symbol.Shape.WalkFields(func(path string, _ *model.Field) { names[path] = true })
		known[symbol] = names
	}
	return known[symbol][name]
}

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
			if e.release > until {
				break
			}
			supersedes := func(later event) bool {
				return later.release > e.release && later.release <= until && later.concerns(e.In, e.direction())
			}
			if e.Rule == fieldRemoved && !slices.ContainsFunc(events[i+1:], supersedes) {
				gone = append(gone, e)
			}
		}
	}
	slices.SortFunc(gone, func(a, b event) int {
		return cmp.Or(b.release-a.release, strings.Compare(a.Field, b.Field), strings.Compare(a.In, b.In), cmp.Compare(a.Direction, b.Direction))
	})
	return gone
}
