package content

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/route"
)

const (
	indexName = "index"
	notesDir  = "releases/"
)

// layoutIDs are the IDs that the theme uses around a page's text.
var layoutIDs = []string{"main", "search", "scheme", "suggestions"}

// A document is one Markdown file.
type document struct {
	frontMatter
	file string
	// path is the page that shows it.
	path string
	// release is set for release notes.
	release release
	body    *markup.Page
}

type release struct{ pkg, version string }

var unixLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parseDocument(file string, data []byte) (*document, error) {
	text, _, err := transform.String(textunicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, fault(file, 1, "%v", err)
	}
	text = unixLineEnds.Replace(text)
	if at := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		return !utf8.ValidString(line) || strings.ContainsRune(line, 0)
	}); at >= 0 {
		return nil, fault(file, at+1, "the text is not UTF-8; save the file in that encoding")
	}
	doc := &document{file: file, release: releaseOf(stem(file))}
	if text, err = doc.frontMatter.read(file, text); err != nil {
		return nil, err
	}
	doc.body = markup.ParsePage(text, doc.headingID)
	doc.summary = cmp.Or(doc.summary, doc.body.Summary)
	switch name := stem(file); {
	case name == indexName:
		doc.path = route.Home
	case doc.release != (release{}):
		doc.path = route.Release(doc.release.pkg, doc.release.version)
	default:
		doc.path = route.Content(name + ".html")
		doc.title = cmp.Or(doc.title, doc.body.Title, titleOf(strings.TrimSuffix(name, "/"+indexName)))
	}
	doc.title = cmp.Or(doc.title, doc.body.Title)
	return doc, nil
}

// heading is what the page itself is headed by, which may be longer than its title in the navigation.
func (d *document) heading() string { return cmp.Or(d.body.Title, d.title) }

// headingID keeps a heading from taking an ID of the page around it. Notes share a page that has many.
func (d *document) headingID(anchor string) string {
	if d.release != (release{}) || slices.Contains(layoutIDs, anchor) {
		// No anchor holds a dot.
		return "h." + anchor
	}
	return anchor
}

// stem returns a Markdown file's path without its extension, and with one spelling for the page of a folder.
func stem(file string) string {
	if isMarkdown(file) {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	if dir, name := path.Split(file); strings.EqualFold(strings.TrimPrefix(name, "_"), indexName) {
		return dir + indexName
	}
	return file
}

// releaseOf returns the release that a stem such as releases/NAME/VERSION names. NAME may hold a slash.
func releaseOf(stem string) release {
	rest, ok := strings.CutPrefix(stem, notesDir)
	if !ok || !strings.Contains(rest, "/") {
		return release{}
	}
	return release{path.Dir(rest), path.Base(rest)}
}

// titleOf makes "Getting started" of guides/getting-started.
func titleOf(name string) string {
	title := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(title)
	return string(unicode.ToUpper(first)) + title[size:]
}
