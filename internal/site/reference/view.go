package reference

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/highlight"
	"deltadoc/internal/summary"
)

// maxOpenAliases is the longest list of aliases that starts open.
const maxOpenAliases = 6

// view writes a member as one run of releases has it, and returns its pieces in order. It is cut where
// API versions and releases tend to differ, so that the other pieces are shared.
func (w *writer) view(p *pieces, m *member, log fieldLog, run model.Run) []int {
	symbol := run.Symbol
	lede, notes := splitDescription(w.Markup.HTML(symbol.Description))
	t := tree{writer: w, pieces: p, member: m, log: log, until: run.Last}
	var view []int
	for _, write := range []func(){
		func() { w.identity(symbol, run.Unread) },
		func() { w.about(symbol, lede) },
		func() { t.shape(symbol) },
		func() { w.notes(notes, symbol.Examples) },
		func() { w.aliases(symbol.Aliases) },
	} {
		if piece := w.capture(write); piece != "" {
			view = append(view, p.add(piece))
		}
	}
	return view
}

func (w *writer) identity(symbol *model.Symbol, unread bool) {
	if unread {
		w.raw(`<p class="notice caution">This could not be read in this release. What follows is its last known state.</p>`)
	}
	var traits model.Traits
	switch {
	case symbol.ID == symbol.Name:
	case symbol.Kind == model.KindOperation:
		w.text(`<p class="endpoint">`, symbol.ID, "</p>")
	default:
		traits = append(traits, model.Trait{Key: "ID", Value: symbol.ID})
	}
	if symbol.CodeName != "" {
		traits = append(traits, model.Trait{Key: "in code", Value: symbol.CodeName})
	}
	if symbol.APIVersion != "" {
		traits = append(traits, model.Trait{Key: "API version", Value: symbol.APIVersion})
	}
	w.facts(slices.DeleteFunc(append(traits, symbol.Traits...), func(t model.Trait) bool {
		// The page has each of these in another place.
		return t.Key == model.TraitSummary || t.Key == model.TraitOtherAPIVersion || t.Key == model.TraitOperationID && t.Value == symbol.Name
	}))
}

func (w *writer) about(symbol *model.Symbol, lede string) {
	if symbol.Deprecated != "" {
		w.raw(`<div class="notice caution doc"><p><strong>Deprecated</strong></p>`)
		if symbol.Deprecated != model.NoMessage {
			w.buf = w.Markup.Append(w.buf, symbol.Deprecated)
		}
		w.raw("</div>")
	}
	if summary, ok := symbol.Traits.Get(model.TraitSummary); ok && summary.Value != symbol.Name && summary.Value != symbol.Description {
		w.text(`<p class="lede">`, summary.Value, "</p>")
	}
	if lede != "" {
		w.raw(`<div class="doc about">`, lede, "</div>")
	}
}

// splitDescription cuts a description's HTML before its first heading that is in no other element.
// What follows is mostly long examples, which would push the fields off the screen.
func splitDescription(html string) (lede, notes string) {
	depth := 0
	for i := 0; i+2 < len(html); i++ {
		if html[i] != '<' {
			continue
		}
		tag := html[i+1:]
		switch {
		case tag[0] == '/':
			depth--
		case tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' && depth == 0:
			return html[:i], html[i:]
		case !slices.ContainsFunc(voidTags, func(void string) bool { return strings.HasPrefix(tag, void) }):
			depth++
		}
	}
	return html, ""
}

// voidTags have no end tag.
var voidTags = []string{"br", "hr", "img", "input"}

func (w *writer) notes(notes string, examples []model.Example) {
	if notes != "" {
		w.raw(`<div class="doc notes">`, notes, "</div>")
	}
	if len(examples) == 0 {
		return
	}
	w.open("examples", "Examples")
	for i, example := range examples {
		w.raw(`<details class="example"`)
		if i < 2 {
			w.raw(" open")
		}
		w.text("><summary>", example.Title, `</summary><pre tabindex="0"><code>`)
		w.buf = highlight.Rough(w.buf, example.Language, example.Text)
		w.raw("</code></pre></details>")
	}
	w.close()
}

func (w *writer) aliases(aliases []string) {
	if len(aliases) == 0 {
		return
	}
	w.open("aliases", "Aliases")
	w.raw("<details")
	if len(aliases) <= maxOpenAliases {
		w.raw(" open")
	}
	w.raw("><summary>Deployed state may know it by ", summary.Count(len(aliases), "other token"), `</summary><ul class="tokens">`)
	for _, alias := range aliases {
		w.text("<li>", alias, "</li>")
	}
	w.raw("</ul></details>")
	w.close()
}
