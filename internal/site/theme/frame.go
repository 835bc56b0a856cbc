package theme

import (
	"html/template"
	"net/url"
	"slices"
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

type frameKey struct{ root, pkg, styles, scripts string }

func (t *Theme) frame(view *View) (*frame, error) {
	key := frameKey{view.Root, view.Package, strings.Join(view.Styles, " "), strings.Join(view.Scripts, " ")}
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

// assetsOf lists the files that a page links: the shared ones, its own, and last the user's style sheet.
// A name that the theme lacks is left out.
func (t *Theme) assetsOf(page *Page) (styles, scripts []string) {
	styles, scripts = []string{"base.css", "components.css"}, []string{"pack.js"}
	if !t.options.Standalone {
		styles, scripts = append(styles, "search.css"), append(scripts, "search.js")
	}
	return t.present(slices.Concat(styles, page.Styles, []string{customStyle})), t.present(slices.Concat(scripts, page.Scripts))
}

// present returns the names that are in the theme's assets, each once.
func (t *Theme) present(names []string) []string {
	var kept []string
	for _, name := range names {
		if _, ok := t.files[assetDir+"/"+name]; ok && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// basePath is the absolute path of the site's root on its host.
func (t *Theme) basePath() string {
	base, err := url.Parse(t.options.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.EscapedPath()
}
