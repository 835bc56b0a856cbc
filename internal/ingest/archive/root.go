package archive

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// unwrap names the container of a tar or zip archive, and strips the folder that its entries are wrapped in.
func (l *listing) unwrap(plain model.Container) {
	rel := l.release
	rel.Container = plain
	if plain == model.Zip && slices.ContainsFunc(rel.Files, inDistInfo) {
		rel.Container = model.Wheel
		return
	}
	if plain == model.Tarball && l.has("package/package.json") && !l.has("package.json") {
		// npm drops the first folder of every entry, even where they differ.
		l.rename(withoutFirstFolder)
	} else if root := singleRoot(rel.Files); root != "" {
		l.rename(func(path string) string { return strings.TrimPrefix(path, root) })
	}
	switch {
	case l.has("PKG-INFO"):
		rel.Container = model.Sdist
	case plain == model.Tarball && l.has("package.json"):
		rel.Container = model.NPMTarball
	}
}

func (l *listing) has(path string) bool {
	return slices.ContainsFunc(l.release.Files, func(f *model.File) bool { return f.Path == path })
}

func inDistInfo(file *model.File) bool {
	folder, _, nested := strings.Cut(file.Path, "/")
	return nested && strings.HasSuffix(folder, ".dist-info")
}

func withoutFirstFolder(path string) string { return path[strings.IndexByte(path, '/')+1:] }

// singleRoot returns the one folder, with its slash, that holds all files but those that macOS adds.
func singleRoot(files []*model.File) string {
	root := ""
	for _, file := range files {
		if strings.HasPrefix(file.Path, "__MACOSX/") || strings.HasPrefix(file.Path, "._") {
			continue
		}
		folder := file.Path[:strings.IndexByte(file.Path, '/')+1]
		if folder == "" || root != "" && folder != root {
			return ""
		}
		root = folder
	}
	return root
}

// rename changes every path, except names that lead out of the root, which stay as they were written.
func (l *listing) rename(change func(path string) string) {
	for _, file := range l.release.Files {
		file.Path = change(file.Path)
	}
	changeInside := func(name *string) {
		if path, _ := cleanPath(*name); path != "" {
			*name = change(path)
		}
	}
	for i := range l.release.Oddities {
		changeInside(&l.release.Oddities[i].Path)
	}
	for i := range l.release.Gaps {
		changeInside(&l.release.Gaps[i].Path)
	}
}
