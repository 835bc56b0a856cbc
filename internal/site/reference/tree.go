package reference

import (
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

const (
	// maxRows and maxDepth bound the inline fields that a view holds. Deeper levels load when they are opened.
	maxRows  = 800
	maxDepth = 8
	// maxBorrowed is the longest description of a named type that each field of that type repeats.
	maxBorrowed = 1000
)

// tree writes the fields of one view.
type tree struct {
	*writer
	pieces *pieces
	member *member
	log    fieldLog
	// until is the last release that the view stands for.
	until int
	// in is that of the current section.
	in string
	// id and name are the anchor and the dotted name of the current row.
	id, name []byte
	// levels is how many more levels fit in the view.
	levels int
}

// shape writes what a symbol takes and gives.
func (t *tree) shape(symbol *model.Symbol) {
	shape := symbol.Shape
	t.levels = levelsThatFit(shape)
	if shape.Kind != model.Object || len(shape.Fields) == 0 && symbol.Kind == model.KindType {
		whole := row{Field: &model.Field{Type: shape, Direction: model.Both}, suffix: ":type"}
		t.section(section{id: "definition", heading: "Definition", direction: model.Both}, []row{whole})
	} else {
		t.levels--
		t.remainder(shape)
		for _, s := range sectionsOf(t.History.Format, symbol) {
			t.section(s, rowsOf(s.fields, model.Both))
		}
	}
	t.removals()
}

func (t *tree) section(s section, rows []row) {
	t.id, t.in = append(t.id[:0], s.id...), s.in
	t.open(s.id, s.heading)
	said := s.direction
	// An input that comes back is listed once, so those that do not are marked.
	if said == model.Input && slices.ContainsFunc(rows, func(r row) bool { return r.Direction == model.Both }) {
		said = model.Both
		t.raw(`<p class="muted">An input is also an output, unless it says otherwise.</p>`)
		for i := range rows {
			rows[i].returned = s.returned[rows[i].Name]
		}
	}
	t.rows(rows, model.Both, said)
	t.close()
}

// remainder writes what an object says beyond its fields.
func (t *tree) remainder(shape *model.Type) {
	if shape.Open || shape.Elem != nil {
		t.raw(`<p class="type">`)
		t.typeName(shape)
		t.raw("</p>")
	} else if len(shape.Fields) == 0 {
		t.raw(`<p class="muted">No fields.</p>`)
	}
	t.facts(shape.Traits)
}

// levelsThatFit returns how many levels of inline fields stay within maxRows, and at least one.
func levelsThatFit(shape *model.Type) int {
	var rows [maxDepth]int
	var count func(t *model.Type, level int)
	count = func(t *model.Type, level int) {
		eachPart(t, func(part *model.Type) {
			rows[level] += len(part.Fields)
			for i := 0; i < len(part.Fields) && level+1 < maxDepth; i++ {
				count(part.Fields[i].Type, level+1)
			}
		})
	}
	count(shape, 0)
	levels := 1
	for total := rows[0]; levels < maxDepth && total+rows[levels] <= maxRows; levels++ {
		total += rows[levels]
	}
	return levels
}

// rows writes a list of fields that travel in dir. The reader has been told that they travel in said.
func (t *tree) rows(rows []row, dir, said model.Direction) {
	t.raw(`<ul class="fields">`)
	for _, r := range rows {
		id, name := len(t.id), len(t.name)
		if r.Name != "" {
			t.id = appendAnchor(append(t.id, '.'), r.Name)
			if name > 0 {
				t.name = append(t.name, '.')
			}
			t.name = append(t.name, r.Name...)
		}
		t.id = append(t.id, r.suffix...)
		t.row(r, dir&r.Direction, said)
		t.id, t.name = t.id[:id], t.name[:name]
	}
	t.raw("</ul>")
}

func (t *tree) row(r row, dir, said model.Direction) {
	t.raw(`<li id="`)
	t.buf = append(t.buf, t.id...)
	if classes := rowClasses(r); classes != "" {
		t.raw(`" class="`, classes)
	}
	t.raw(`"><div class="sig">`)
	t.signature(r, dir, said)
	t.raw("</div>")
	t.deprecation(r.Deprecated)
	t.description(t.describe(r))
	t.constraints(r.Field)
	t.branches(r, dir)
	t.raw("</li>")
}

// describe returns a field's description or, where it has none, that of its named type.
func (t *tree) describe(r row) string {
	if target := t.target(r.Type); r.Description == "" && target != nil {
		if symbol := target.At(t.until); symbol != nil && len(symbol.Description) <= maxBorrowed {
			return symbol.Description
		}
	}
	return r.Description
}

// rowClasses tells the script and the style sheet what sort of row this is.
func rowClasses(r row) string {
	var classes string
	if r.Direction != model.Both {
		classes = r.Direction.String()
	}
	if r.Name == "" {
		classes += " whole"
	}
	if isEnvelope(r) {
		classes += " envelope"
	}
	return strings.TrimPrefix(classes, " ")
}

// isEnvelope reports whether a row only wraps the fields that a reader came for, and so starts open.
func isEnvelope(r row) bool {
	if isBody(r.Field) {
		return r.Place.Status == "" || strings.HasPrefix(r.Place.Status, "2")
	}
	return r.Name == "" || r.Name == "properties" || r.Name == "spec"
}

// branches writes the objects that are declared inside a row's type. Named types open by script.
func (t *tree) branches(r row, dir model.Direction) {
	var objects []*model.Type
	eachPart(r.Type, func(part *model.Type) {
		if len(part.Fields) > 0 {
			objects = append(objects, part)
		}
	})
	for i, object := range objects {
		rows := rowsOf(pointers(object.Fields), dir)
		suffix, label := "", summary.Count(len(rows), "field")
		if len(objects) > 1 {
			suffix, label = ":"+strconv.Itoa(i+1), "Variant "+strconv.Itoa(i+1)+": "+label
		}
		t.raw("<details")
		if isEnvelope(r) && len(objects) == 1 {
			t.raw(" open")
		}
		if t.levels > 0 {
			t.raw("><summary>", label, "</summary>")
			t.nested(append(t.id, suffix...), rows, dir)
		} else {
			// With ids relative to the row, equal subtrees are one piece.
			piece := t.pieces.lazy(t.capture(func() { t.nested([]byte(suffix), rows, dir) }))
			t.raw(` data-piece="`, piece, `"><summary>`, label, "</summary>")
		}
		t.raw("</details>")
	}
}

func (t *tree) nested(id []byte, rows []row, dir model.Direction) {
	outer := t.id
	t.id = id
	t.levels--
	t.rows(rows, dir, dir)
	t.levels++
	t.id = outer
}

// removals lists the fields that earlier releases had.
func (t *tree) removals() {
	gone := t.log.removals(t.until)
	if len(gone) == 0 {
		return
	}
	t.open("removed", "Removed fields")
	t.raw(`<ul class="gone">`)
	for _, e := range gone {
		t.text("<li><code>", e.Field, "</code>")
		t.text(` <span class="type">`, e.Old, "</span>")
		if e.In != "" {
			t.badge("", e.In)
		} else if e.direction() != model.Both {
			t.badge("", e.Direction.String())
		}
		t.releaseBadge("breaking", "removed in", e.release)
		t.raw("</li>")
	}
	t.raw("</ul>")
	t.close()
}
