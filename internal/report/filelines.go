package report

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

func fileBlock(files *summary.Files, all bool) block {
	b := block{title: append(heading(plain, "Files changed", files.Count), lineCounts(files.Added, files.Removed)...), share: 1}
	repeats := repeatsOf(files)
	var folds []item
	for _, group := range files.Folded {
		entry := item{line: append(heading(plain, group.Title, len(group.Files)), span{faint, ": " + group.Reason()}), weight: len(group.Files)}
		if all {
			entry.children = fileItems(group.Files, nil, all)
		}
		folds = append(folds, entry)
	}
	b.items = slices.DeleteFunc([]item{
		{line: heading(plain, "to read", len(files.Open)), children: fileItems(files.Open, repeats, all), share: 12},
		{line: heading(plain, "removed", len(files.Gone)), children: fileItems(files.Gone, nil, all)},
		{line: heading(plain, "folded", files.FoldedCount()), children: folds, share: 12},
	}, func(it item) bool { return len(it.children) == 0 })
	return b
}

func lineCounts(added, removed int) line {
	return line{{good, " +" + summary.Number(added)}, {alarm, " −" + summary.Number(removed)}}
}

// repeatsOf lists, by the path of an open file, the folded files that have its edit.
func repeatsOf(files *summary.Files) map[string][]string {
	repeats := map[string][]string{}
	for _, group := range files.Folded {
		for _, f := range group.Files {
			if f.SameAs != "" {
				repeats[f.SameAs] = append(repeats[f.SameAs], f.Path)
			}
		}
	}
	return repeats
}

func fileItems(files []*model.FileChange, repeats map[string][]string, all bool) []item {
	items := make([]item, len(files))
	for i, f := range files {
		text := append(line{{code, summary.FileName(f)}}, lineCounts(f.Added, f.Removed)...)
		remarks := fileRemarks(f)
		if others := repeats[f.Path]; len(others) > 0 {
			remarks = append(remarks, "same edit in "+summary.List(others, shown(2, all)))
		}
		if len(remarks) > 0 {
			text = append(text, span{faint, " (" + strings.Join(remarks, ", ") + ")"})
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
