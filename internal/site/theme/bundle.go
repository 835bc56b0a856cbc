package theme

import (
	"slices"

	"deltadoc/internal/site/output"
)

// WriteBundle joins the given assets, and those that every page has, into one style sheet and one script.
// A [Page] links them by its Bundle. Where a site has tens of thousands of pages of one kind, a link to
// each file would be a fifth of the site.
func (t *Theme) WriteBundle(sink output.Sink, name string, styles, scripts []string) error {
	styles, scripts = t.withShared(styles, scripts)
	for extension, names := range map[string][]string{".css": styles, ".js": scripts} {
		var joined []byte
		for _, name := range names {
			joined = append(append(joined, t.asset(name)...), '\n')
		}
		if err := sink.Write(assetDir+"/"+name+extension, joined); err != nil {
			return err
		}
	}
	return nil
}

// assetsOf lists the files that a page links, with the user's style sheet last.
func (t *Theme) assetsOf(page *Page) (styles, scripts []string) {
	if page.Bundle != "" {
		styles, scripts = []string{page.Bundle + ".css"}, []string{page.Bundle + ".js"}
	} else {
		styles, scripts = t.withShared(page.Styles, page.Scripts)
	}
	if _, ok := t.files[assetDir+"/"+customStyle]; ok {
		styles = append(styles, customStyle)
	}
	return styles, scripts
}

// withShared puts the assets that every page has before a page's own.
func (t *Theme) withShared(styles, scripts []string) (allStyles, allScripts []string) {
	allStyles, allScripts = []string{"base.css", "components.css"}, []string{"pack.js"}
	if !t.options.Standalone {
		allStyles, allScripts = append(allStyles, "search.css"), append(allScripts, "search.js")
	}
	return appendNew(allStyles, styles), appendNew(allScripts, scripts)
}

func appendNew(names, more []string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// asset returns an asset's text. A byte order mark would spoil the first rule of a style sheet in a bundle.
func (t *Theme) asset(name string) []byte { return withoutBOM(t.files[assetDir+"/"+name]) }
