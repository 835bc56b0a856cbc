// Package summary arranges a report for a reader: repeated changes in groups, files by whether they
// need reading, and the notices that go with them. The text, Markdown and HTML forms all print a
// [Summary], so they say the same. Start at [Of].
package summary

import "deltadoc/internal/model"

// Summary is a report, grouped. It points into the report's lists.
type Summary struct {
	// Sections has one entry per severity that occurs, worst first.
	Sections []Section
	Files    Files
	// Verdict says whether the version number agrees with the changes. It is empty if that cannot be told.
	Verdict string
	// Disagrees is set when the version number promises less change than there is.
	Disagrees bool
	// Notices say what was and was not compared.
	Notices []string
	// Checked says what flags were looked for, for a report that has none.
	Checked string
}

// Of summarises a report.
func Of(r *model.Report) *Summary {
	s := &Summary{Sections: Sections(r.Changes), Files: groupFiles(r.Files), Notices: notices(r), Checked: checked(r)}
	s.Verdict, s.Disagrees = verdict(r)
	return s
}
