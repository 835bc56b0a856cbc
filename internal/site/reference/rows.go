package reference

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
)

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
	// returned says that an input is among the outputs too.
	returned bool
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
		case f.Name == "":
			rows = append(rows, row{Field: f, suffix: ":unnamed"})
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
