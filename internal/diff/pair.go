package diff

import (
	"regexp"
	"strings"

	"deltadoc/internal/model"
)

// pairFiles decides which old file each new file continues. It leaves out pairs that share their
// content and mode; other pairs may still turn out to be equal.
func pairFiles(old, new *model.Release) ([]model.FileChange, error) {
	var p pairing
	if old.Container == model.SingleFile && new.Container == model.SingleFile && len(old.Files) == 1 && len(new.Files) == 1 {
		p.keep(old.Files[0], new.Files[0])
		return p.pairs, nil
	}
	p.byPath(old.Files, new.Files)
	p.removed, p.added = outsideGaps(p.removed, new.Gaps), outsideGaps(p.added, old.Gaps)
	if err := renames(&p, metadataPath); err != nil {
		return nil, err
	}
	if err := renames(&p, p.contentKey()); err != nil {
		return nil, err
	}
	for _, file := range p.removed {
		p.pairs = append(p.pairs, model.FileChange{Status: model.Removed, Old: file})
	}
	for _, file := range p.added {
		p.pairs = append(p.pairs, model.FileChange{Status: model.Added, New: file})
	}
	return p.pairs, nil
}

// pairing is the pairs found so far, and the files still without a partner.
type pairing struct {
	pairs          []model.FileChange
	removed, added []*model.File
}

func (p *pairing) keep(old, new *model.File) {
	if old.Blob != new.Blob || old.Mode != new.Mode {
		p.pairs = append(p.pairs, model.FileChange{Status: model.Changed, Old: old, New: new})
	}
}

func (p *pairing) byPath(old, new []*model.File) {
	for len(old) > 0 && len(new) > 0 {
		switch order := strings.Compare(old[0].Path, new[0].Path); {
		case order < 0:
			p.removed, old = append(p.removed, old[0]), old[1:]
		case order > 0:
			p.added, new = append(p.added, new[0]), new[1:]
		default:
			p.keep(old[0], new[0])
			old, new = old[1:], new[1:]
		}
	}
	p.removed, p.added = append(p.removed, old...), append(p.added, new...)
}

// outsideGaps drops the files that the other release may hold where it could not be read.
func outsideGaps(files []*model.File, gaps []model.Gap) []*model.File {
	unread := map[string]bool{}
	for _, gap := range gaps {
		unread[gap.Path] = true
	}
	var kept []*model.File
	for _, file := range files {
		path := file.Path
		for path != "" && !unread[path] {
			path = path[:max(0, strings.LastIndexByte(path, '/'))]
		}
		if path == "" {
			kept = append(kept, file)
		}
	}
	return kept
}

// renames pairs each removed file with the added file of the same key, where the key is unique on both
// sides. A file whose key is the zero value takes no part.
func renames[K comparable](p *pairing, key func(*model.File) (K, error)) error {
	var none K
	groups := map[K][2][]*model.File{}
	var order []K
	for side, files := range [][]*model.File{p.removed, p.added} {
		for _, file := range files {
			k, err := key(file)
			if err != nil {
				return err
			}
			group, seen := groups[k]
			if !seen {
				order = append(order, k)
			}
			group[side] = append(group[side], file)
			groups[k] = group
		}
	}
	p.removed, p.added = nil, nil
	for _, k := range order {
		if old, new := groups[k][0], groups[k][1]; k != none && len(old) == 1 && len(new) == 1 {
			p.pairs = append(p.pairs, model.FileChange{Status: model.Renamed, Old: old[0], New: new[0]})
		} else {
			p.removed, p.added = append(p.removed, old...), append(p.added, new...)
		}
	}
	return nil
}

var metadataFolder = regexp.MustCompile(`(^|/)([^/]+?)-\d[^/]*\.(dist-info|egg-info|data)/`)

// metadataPath returns a path without the version in its Python metadata folder, or "" outside one.
func metadataPath(file *model.File) (string, error) {
	if !strings.Contains(file.Path, "-") {
		return "", nil
	}
	m := metadataFolder.FindStringSubmatchIndex(file.Path)
	if m == nil {
		return "", nil
	}
	// Build tools have changed how they spell a project's name.
	name := strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(file.Path[m[4]:m[5]]))
	return file.Path[:m[4]] + name + "." + file.Path[m[6]:], nil
}

// content identifies a file for the sake of renames. A link never continues a regular file.
type content struct {
	id   model.ContentID
	link bool
}

// contentKey returns a key function that reads only files whose size both sides have. Empty files are
// alike by accident, so they take no part.
func (p *pairing) contentKey() func(*model.File) (content, error) {
	sides := map[int]int{}
	for side, files := range [][]*model.File{p.removed, p.added} {
		for _, file := range files {
			sides[file.Size()] |= 1 << side
		}
	}
	return func(file *model.File) (content, error) {
		if file.Size() == 0 || sides[file.Size()] != 0b11 {
			return content{}, nil
		}
		id, err := file.ID()
		return content{id, file.Mode == model.Symlink}, err
	}
}
