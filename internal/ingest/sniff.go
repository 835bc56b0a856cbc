package ingest

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// schemaFile is a file whose content shows a format.
type schemaFile struct {
	*model.File
	format *format
}

// sniff returns the schemas among files. It looks at those named as JSON or YAML outside other packages'
// folders or, if the user picked the files, at all.
func sniff(files []*model.File, store *document.Store, picked bool) ([]schemaFile, error) {
	var found []schemaFile
	for _, file := range files {
		if file.Mode != model.Symlink && (picked || hasDataExtension(file.Path) && !inFolder(file.Path, foreignFolders)) {
			found = append(found, schemaFile{File: file})
		}
	}
	err := parallel.For(len(found), func(i int) (err error) {
		found[i].format, err = sniffFile(found[i].File, store)
		return err
	})
	return slices.DeleteFunc(found, func(f schemaFile) bool { return f.format == nil }), err
}

func hasDataExtension(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// sniffFile returns the format that a file shows, even if it is damaged further on, or nil.
func sniffFile(file *model.File, store *document.Store) (found *format, err error) {
	err = file.View(func(data []byte) error {
		text, isData := document.Text(data), hasDataExtension(file.Path)
		if found = marked(text, isData); found == nil && isData && bytes.Contains(text, []byte(`"$ref"`)) && document.CutShort(text) {
			found = damaged
		}
		return nil
	})
	if found != nil && found.confirm != nil {
		// A file that does not parse keeps its format, and so gets its gap.
		if parsed, err := store.Load(file.Path); err == nil && !found.confirms(parsed) {
			return formatOf(parsed), nil
		}
	}
	return found, err
}

// headBytes is how far into a file of any other name a format's word must come. Prose and code may quote a schema.
const headBytes = 256

func marked(text []byte, isData bool) *format {
	searched := text
	if !isData && !bytes.HasPrefix(text, []byte("{")) {
		searched = text[:min(len(text), headBytes)]
	}
	// Most schemas have their mark among the scalars that they open with, which spares them the search for
	// other formats' words. That search in turn spares most other files the outline.
	possible, narrowed := formats, false
	for key, value := range document.Outline(text, "") {
		for _, f := range possible {
			if f.marks(key, value) && (narrowed || f.mentionedIn(searched)) {
				return f
			}
		}
		if !narrowed && (value == "" || !isData) {
			possible = slices.DeleteFunc(slices.Clone(formats), func(f *format) bool { return !f.mentionedIn(searched) })
			narrowed = true
		}
		if len(possible) == 0 {
			break
		}
	}
	return nil
}

func (f *format) mentionedIn(text []byte) bool {
	return slices.ContainsFunc(f.words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}
