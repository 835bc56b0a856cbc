package site

import (
	"bytes"

	"deltadoc/internal/model"
	"deltadoc/internal/report"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
)

// Pair is a comparison of two releases of a package.
type Pair struct {
	Package string
	Report  *model.Report
	// Main marks the pair that gives the newer release's changelog and badges.
	Main bool
}

func (p Pair) path() string {
	if p.Main {
		return route.Release(p.Package, p.Report.New.Version)
	}
	return route.Pair(p.Package, p.Report.Old.Version, p.Report.New.Version)
}

// WritePair writes the page of a pair. The files of both releases must be open.
func (s *Site) WritePair(sink output.Sink, pair Pair) error {
	return writeReport(sink, pair.path(), pair.Report)
}

// PairKey identifies all that WritePair's output depends on besides the pair, whose newer release has the given version.
func (s *Site) PairKey(pkg, version string) string {
	return s.theme.Digest() + route.Release(pkg, version)
}

// WriteDiff writes the page of one comparison, with no reference and no search, as a site's home page.
func WriteDiff(sink output.Sink, r *model.Report) error { return writeReport(sink, route.Home, r) }

func writeReport(sink output.Sink, page string, r *model.Report) error {
	var buf bytes.Buffer
	if err := report.WriteJSON(&buf, r); err != nil {
		return err
	}
	return sink.Write(route.Report(page), buf.Bytes())
}
