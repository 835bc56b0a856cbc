package fold

import "deltadoc/internal/model"

// foldSet has a bit for each of allFolds.
type foldSet uint8

var allFolds = model.Folds()

func setOf(fold model.Fold) foldSet {
	for i, f := range allFolds {
		if f == fold {
			return 1 << i
		}
	}
	return 0
}

var (
	aliases      = setOf(model.FoldAliases)
	comments     = setOf(model.FoldComments)
	version      = setOf(model.FoldVersion)
	generated    = setOf(model.FoldGenerated)
	declarations = setOf(model.FoldDeclarations)
	lineEndings  = setOf(model.FoldLineEndings)
	copied       = setOf(model.FoldCopy)
	repeated     = setOf(model.FoldRepeated)
)

func (s foldSet) list() []model.Fold {
	var folds []model.Fold
	for i, fold := range allFolds {
		if s&(1<<i) != 0 {
			folds = append(folds, fold)
		}
	}
	return folds
}

// label returns the one fold that best names an edit that needed all of s.
func (s foldSet) label() model.Fold {
	if more := s &^ (comments | lineEndings | generated); more != 0 {
		s = more
	}
	for i, fold := range allFolds {
		if s&(1<<i) != 0 {
			return fold
		}
	}
	return ""
}
