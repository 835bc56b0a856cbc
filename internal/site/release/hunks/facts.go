package hunks

import (
	"crypto/sha256"
	"fmt"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

var modeNames = map[model.Mode]string{model.Regular: "a regular file", model.Executable: "executable", model.Symlink: "a symbolic link"}

// facts says what a file's rows do not show.
func facts(f *model.FileChange, old, new []byte) []string {
	var list []string
	add := func(format string, args ...any) { list = append(list, text.Visible(fmt.Sprintf(format, args...))) }
	switch {
	case f.OldMode != "" && f.NewMode != "" && f.OldMode != f.NewMode:
		add("Mode changed from %s (%s) to %s (%s).", f.OldMode, modeNames[f.OldMode], f.NewMode, modeNames[f.NewMode])
	case f.OldMode == model.Symlink || f.NewMode == model.Symlink:
		add("A symbolic link. Its target is shown as text, and was not followed.")
	case f.NewMode == model.Executable:
		add("Executable (mode %s).", f.NewMode)
	}
	if f.Note != "" {
		add("Note: %s", f.Note)
	}
	switch {
	case f.Binary:
		if f.Old != nil {
			add("Old binary content: %s, sha256 %x", summary.Count(len(old), "byte"), sha256.Sum256(old))
		}
		if f.New != nil {
			add("New binary content: %s, sha256 %x", summary.Count(len(new), "byte"), sha256.Sum256(new))
		}
	case len(f.Edits) > 0:
	case f.Old == nil || f.New == nil:
		add("The file is empty.")
	default:
		add("The content is unchanged.")
	}
	return list
}
