package theme

import (
	"html/template"
	"net/url"
	"strings"
)

// frame is the part of the layout that thousands of pages share, rendered once.
type frame struct{ head, header, footer template.HTML }

// frameView is what the templates head, header and footer get.
type frameView struct {
	Site            *Options
	Root, Package   string
	Styles, Scripts []string
}

type frameKey struct{ root, pkg, bundle, styles, scripts string }

func (t *Theme) frame(view *View) (*frame, error) {
	key := frameKey{view.Root, view.Package, view.Bundle, strings.Join(view.Styles, " "), strings.Join(view.Scripts, " ")}
	if known, ok := t.frames.Load(key); ok {
		return known.(*frame), nil
	}
	data := frameView{Site: view.Site, Root: view.Root, Package: view.Package}
	data.Styles, data.Scripts = t.assetsOf(&view.Page)
	f := new(frame)
	var err error
	if f.head, err = t.Fragment("head", data); err != nil {
		return nil, err
	}
	if f.header, err = t.Fragment("header", data); err != nil {
		return nil, err
	}
	if f.footer, err = t.Fragment("footer", data); err != nil {
		return nil, err
	}
	t.frames.Store(key, f)
	return f, nil
}

// trail renders a page's breadcrumbs, which all pages of a module share.
func (t *Theme) trail(view *View) (template.HTML, error) {
	key := view.Root
	for _, link := range view.Crumbs {
		key += "\x00" + link.Path + "\x00" + link.Title
	}
	if known, ok := t.trails.Load(key); ok {
		return known.(template.HTML), nil
	}
	trail, err := t.Fragment("trail", struct {
		Root   string
		Crumbs []Link
	}{view.Root, view.Crumbs})
	if err == nil {
		t.trails.Store(key, trail)
	}
	return trail, err
}

// basePath is the absolute path of the site's root on its host.
func (t *Theme) basePath() string {
	base, err := url.Parse(t.options.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.EscapedPath()
}
