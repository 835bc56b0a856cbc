// Package fold proves which differences between two releases are mechanical. Start at [Apply].
//
// A proof for Python or JavaScript walks both token streams once, in step, and holds no more than the
// current token of each. Whatever it cannot prove stays open.
package fold

import (
	"bytes"
	"cmp"
	"slices"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/diff/respell"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/syntax"
)

// Apply sets Folds, Basis, BasisFile, BasisEdits, SameAs and Note in files, and Fold in their edits.
func Apply(old, new *model.Release, files []model.FileChange) error {
	f := folder{
		old: old, new: new, files: files,
		version:      respell.Release(old.Version, new.Version),
		predecessors: findPredecessors(old, new, files),
		record:       manifest.Record(new),
	}
	// The largest files start first, so that none is left running alone at the end.
	order, sizes := make([]int, len(files)), make([]int, len(files))
	for i := range files {
		order[i], sizes[i] = i, cmp.Or(files[i].New, files[i].Old).Size()
	}
	slices.SortFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	signatures := make([]signature, len(files))
	remainders := make([]foldSet, len(files))
	err := parallel.For(len(files), func(k int) error {
		i := order[k]
		v, err := f.judge(&files[i])
		if !v.open {
			files[i].Folds = v.folds.list()
		}
		signatures[i], remainders[i] = v.signature, v.folds
		return err
	})
	if err != nil {
		return err
	}
	foldRepeated(files, signatures, remainders)
	openOriginals(files)
	return nil
}

// folder holds what the proofs for one pair of releases share.
type folder struct {
	old, new     *model.Release
	files        []model.FileChange
	version      respell.Rule
	predecessors map[string]predecessor
	record       *model.File
}

// verdict is what was proved of one file.
type verdict struct {
	// folds cover the mechanical edits.
	folds foldSet
	// open says that something else differs too.
	open bool
	// signature identifies that something, where it may count as repeated.
	signature signature
}

var unproved = verdict{open: true}

func (f *folder) judge(file *model.FileChange) (verdict, error) {
	if file.Binary || file.OldMode == model.Symlink || file.NewMode == model.Symlink {
		return unproved, nil
	}
	v, err := f.judgeContent(file)
	if !f.keepsItsPlace(file) {
		return unproved, err
	}
	if f.movedWithVersion(file) && v.folds != generated {
		v.folds |= version
	}
	return v, err
}

// keepsItsPlace reports whether a file is found and run as before: its mode is the same, and its path
// differs by no more than the version. Two single files are paired whatever their names.
func (f *folder) keepsItsPlace(file *model.FileChange) bool {
	if file.Old == nil || file.New == nil {
		return file.NewMode != model.Executable
	}
	return file.OldMode == file.NewMode && (file.Status != model.Renamed || file.New == f.record || f.movedWithVersion(file))
}

func (f *folder) movedWithVersion(file *model.FileChange) bool {
	return file.OldPath != "" && f.version.Turns([]byte(file.OldPath), []byte(file.Path))
}

func (f *folder) judgeContent(file *model.FileChange) (verdict, error) {
	if ok, err := f.generated(file); ok || err != nil {
		for i := range file.Edits {
			file.Edits[i].Fold = model.FoldGenerated
		}
		return verdict{folds: generated, open: err != nil}, err
	}
	if basis, ok := f.predecessors[file.Path]; ok {
		if ok, err := f.isCopy(file, basis); ok || err != nil {
			return verdict{folds: copied, open: err != nil}, err
		}
	}
	modelled := syntax.IsDeclaration(file.Path) && f.old.API != nil && f.new.API != nil && f.old.API.Format == f.new.API.Format
	if (file.Old == nil || file.New == nil) && !modelled {
		return unproved, nil
	}
	v := unproved
	err := file.View(func(old, new []byte) error {
		oldPath := cmp.Or(file.OldPath, file.Path)
		c := comparison{
			path: file.Path, old: side{old, infoOf(f.old, oldPath)}, new: side{new, infoOf(f.new, file.Path)},
			edits: file.Edits, declarations: modelled,
		}
		if file.Old == nil || file.New == nil {
			v = c.judgeWhole()
			return nil
		}
		file.Note = note(old, new, file.Edits)
		if sameDependencies(file.Path, old, new) {
			c.respell, c.respelled = f.version, version
		}
		if syntax.LanguageOf(oldPath) == syntax.LanguageOf(file.Path) {
			v = c.judge()
		}
		return nil
	})
	return v, err
}

// sameDependencies keeps a sibling package that moves in step with this one from passing as its version.
func sameDependencies(path string, old, new []byte) bool {
	if !manifest.Known(path) {
		return true
	}
	var lists [2][]byte
	for i, data := range [][]byte{old, new} {
		entries, err := manifest.Read(path, data)
		if err != nil {
			return false
		}
		for _, entry := range entries {
			if entry.Kind.IsDependency() {
				lists[i] = append(lists[i], entry.Name+" "+entry.Value+"\n"...)
			}
		}
	}
	return bytes.Equal(lists[0], lists[1])
}

// infoOf returns what the reader learned of a file, which may be nothing.
func infoOf(release *model.Release, path string) model.FileInfo {
	if release.API != nil {
		if info := release.API.Files[path]; info != nil {
			return *info
		}
	}
	return model.FileInfo{}
}
