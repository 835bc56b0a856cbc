// Package listing writes long nested lists, above all of API changes, as HTML. What a reader sees first is
// in the page, and the rest is in packs behind placeholders, which the theme's lazy.js replaces.
//
// Build [Item] values, by hand or with [Changes], and give them to a [Writer].
package listing

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/site/output"
	"deltadoc/internal/site/pack"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

const (
	// pageItems are loaded at a time.
	pageItems = 200
	// fewItems are not worth a placeholder.
	fewItems = 3
	// foldTags is about what a fold and its placeholder, or a plain item, take of a budget.
	foldTags = 10
)

// Item is one line of a list, with the lists that belong under it.
type Item struct {
	// HTML is the line. It may be empty.
	HTML  string
	Folds []Fold
	// Numbered, if set, is told the number by which route.Entry leads to the item.
	Numbered func(number int)
}

// Fold is a list under a title that opens and closes it.
type Fold struct {
	// Title is HTML with no link in it.
	Title string
	Items []Item
	// Shown is how many items show at first. With 0 the fold starts closed.
	Shown int
}

// Escape returns s as HTML text, with its invisible characters spelled out.
func Escape(s string) string { return html.EscapeString(text.Visible(s)) }

// Link returns a link around some HTML, or only that if there is no address.
func Link(href, content string) string {
	if href == "" {
		return content
	}
	return `<a href="` + html.EscapeString(href) + `">` + content + "</a>"
}

// Badge returns a word in the colours of a severity.
func Badge[Tone ~string](tone Tone, word string) string {
	return `<span class="badge ` + Escape(string(tone)) + `">` + Escape(word) + "</span>"
}

// Writer writes the lists of one page.
type Writer struct {
	shelf *pack.Shelf
	// numbered counts the items that have a number.
	numbered int
}

// NewWriter returns a writer whose packs go to sink.
func NewWriter(sink output.Sink) *Writer { return &Writer{shelf: pack.NewShelf(sink, 1)} }

// Close writes the last pack, and returns the data-packs attribute that an ancestor of the lists needs.
func (w *Writer) Close() (string, error) {
	paths, err := w.shelf.Close()
	return strings.Join(paths, " "), err
}

// List returns a list that shows at most the given number of items at first. The budget bounds its tags,
// and so about its nodes in the browser.
func (w *Writer) List(items []Item, shown, budget int) template.HTML {
	if len(items) == 0 {
		return ""
	}
	out, _ := w.list(nil, items, shown, budget)
	return template.HTML(out)
}

// list appends a list, and returns what is left of the budget.
func (w *Writer) list(dst []byte, items []Item, shown, budget int) ([]byte, int) {
	dst = append(dst, `<ul class="listing">`...)
	dst, budget = w.items(dst, items, shown, budget)
	return append(dst, "</ul>"...), budget
}

func (w *Writer) items(dst []byte, items []Item, shown, budget int) ([]byte, int) {
	if shown > 0 && len(items) <= shown+fewItems {
		shown = len(items)
	}
	for i := range items {
		if i == shown || i > 0 && budget <= 0 {
			return w.placeholder(dst, items[i:], i > 0), budget
		}
		// Each of the items still to show may take an equal share.
		share := budget / (shown - i)
		var left int
		dst, left = w.item(dst, &items[i], share)
		budget -= share - left
	}
	return dst, budget
}

func (w *Writer) item(dst []byte, item *Item, budget int) ([]byte, int) {
	dst = append(dst, "<li"...)
	if item.Numbered != nil {
		w.numbered++
		item.Numbered(w.numbered)
		dst = append(strconv.AppendInt(append(dst, ` id="entry-`...), int64(w.numbered), 10), '"')
	}
	dst = append(append(dst, '>'), item.HTML...)
	budget -= 2 + strings.Count(item.HTML, "<") + foldTags*len(item.Folds)
	for _, fold := range item.Folds {
		dst = append(dst, " <details"...)
		if item.HTML != "" {
			dst = append(dst, ` class="beside"`...)
		}
		shown := fold.Shown
		if shown > 0 {
			dst = append(dst, " open"...)
		} else if len(fold.Items) <= fewItems && budget > foldTags*len(fold.Items) && !slices.ContainsFunc(fold.Items, hasFolds) {
			shown = fewItems
		}
		dst = append(append(append(dst, "><summary>"...), fold.Title...), "</summary>"...)
		dst, budget = w.list(dst, fold.Items, shown, budget)
		dst = append(dst, "</details>"...)
	}
	return append(dst, "</li>"...), budget
}

func hasFolds(item Item) bool { return len(item.Folds) > 0 }

// placeholder stores items and appends the button that loads them.
func (w *Writer) placeholder(dst []byte, items []Item, more bool) []byte {
	const unbounded = 1 << 30
	first := w.numbered + 1
	stored, _ := w.items(nil, items, pageItems, unbounded)
	place := w.shelf.Add(0, stored)
	dst = fmt.Appendf(dst, `<li class="more" data-pack="%d" data-item="%d"`, place.Pack, place.Item)
	if first <= w.numbered {
		dst = fmt.Appendf(dst, ` data-first="%d" data-last="%d"`, first, w.numbered)
	}
	label := "Show " + summary.Number(len(items))
	if more {
		label = summary.Number(len(items)) + " more…"
	}
	return append(dst, `><button type="button">`+label+"</button></li>"...)
}
