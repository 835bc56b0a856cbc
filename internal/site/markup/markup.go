// Package markup turns Markdown into HTML and into plain text. Start at [Renderer] for the descriptions in a schema,
// and at [Page] for a content page.
//
// The HTML is safe whatever the input: a few harmless tags are kept, without their attributes, and all others are
// shown as text. It loads nothing from another host, and links only to http, https and mailto addresses.
package markup

import (
	"net/url"
	"strings"
	"sync"

	"deltadoc/internal/site/highlight"
)

// maxMemo is the longest description whose HTML is remembered. Generators repeat short ones thousands of times,
// while long ones hold examples, which are large and rarely repeat.
const maxMemo = 4 << 10

// A Renderer turns the descriptions of one package into HTML. It is safe for concurrent use.
type Renderer struct {
	base *url.URL
	memo sync.Map // description → HTML
}

// New returns a Renderer that resolves relative links against linkBase. Where that is not a web address, a relative
// link becomes its text.
func New(linkBase string) *Renderer {
	r := &Renderer{}
	if base, err := url.Parse(linkBase); err == nil && isWeb(base) {
		r.base = base
	}
	return r
}

// Append appends a description's HTML, a run of block elements, to dst.
func (r *Renderer) Append(dst []byte, description string) []byte {
	description = strings.TrimSpace(description)
	switch {
	case description == "":
		return dst
	case isPlain(description):
		return append(append(append(dst, "<p>"...), escaper.Replace(description)...), "</p>"...)
	default:
		return append(dst, r.remembered(description)...)
	}
}

// HTML returns what Append appends.
func (r *Renderer) HTML(description string) string { return string(r.Append(nil, description)) }

func (r *Renderer) remembered(description string) string {
	if len(description) > maxMemo {
		return r.render(description)
	}
	if html, ok := r.memo.Load(description); ok {
		return html.(string)
	}
	html := r.render(description)
	r.memo.Store(description, html)
	return html
}

func (r *Renderer) render(description string) string {
	t := parseDescription(description)
	t.resolveLinks(r.resolve)
	return t.html(highlight.Rough)
}

func (r *Renderer) resolve(link Link) string {
	if r.base == nil || link.URL.Scheme != "" {
		return ""
	}
	return r.base.ResolveReference(link.URL).String()
}
