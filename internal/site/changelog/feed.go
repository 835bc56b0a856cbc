package changelog

import (
	"encoding/xml"
	"slices"
	"strings"
	"time"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

const (
	feedEntries = 50
	// feedBreaks is how many breaking changes an entry names.
	feedBreaks = 20
)

// atomFeed and the types below it have what RFC 4287 requires.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    atomLink  `xml:"link"`
	Summary string    `xml:"summary"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// writeFeed writes the feed of dated releases and returns its path, or "" if there is no such release.
func writeFeed(sink output.Sink, baseURL, pkg string, releases []release) (string, error) {
	path, name := route.Feed(pkg), text.Visible(pkg)
	// Without a base URL, links are relative to the feed, and IDs, which must be absolute, are names.
	linkRoot, idRoot := baseURL, baseURL
	if baseURL == "" {
		linkRoot, idRoot = route.Root(path), "urn:deltadoc:"
	}
	feed := atomFeed{
		ID: idRoot + path, Title: "Releases of " + name, Author: name,
		Links: []atomLink{{Rel: "self", Href: linkRoot + path}, {Rel: "alternate", Href: linkRoot + route.Package(pkg)}},
	}
	for _, r := range releases {
		if date, ok := parseDate(r.Date); ok {
			feed.Entries = append(feed.Entries, atomEntry{
				ID: idRoot + r.Path, Title: name + " " + r.Version, Updated: date,
				Link: atomLink{Rel: "alternate", Href: linkRoot + r.Path}, Summary: entrySummary(r),
			})
		}
	}
	if len(feed.Entries) == 0 {
		return "", nil
	}
	slices.SortStableFunc(feed.Entries, func(a, b atomEntry) int { return b.Updated.Compare(a.Updated) })
	feed.Entries, feed.Updated = feed.Entries[:min(len(feed.Entries), feedEntries)], feed.Entries[0].Updated
	data, err := xml.MarshalIndent(feed, "", " ")
	if err != nil {
		return "", err
	}
	return path, sink.Write(path, []byte(xml.Header+string(data)+"\n"))
}

func parseDate(date string) (time.Time, bool) {
	t, err := time.Parse(time.RFC3339, date)
	if err != nil {
		t, err = time.Parse(time.DateOnly, date)
	}
	return t.UTC(), err == nil
}

// entrySummary counts a release's changes, and names its flags and first breaking changes.
func entrySummary(r release) string {
	lines := []string{r.Version + ": " + r.Words() + "."}
	if r.Yanked != "" {
		lines = append(lines, "Yanked: "+r.Yanked)
	}
	if r.Report != nil {
		if flags := len(r.Report.Flags); flags > 0 {
			lines = append(lines, summary.Count(flags, "flag")+" raised.")
		}
		for _, c := range r.Report.Changes[:min(len(r.Report.Changes), feedBreaks)] {
			if c.Severity == model.Breaking {
				lines = append(lines, "Breaking: "+strings.TrimPrefix(c.Symbol+": "+c.Message, ": "))
			}
		}
	}
	for i, line := range lines {
		lines[i] = text.Visible(line)
	}
	return strings.Join(lines, "\n")
}
