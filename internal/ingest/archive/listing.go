package archive

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// listing gathers the entries of one release, in the order in which they are stored.
type listing struct {
	ctx     context.Context
	label   string
	budget  budget
	lease   *lease
	release *model.Release
}

// admit counts an entry against the limits, and is where a cancelled read stops.
func (l *listing) admit(name string, size int64) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	return l.budget.admit(name, size)
}

// add lists a file under the name that its container gives it, and returns its path, if it has one.
func (l *listing) add(name string, mode model.Mode, blob *model.Blob) string {
	path, escapes := cleanPath(name)
	switch {
	case path == "":
		l.odd(model.EscapingEntry, name, "The entry's name is no path inside the package, so installing it could write elsewhere.")
		l.gap(name, "the entry's name is no path inside the package")
		return ""
	case escapes:
		l.odd(model.EscapingEntry, path, fmt.Sprintf("The entry has the absolute name %q, so installing it could write elsewhere.", name))
	}
	l.release.Files = append(l.release.Files, &model.File{Path: path, Mode: mode, Blob: blob})
	return path
}

func (l *listing) addSpecial(name string) {
	l.odd(model.SpecialEntry, name, "The entry is a device, pipe or other special file, and was left out.")
}

func (l *listing) odd(kind model.OddityKind, path, message string) {
	l.release.Oddities = append(l.release.Oddities, model.Oddity{Kind: kind, Path: path, Message: message})
}

func (l *listing) gap(path, reason string) {
	l.release.Gaps = append(l.release.Gaps, model.Gap{Path: path, Reason: reason})
}

// modeOf keeps of a file's mode what git keeps.
func modeOf(mode fs.FileMode) model.Mode {
	switch {
	case mode&fs.ModeSymlink != 0:
		return model.Symlink
	case mode&0o100 != 0:
		return model.Executable
	}
	return model.Regular
}

// finish sorts the files, of which it keeps the last of each path, as unpacking them would.
func (l *listing) finish() {
	files := l.release.Files
	slices.SortStableFunc(files, func(a, b *model.File) int { return strings.Compare(a.Path, b.Path) })
	kept := files[:0]
	for i, file := range files {
		if i+1 == len(files) || files[i+1].Path != file.Path {
			kept = append(kept, file)
		} else if i+2 == len(files) || files[i+2].Path != file.Path {
			l.odd(model.DuplicateEntry, file.Path, "The archive has more than one entry of this name. The last is shown; an installer may use another.")
		}
	}
	l.release.Files = kept
	l.markPathsThroughLinks()
}

// markPathsThroughLinks notes each link that later entries use as a folder: the classic way out of a root.
func (l *listing) markPathsThroughLinks() {
	files := l.release.Files
	for _, link := range files {
		if link.Mode != model.Symlink {
			continue
		}
		folder := link.Path + "/"
		i, _ := slices.BinarySearchFunc(files, folder, func(f *model.File, path string) int { return strings.Compare(f.Path, path) })
		if i < len(files) && strings.HasPrefix(files[i].Path, folder) {
			l.odd(model.EscapingEntry, files[i].Path, "The entry lies below a link, so installing it could write elsewhere.")
		}
	}
}
