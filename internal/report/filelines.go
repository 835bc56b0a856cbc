package report

import (
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

func fileBlock(files *summary.Files, all bool) block {
	b := block{title: append(heading(plain, "Files changed", files.Count), lineCounts(files.Added, files.Removed)...), share: 3}
	var folds []item
	for _, group := range files.Folded {
		entry := item{line: append(heading(plain, group.Title, len(group.Files)), span{faint, ": " + group.Reason()}), weight: len(group.Files)}
		if all {
			entry.children = fileItems(group.Files)
		}
		folds = append(folds, entry)
	}
	b.items = slices.DeleteFunc([]item{
		{line: heading(plain, "to read", len(files.Open)), children: fileItems(files.Open)},
		{line: heading(plain, "removed", len(files.Gone)), children: fileItems(files.Gone)},
		{line: heading(plain, "folded", files.FoldedCount()), children: folds},
	}, func(it item) bool { return len(it.children) == 0 })
	return b
}

func lineCounts(added, removed int) line {
	return line{{good, " +" + summary.Number(added)}, {alarm, " −" + summary.Number(removed)}}
}

func fileItems(files []*model.FileChange) []item {
	items := make([]item, len(files))
	for i, f := range files {
		text := append(line{{code, summary.FileName(f)}}, lineCounts(f.Added, f.Removed)...)
		if remarks := fileRemarks(f); len(remarks) > 0 {
			text = append(text, span{faint, " (" + list(remarks, len(remarks)) + ")"})
		}
		items[i] = item{line: text}
	}
	return items
}

func fileRemarks(f *model.FileChange) []string {
	var remarks []string
	remark := func(holds bool, text string) {
		if holds {
			remarks = append(remarks, text)
		}
	}
	remark(f.Status == model.Added, "added")
	remark(f.Binary, "binary")
	remark(f.NewMode == model.Symlink, "link")
	remark(f.OldMode != f.NewMode && f.OldMode != "" && f.NewMode != "", "mode "+string(f.OldMode)+" → "+string(f.NewMode))
	remark(f.Basis != "", "compare with "+f.Basis)
	remark(f.SameAs != "", "same edit as "+f.SameAs)
	remark(f.Note != "", f.Note)
	return remarks
}
