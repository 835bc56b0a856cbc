package reference

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// section is a headed list of a symbol's own fields.
type section struct {
	id, heading string
	// in is the start of [model.Change.In] for the section's fields.
	in string
	// direction is the way in which the section's fields travel, so far as its heading says.
	direction model.Direction
	fields    []*model.Field
}

// sectionsOf sorts a symbol's fields into sections. An empty one is left out.
func sectionsOf(format model.Format, symbol *model.Symbol) []section {
	fields := pointers(symbol.Shape.Fields)
	switch {
	case slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Place != nil }):
		return messageSections(fields)
	case symbol.Kind == model.KindType || symbol.Kind == model.KindConfig || format == model.Kubernetes:
		return []section{{id: "fields", heading: "Fields", direction: model.Both, fields: fields}}
	}
	inputs := section{id: "inputs", heading: "Inputs", direction: model.Input}
	outputs := section{id: "outputs", heading: "Outputs", direction: model.Output}
	for _, f := range fields {
		if f.Direction == model.Output {
			outputs.fields = append(outputs.fields, f)
		} else {
			inputs.fields = append(inputs.fields, f)
		}
	}
	return slices.DeleteFunc([]section{inputs, outputs}, func(s section) bool { return len(s.fields) == 0 })
}

// requestSections is in the order of an HTTP message.
var requestSections = []section{
	{id: model.InPath, heading: "Path parameters", in: model.InPath},
	{id: model.InQuery, heading: "Query parameters", in: model.InQuery},
	{id: model.InHeader, heading: "Request headers", in: model.InHeader},
	{id: model.InCookie, heading: "Cookies", in: model.InCookie},
	{id: "request", heading: "Request body", in: "request"},
}

// messageSections sorts an operation's fields, which come in order of status, by their place.
func messageSections(fields []*model.Field) []section {
	sections := slices.Clone(requestSections)
	for _, f := range fields {
		at := len(requestSections) - 1
		if f.Place != nil && f.Place.Status != "" {
			if id := "response-" + string(appendAnchor(nil, f.Place.Status)); sections[len(sections)-1].id != id {
				sections = append(sections, section{id: id, heading: "Response " + f.Place.Status, in: "response " + f.Place.Status})
			}
			at = len(sections) - 1
		} else if f.Place != nil && f.Place.In != model.InBody {
			at = max(0, slices.IndexFunc(requestSections, func(s section) bool { return s.id == f.Place.In }))
		}
		sections[at].fields = append(sections[at].fields, f)
		sections[at].direction |= f.Direction
	}
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.fields) == 0 })
}

func pointers(fields []model.Field) []*model.Field {
	list := make([]*model.Field, len(fields))
	for i := range fields {
		list[i] = &fields[i]
	}
	return list
}

func isBody(f *model.Field) bool { return f.Place != nil && f.Place.In == model.InBody }

// row is one line of a tree.
type row struct {
	*model.Field
	// suffix sets the row's anchor apart from that of an earlier row of the same name.
	suffix string
	// media lists the media types that share a body.
	media []string
}

// rowsOf orders fields for a reader: bodies, then what must be given, then the rest. Bodies that differ
// only in their media type share a row.
func rowsOf(fields []*model.Field, dir model.Direction) []row {
	rows := make([]row, 0, len(fields))
	for _, f := range fields {
		switch {
		case f.Direction&dir == 0:
		case isBody(f):
			rows = addBody(rows, f)
		case len(rows) > 0 && rows[len(rows)-1].Name == f.Name:
			rows = append(rows, row{Field: f, suffix: ":" + f.Direction.String()})
		default:
			rows = append(rows, row{Field: f})
		}
	}
	rank := func(r row) int {
		switch {
		case isBody(r.Field):
			return 0
		case r.Required && r.Direction&dir != model.Output:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(rows, func(a, b row) int { return rank(a) - rank(b) })
	return rows
}

func addBody(rows []row, f *model.Field) []row {
	suffix := ":body"
	for i, earlier := range rows {
		if !isBody(earlier.Field) {
			continue
		}
		if earlier.Type.Equal(f.Type) {
			rows[i].media = append(earlier.media, f.Place.Media)
			return rows
		}
		suffix = ":" + string(appendAnchor(nil, f.Place.Media))
	}
	return append(rows, row{Field: f, suffix: suffix, media: []string{f.Place.Media}})
}

// appendAnchor spells a name for an id: percent-encoded, with "~" for "%" so that a URL keeps it as it is.
// In an id, "." parts a field from its parent, and ":" starts a suffix.
func appendAnchor(dst []byte, name string) []byte {
	const hex = "0123456789ABCDEF"
	for _, c := range []byte(name) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("_-", c) >= 0 {
			dst = append(dst, c)
		} else {
			dst = append(dst, '~', hex[c>>4], hex[c&15])
		}
	}
	return dst
}
