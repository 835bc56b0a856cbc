package content

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/route"
)

// A target is where a link leads.
type target struct {
	// address is from the site's root, and may have a query and a fragment.
	address string
	// file is the file of the content folder that must be published for it, if any.
	file string
	// unchecked says that address is none of the content's, and so must be one of the site's built-in pages.
	unchecked bool
}

// locate follows a link that is not to a symbol. A path is relative to the document or, if it starts with a slash, to
// the content folder.
func (c *Content) locate(from *document, link markup.Link) (target, error) {
	u := link.URL
	if u.Path == "" {
		return from.section(u.Fragment)
	}
	file := path.Join(path.Dir(from.file), u.Path)
	if strings.HasPrefix(u.Path, "/") {
		file = path.Join(".", u.Path)
	}
	suffix := (&url.URL{RawQuery: u.RawQuery, Fragment: u.Fragment}).String()
	if c.files[file] {
		return target{address: route.Content(file) + suffix, file: file}, nil
	}
	if link.Image {
		return target{}, fmt.Errorf("the content folder has no image %q", file)
	}
	for _, name := range []string{stem(strings.TrimSuffix(file, ".html")), path.Join(file, indexName)} {
		if doc := c.byFile[name]; doc != nil && file != route.Search {
			return doc.section(u.Fragment)
		}
	}
	return target{address: file + suffix, unchecked: true}, nil
}

// section returns the target for one of a document's headings, or for its top.
func (d *document) section(anchor string) (target, error) {
	if anchor == "" {
		return target{address: d.path}, nil
	}
	var anchors []string
	for _, section := range d.body.Sections {
		if strings.EqualFold(section.Anchor, anchor) {
			return target{address: d.path + (&url.URL{Fragment: section.ID}).String()}, nil
		}
		anchors = append(anchors, section.Anchor)
	}
	return target{}, fmt.Errorf("%s has no heading %q%s", d.file, "#"+anchor, suggest(anchor, anchors))
}

// href returns an address from the site's root as a URL for use on the given page.
func href(page, address string) string {
	if fragment, ok := strings.CutPrefix(address, page+"#"); ok {
		return "#" + fragment
	}
	return route.Root(page) + address
}
