package reference

import (
	"bytes"
	"html"
	"html/template"
	"slices"

	"deltadoc/internal/site/route"
)

// writer appends HTML to a buffer. Field trees are too many for html/template.
type writer struct {
	*index
	buf []byte
	// up leads from the page to the package's folder.
	up string
}

// writer returns a writer for a page that lies one folder below the package's, as those of families and modules do.
func (x *index) writer() *writer { return &writer{index: x, up: "../"} }

// raw writes markup.
func (w *writer) raw(parts ...string) {
	for _, part := range parts {
		w.buf = append(w.buf, part...)
	}
}

// text writes text between markup.
func (w *writer) text(before, text, after string) { w.raw(before, html.EscapeString(text), after) }

// capture returns what write writes, and leaves the buffer as it was.
func (w *writer) capture(write func()) string {
	start := len(w.buf)
	write()
	written := string(w.buf[start:])
	w.buf = w.buf[:start]
	return written
}

func (w *writer) html(write func()) template.HTML { return template.HTML(w.capture(write)) }

// open starts a section of a page.
func (w *writer) open(id, heading string) {
	w.raw(`<section id="`, id, `">`)
	w.text("<h2>", heading, "</h2>")
}

func (w *writer) close() { w.raw("</section>") }

// description wraps only what is more than one paragraph, which few of a site's many descriptions are.
func (w *writer) description(markdown string) {
	start := len(w.buf)
	w.buf = w.Markup.Append(w.buf, markdown)
	switch written := w.buf[start:]; {
	case len(written) == 0:
	case bytes.HasPrefix(written, []byte("<p>")) && bytes.Index(written, []byte("</p>")) == len(written)-len("</p>"):
		w.buf = slices.Insert(w.buf, start+len("<p"), []byte(` class="doc"`)...)
	default:
		w.buf = append(slices.Insert(w.buf, start, []byte(`<div class="doc">`)...), "</div>"...)
	}
}

// badge writes a label. The tone is a class that gives it colour.
func (w *writer) badge(tone, label string) {
	w.raw(` <span class="badge`, spaced(tone), `">`)
	w.text("", label, "</span>")
}

// releaseBadge writes a label that ends in a release's version and links to it.
func (w *writer) releaseBadge(tone, label string, release int) {
	w.raw(` <a class="badge`, spaced(tone), `" href="`, w.up, w.releases[release], `">`, label)
	w.text(" ", w.version(release), "</a>")
}

// lifetime writes when something came and went, as far as the releases show.
func (w *writer) lifetime(s span) {
	if w.added(s) {
		w.releaseBadge("compatible", "added in", s.first)
	}
	if release, ok := w.removal(s); ok {
		w.releaseBadge("breaking", "removed in", release)
	}
}

func (w *writer) link(f *family, view route.View, label string) {
	w.raw(`<a href="`, w.up, f.path)
	w.text("", view.Query(), `">`)
	w.text("", label, "</a>")
}

func spaced(class string) string {
	if class == "" {
		return ""
	}
	return " " + class
}
