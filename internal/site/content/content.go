// Package content adds a site's own Markdown to it: pages with navigation, the text of the home page, and notes on
// releases. It also writes the sitemap and the 404 page. Start at [Load].
//
// Every link is checked when the site is written. Of the other files in the folder, only those that a page links to
// are published.
package content

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"deltadoc/internal/site/route"
	"deltadoc/internal/site/search"
)

// Content is a parsed content folder. It is safe for concurrent use.
type Content struct {
	folder fs.FS
	// files holds the path of every regular file in the folder.
	files map[string]bool
	// byFile holds every document that is not a draft, under its file's path without the extension.
	byFile map[string]*document
	home   *document
	// pages is in reading order, and tree is the same pages by folder.
	pages []*document
	tree  []*entry
	notes []*document
}

// Load reads the Markdown files of a content folder, which may be nil.
func Load(folder fs.FS) (*Content, error) {
	c := &Content{folder: folder, files: map[string]bool{}, byFile: map[string]*document{}}
	if folder == nil {
		return c, nil
	}
	var faults []error
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		hidden := err == nil && file != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return fmt.Errorf("content: %w", err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case !isMarkdown(file):
			c.files[file] = entry.Type().IsRegular()
		case !entry.Type().IsRegular():
			faults = append(faults, fault(file, 1, "not a regular file; links are not followed"))
		default:
			faults = append(faults, c.add(file))
		}
		return nil
	})
	if err := errors.Join(append(faults, err)...); err != nil {
		return nil, err
	}
	c.tree = outline(c.pages)
	c.pages = inOrder(nil, c.tree)
	return c, nil
}

func isMarkdown(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".md" || extension == ".markdown"
}

func (c *Content) add(file string) error {
	data, err := fs.ReadFile(c.folder, file)
	if err != nil {
		return fmt.Errorf("content: %w", err)
	}
	doc, err := parseDocument(file, data)
	if err != nil || doc.draft {
		return err
	}
	if other := c.byFile[stem(file)]; other != nil {
		return fault(file, 1, "%s is the same page; remove one of them", other.file)
	}
	c.byFile[stem(file)] = doc
	switch {
	case doc.path == route.Home:
		c.home = doc
	case doc.release != (release{}):
		c.notes = append(c.notes, doc)
	default:
		c.pages = append(c.pages, doc)
	}
	return nil
}

// Pages returns what search needs of the home page and the other pages.
func (c *Content) Pages() []search.Page {
	var pages []search.Page
	add := func(doc *document) {
		pages = append(pages, search.Page{Path: doc.path, Title: doc.title, Summary: doc.summary, Sections: doc.body.Sections})
	}
	if c.home != nil {
		add(c.home)
	}
	for _, doc := range c.pages {
		add(doc)
	}
	return pages
}

// fault returns an error at a line of a file in the content folder.
func fault(file string, line int, format string, args ...any) error {
	return fmt.Errorf("content: %s:%d: %s", file, line, fmt.Sprintf(format, args...))
}
