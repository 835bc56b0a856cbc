package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"deltadoc/internal/build"
	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
	"deltadoc/internal/report"
)

var formats = []string{"text", "markdown", "json", "patch", "html"}

// write puts the report where and how the flags say.
func (f *diffFlags) write(con *console, c *build.Comparison) error {
	build.WarnOf(c.Report, con.warn)
	if f.format == "html" {
		con.progress("Writing the page")
		return build.ReportFolder(c.Report, f.output)
	}
	con.stopProgress()
	if f.output == "" || f.output == "-" {
		return f.print(con.stdout, c.Report)
	}
	file, err := os.Create(f.output)
	if err == nil {
		err = errors.Join(f.print(file, c.Report), file.Close())
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", filepath.Base(f.output), archive.Pathless(err))
	}
	return nil
}

func (f *diffFlags) print(w io.Writer, r *model.Report) error {
	switch f.format {
	case "markdown":
		return report.WriteMarkdown(w, r, report.Options{All: f.all})
	case "json":
		return report.WriteJSON(w, r)
	case "patch":
		return report.WritePatch(w, r)
	}
	return report.WriteText(w, r, report.Options{All: f.all, Color: colorful(w)})
}
