package report

import (
	"cmp"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// style is the role of a piece of text.
type style uint8

const (
	plain style = iota
	// code is a name or path.
	code
	faint
	// alarm, warning and good colour what a reader should notice.
	alarm
	warning
	good
)

type span struct {
	style style
	text  string
}

type line []span

// item is a line with the lines that belong under it.
type item struct {
	line     line
	children []item
	// brief follows the line when no child is shown.
	brief line
	// weight is how many of the things that the item's parent counts it stands for, if not one.
	weight int
	// share replaces that of the block for the children of one of its items.
	share int
}

// block is a part of a report. Its items are never cut; their children are.
type block struct {
	title line
	items []item
	// share weighs the block's claim on lines when the report must be cut.
	share int
	// prose says that the items are sentences, not a list.
	prose bool
}

// outline lays a report out from most to least urgent. Unless all is set, long lists of names are shortened.
func outline(r *model.Report, all bool) []block {
	s := summary.Of(r)
	blocks := []block{overview(r, s), flagBlock(r.Flags), gapBlock(r.Gaps)}
	var wording block
	for _, section := range s.Sections {
		if b := changeBlock(section, all); section.Severity == model.Docs {
			wording = b
		} else {
			blocks = append(blocks, b)
		}
	}
	blocks = append(blocks, stepBlock(r.Steps, all), fileBlock(&s.Files, all), wording, closing(r, s, all))
	var filled []block
	for _, b := range blocks {
		if len(b.items) > 0 {
			filled = append(filled, b)
		}
	}
	return filled
}

var severityStyles = map[model.Severity]style{model.Breaking: alarm, model.Caution: warning, model.Compatible: good, model.Docs: faint}

func heading(st style, title string, count int) line {
	return line{{st, title}, {faint, " (" + summary.Number(count) + ")"}}
}

// place writes a path with its line, ready to be followed by a message.
func place(path string, number int) line {
	if path == "" {
		return nil
	}
	return line{{code, summary.Place(path, number)}, {plain, ": "}}
}

// under adds child to the item with the given name, which it appends if need be.
func under(items []item, name string, child line) []item {
	for i := range items {
		if items[i].line[0].text == name {
			items[i].children = append(items[i].children, item{line: child})
			items[i].line = heading(plain, name, len(items[i].children))
			return items
		}
	}
	return append(items, item{line: heading(plain, name, 1), children: []item{{line: child}}})
}

func flagBlock(flags []model.Flag) block {
	b := block{title: heading(alarm, "Flags", len(flags)), share: 24}
	for _, flag := range flags {
		b.items = under(b.items, string(flag.Signal), append(place(flag.Path, flag.Line), span{plain, flag.Message}))
	}
	return b
}

func gapBlock(gaps []model.Gap) block {
	b := block{title: heading(warning, "Not compared", len(gaps)), share: 12}
	for _, gap := range gaps {
		side := "in both releases"
		if gap.Side == model.SideUses {
			side = "in your program"
		} else if gap.Side != "" {
			side = "in the " + gap.Side + " release"
		}
		text := place(gap.Path, gap.Line)
		if gap.Symbol != "" {
			text = append(text, span{code, strings.TrimSpace(gap.Symbol + " " + gap.Field)}, span{plain, ": "})
		}
		b.items = under(b.items, side, append(text, span{plain, gap.Reason}))
	}
	return b
}

func closing(r *model.Report, s *summary.Summary, all bool) block {
	b := block{title: line{{plain, "What was compared"}}, prose: true}
	for _, text := range append(identities(r), s.Notices...) {
		b.items = append(b.items, item{line: line{{plain, text}}})
	}
	if len(r.Flags) == 0 && s.Checked != "" {
		b.items = append(b.items, item{line: line{{plain, "No flag was raised. "}, {faint, s.Checked}}})
	}
	if !all && len(r.Changes)+len(r.Files) > 0 {
		b.items = append(b.items, item{line: line{{faint, "To list everything, add --all, or use --format html or json."}}})
	}
	return b
}

// identities names the bytes of both releases.
func identities(r *model.Report) []string {
	identify := func(side string, release model.ReleaseInfo) string {
		text := side + ": " + cmp.Or(release.Source, release.Version)
		if release.SHA256 != "" {
			text += ", sha256 " + release.SHA256
		}
		if release.Commit != "" {
			text += ", commit " + release.Commit
		}
		return text
	}
	return []string{identify("Old", r.Old), identify("New", r.New)}
}
