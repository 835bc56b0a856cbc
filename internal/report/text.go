package report

import (
	"io"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// Options shape the text and Markdown reports.
type Options struct {
	// All lists everything, however long that is.
	All bool
	// Color allows terminal colours in text.
	Color bool
}

var colors = map[style]string{code: "36", faint: "2", alarm: "31", warning: "33", good: "32"}

// WriteText prints a report for a terminal.
func WriteText(w io.Writer, r *model.Report, options Options) error {
	rows := layout(outline(r, options.All), func(rows []row) bool { return options.All || height(rows) <= maxLines })
	var out strings.Builder
	for i, row := range rows {
		if row.depth == 0 && i > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(strings.Repeat("  ", row.depth))
		for _, s := range row.line {
			color := colors[s.style]
			if row.depth == 0 && s.style != faint {
				color = strings.TrimSuffix("1;"+color, ";")
			}
			if visible := text.Visible(s.text); options.Color && color != "" {
				out.WriteString("\x1b[" + color + "m" + visible + "\x1b[0m")
			} else {
				out.WriteString(visible)
			}
		}
		out.WriteByte('\n')
	}
	_, err := io.WriteString(w, out.String())
	return err
}
