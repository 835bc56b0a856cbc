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
	// garbled says that a file with no format may have lost it to damage.
	garbled bool
}

// sniff returns the schemas among files, and the paths of garbled files. It looks at those named as JSON or YAML
// outside other packages' folders or, if the user picked the files, at all.
func sniff(files []*model.File, store *document.Store, picked bool) (found []schemaFile, garbled []string, err error) {
	for _, file := range files {
		if file.Mode != model.Symlink && (picked || hasDataExtension(file.Path) && !inFolder(file.Path, foreignFolders)) {
			found = append(found, schemaFile{File: file})
		}
	}
	err = parallel.For(len(found), func(i int) error { return found[i].sniff(store) })
	for _, file := range found {
		if file.garbled {
			garbled = append(garbled, file.Path)
		}
	}
	return slices.DeleteFunc(found, func(f schemaFile) bool { return f.format == nil }), garbled, err
}

func hasDataExtension(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// sniff sets the format that a file shows, even if it is damaged further on.
func (f *schemaFile) sniff(store *document.Store) error {
	err := f.View(func(data []byte) error {
		text, isData := document.Text(data), hasDataExtension(f.Path)
		if f.format = marked(text, isData); f.format != nil || !isData {
			return nil
		}
		if bytes.Contains(text, []byte(`"$ref"`)) && document.CutShort(text) {
			f.format = damaged
		} else {
			f.garbled = document.Garbled(f.Path, text)
		}
		return nil
	})
	if f.format != nil && f.format.confirm != nil {
		// A file that does not parse keeps its format, and so gets its gap.
		if parsed, err := store.Load(f.Path); err == nil && !f.format.confirms(parsed) {
			f.format = formatOf(parsed)
		}
	}
	return err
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
