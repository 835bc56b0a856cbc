package fold

import "deltadoc/internal/model"

// minRepeats is the number of files that must share an edit.
const minRepeats = 3

// foldRepeated folds all but the first of the files that share a signature. Their other edits need remainders.
func foldRepeated(files []model.FileChange, signatures []signature, remainders []foldSet) {
	type group struct{ first, size int }
	groups := map[model.ContentID]group{}
	for i, s := range signatures {
		if s == (signature{}) {
			continue
		}
		g, ok := groups[s.code]
		if !ok {
			g.first = i
		}
		g.size++
		groups[s.code] = g
	}
	for i, s := range signatures {
		g := groups[s.code]
		if g.size < minRepeats || i == g.first {
			continue
		}
		folds := remainders[i] | repeated
		if s.lines != signatures[g.first].lines {
			folds |= comments
		}
		files[i].Folds, files[i].SameAs = folds.list(), files[g.first].Path
	}
}
