package report

import (
	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// overview is the title, with the counts and the verdict that a reader in a hurry stops at.
func overview(r *model.Report, s *summary.Summary) block {
	b := block{title: line{{plain, summary.Title(r)}}, prose: true}
	b.items = []item{{line: changeCounts(r, s)}}
	if r.APIVersions == nil {
		b.items = append(b.items, item{line: fileCounts(r, &s.Files)})
	}
	if s.Disagrees {
		b.items = append(b.items, item{line: line{{warning, s.Verdict}}})
	} else if s.Verdict != "" {
		b.items = append(b.items, item{line: line{{plain, s.Verdict}}})
	}
	return b
}

func changeCounts(r *model.Report, s *summary.Summary) line {
	var counts []span
	for _, section := range s.Sections {
		text := summary.Number(section.Count) + " " + string(section.Severity)
		if section.Accepted > 0 {
			text += " (" + summary.Number(section.Accepted) + " accepted)"
		}
		counts = append(counts, span{severityStyles[section.Severity], text})
	}
	if r.API == "" {
		counts = append(counts, span{plain, "not compared"})
	} else if len(counts) == 0 {
		counts = append(counts, span{plain, "none found"})
	}
	if len(r.Gaps) > 0 {
		counts = append(counts, span{warning, summary.Count(len(r.Gaps), "gap")})
	}
	return labelled("API changes: ", counts)
}

func fileCounts(r *model.Report, files *summary.Files) line {
	counts := []span{{plain, summary.Number(files.Count) + " changed"}, {plain, summary.Number(len(files.Open)) + " to read"}, {plain, "no flag"}}
	if len(r.Flags) > 0 {
		counts[len(counts)-1] = span{alarm, summary.Count(len(r.Flags), "flag")}
	}
	return labelled("Files: ", counts)
}

// labelled writes counts after a label, with commas between them.
func labelled(label string, counts []span) line {
	var text line
	for _, count := range counts {
		text, label = append(text, span{plain, label}, count), ", "
	}
	return text
}
