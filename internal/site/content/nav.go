package content

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/site/theme"
)

// An entry is a page or a folder in the navigation. A folder has a page if it has an index.md.
type entry struct {
	title    string
	weight   float64
	page     *document
	children []*entry
}

// outline arranges pages by folder.
func outline(pages []*document) []*entry {
	folders := map[string]*entry{".": {}}
	var folder func(dir string) *entry
	folder = func(dir string) *entry {
		if folders[dir] == nil {
			parent := folder(path.Dir(dir))
			folders[dir] = &entry{title: titleOf(dir), weight: math.Inf(1)}
			parent.children = append(parent.children, folders[dir])
		}
		return folders[dir]
	}
	for _, page := range pages {
		e := folder(path.Dir(page.file))
		if path.Base(stem(page.file)) != indexName {
			e.children = append(e.children, &entry{})
			e = e.children[len(e.children)-1]
		}
		e.title, e.weight, e.page = page.title, page.weight, page
	}
	folders["."].sort()
	return folders["."].children
}

// sort orders what is below e by weight and then by title. A folder with no weight takes that of its first page.
func (e *entry) sort() {
	for _, child := range e.children {
		child.sort()
	}
	slices.SortStableFunc(e.children, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(strings.ToLower(a.title), strings.ToLower(b.title)))
	})
	if math.IsInf(e.weight, 1) && len(e.children) > 0 {
		e.weight = e.children[0].weight
	}
}

func inOrder(pages []*document, entries []*entry) []*document {
	for _, e := range entries {
		if e.page != nil {
			pages = append(pages, e.page)
		}
		pages = inOrder(pages, e.children)
	}
	return pages
}

// Nav returns the link that leads from the site's header to the pages, if there are any.
func (c *Content) Nav() []theme.Link {
	switch len(c.pages) {
	case 0:
		return nil
	case 1:
		return []theme.Link{c.pages[0].link()}
	default:
		return []theme.Link{{Title: "Docs", Path: c.pages[0].path}}
	}
}

func (d *document) link() theme.Link { return theme.Link{Title: d.title, Path: d.path} }

// navItem is an entry as one page's template gets it.
type navItem struct {
	Title string
	// URL is empty for a folder that has no page.
	URL      string
	Current  bool
	Children []navItem
}

func navItems(entries []*entry, current *document, root string) []navItem {
	items := make([]navItem, len(entries))
	for i, e := range entries {
		items[i] = navItem{Title: e.title, Current: e.page == current, Children: navItems(e.children, current, root)}
		if e.page != nil {
			items[i].URL = root + e.page.path
		}
	}
	return items
}
