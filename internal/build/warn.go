package build

import (
	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// maxWarnings is how many of a report's warnings are told one by one.
const maxWarnings = 10

// WarnOf tells of a report's warnings, and that it has gaps.
func WarnOf(r *model.Report, warn func(message string)) {
	for i, warning := range r.Warnings {
		if i == maxWarnings {
			warn("the JSON report lists " + summary.Count(len(r.Warnings)-i, "more warning"))
			break
		}
		if warning.Path != "" {
			warning.Message = summary.Place(warning.Path, warning.Line) + ": " + warning.Message
		}
		warn(warning.Message)
	}
	if len(r.Gaps) > 0 {
		warn(summary.Title(r) + ": " + summary.Count(len(r.Gaps), "part") + " could not be compared; the report lists the gaps")
	}
}
