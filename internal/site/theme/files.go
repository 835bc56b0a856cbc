package theme

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	templateDir = "templates"
	assetDir    = "assets"
	// customStyle is linked from every page, after all other styles, if a theme has it.
	customStyle = "custom.css"
)

// files holds a theme's content by path.
type files map[string][]byte

// in lists the paths below a folder, in order.
func (f files) in(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool {
		return !strings.HasPrefix(name, dir+"/")
	})
}

// overlay adds a user's theme. One with nothing in the two known folders would have no effect, which
// cannot be what the user meant.
func (f files) overlay(theme fs.FS) error {
	own := files{}
	if err := own.add(theme); err != nil {
		return err
	}
	if len(own) == 0 {
		return fmt.Errorf("no files in %s/ or %s/; put CSS variables in %s/%s", templateDir, assetDir, assetDir, customStyle)
	}
	for _, name := range own.in(templateDir) {
		own[name] = bytes.ReplaceAll(withoutBOM(own[name]), []byte("\r\n"), []byte("\n"))
	}
	maps.Copy(f, own)
	return nil
}

func withoutBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

func (f files) add(theme fs.FS) error {
	for _, dir := range []string{templateDir, assetDir} {
		err := fs.WalkDir(theme, dir, func(name string, entry fs.DirEntry, err error) error {
			if name == dir && errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			if err != nil {
				return err
			}
			return f.addEntry(theme, name, entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (f files) addEntry(theme fs.FS, name string, entry fs.DirEntry) (err error) {
	hidden := strings.HasPrefix(entry.Name(), ".")
	switch {
	case hidden && entry.IsDir():
		return fs.SkipDir
	case hidden || entry.IsDir():
		return nil
	case !entry.Type().IsRegular():
		return fmt.Errorf("%s: not a regular file; links are not followed", name)
	case strings.HasPrefix(name, templateDir+"/") && path.Ext(name) != ".html":
		return fmt.Errorf("%s: a template's name must end in .html", name)
	}
	f[name], err = fs.ReadFile(theme, name)
	return err
}
