package route

import (
	"net/url"
	"strconv"
	"strings"
)

// Line returns the query that leads a release page to a file and, unless line is 0, to a line of its new
// or old side. It is no fragment, since the page's script loads the file first. In HTML it needs escaping.
func Line(path string, line int, old bool) string {
	query := "?file=" + strings.ReplaceAll(url.QueryEscape(path), "%2F", "/")
	switch {
	case line == 0:
		return query
	case old:
		return query + "&old=" + strconv.Itoa(line)
	}
	return query + "&line=" + strconv.Itoa(line)
}

// Entry returns the query that leads a release page to a numbered flag or change.
func Entry(number int) string { return "?entry=" + strconv.Itoa(number) }
