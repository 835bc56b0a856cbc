package theme

import (
	"bytes"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
)

// Page is one HTML file.
type Page struct {
	Path, Title string
	// Description is a line of plain text for search engines.
	Description string
	// Template names the template of the page's content, which gets a [View].
	Template string
	// Body is the content of a page that has no template.
	Body template.HTML
	// Styles and Scripts name files in assets, beyond those that every page has. Scripts are deferred.
	Styles, Scripts []string
	// Bundle stands in for Styles and Scripts. See [Theme.WriteBundle].
	Bundle string
	// Crumbs lead from the home page, which they leave out, to the page's parent.
	Crumbs []Link
	// Package names the package that the page belongs to, if any.
	Package string
	// Feed is the path of an Atom feed that the page announces.
	Feed string
	// Redirect is the path of a page that the browser goes on to.
	Redirect string
	// Wide lets the content fill the window.
	Wide bool
	// Anywhere marks a page that is served at any address, as a 404 page is. Its links start at the base URL's path.
	Anywhere bool
	Data     any
}

// View is what a template gets.
type View struct {
	Page
	Site *Options
	// Root turns a path into a URL that works from this page.
	Root string
	// Canonical is the page's public address, if the site has one.
	Canonical string
	// Head, Header, Trail and Footer are the templates of those names. Only the layout gets them.
	Head, Header, Trail, Footer template.HTML
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Write renders a page inside the layout.
func (t *Theme) Write(sink output.Sink, page Page) error {
	view := View{Page: page, Site: &t.options, Root: route.Root(page.Path)}
	if page.Anywhere {
		view.Root = t.basePath()
	} else if t.options.BaseURL != "" {
		view.Canonical = t.options.BaseURL + page.Path
	}
	var err error
	if page.Template != "" {
		if view.Body, err = t.Fragment(page.Template, &view); err != nil {
			return err
		}
	}
	frame, err := t.frame(&view)
	if err != nil {
		return err
	}
	view.Head, view.Header, view.Footer = frame.head, frame.header, frame.footer
	if view.Trail, err = t.trail(&view); err != nil {
		return err
	}

	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if err := t.templates.ExecuteTemplate(buf, "layout", &view); err != nil {
		return fmt.Errorf("theme: %w", err)
	}
	return sink.Write(page.Path, buf.Bytes())
}

// Fragment renders one template on its own.
func (t *Theme) Fragment(name string, data any) (template.HTML, error) {
	var buf strings.Builder
	if err := t.templates.ExecuteTemplate(&buf, name, data); err != nil {
		return "", fmt.Errorf("theme: %w", err)
	}
	return template.HTML(buf.String()), nil
}
