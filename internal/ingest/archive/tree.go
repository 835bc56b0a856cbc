package archive

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"deltadoc/internal/model"
)

// TreeEntry is a file or folder in a git tree.
type TreeEntry struct {
	Path string
	Mode model.Mode
	Size int64
	// Object names the file's blob or, for a submodule, its commit.
	Object    string
	Submodule bool
	// Omit marks what counts against the limits but is not read, such as a folder.
	Omit bool
}

// Objects passes the content of each named object to each, in order.
type Objects func(names []string, each func(content io.Reader) error) error

// Tree reads the files of a git tree, asking objects only for those that no open release has. A submodule
// is a file that names its commit, as in git's own diffs.
func (r *Reader) Tree(ctx context.Context, label string, entries iter.Seq2[TreeEntry, error], objects Objects) (*Contents, error) {
	return r.collect(ctx, label, func(l *listing) error {
		l.release.Container = model.GitTree
		var wanted []TreeEntry
		var names []string
		for entry, err := range entries {
			if err != nil {
				return err
			}
			known, err := l.addKnown(entry)
			if err != nil {
				return err
			}
			if !known {
				wanted, names = append(wanted, entry), append(names, entry.Object)
			}
		}
		return objects(names, func(content io.Reader) error {
			entry := wanted[0]
			wanted = wanted[1:]
			blob, err := l.lease.read(entry.Size, fillFrom(content))
			if err != nil {
				return fmt.Errorf("%q: %w", entry.Path, err)
			}
			l.add(entry.Path, entry.Mode, l.lease.share(objectKey(entry), func() *model.Blob { return blob }))
			return nil
		})
	})
}

// addKnown admits an entry, and lists it if its content need not be read.
func (l *listing) addKnown(entry TreeEntry) (bool, error) {
	if entry.Omit {
		return true, l.admit(entry.Path, entry.Size)
	}
	if entry.Submodule {
		text := "Subproject commit " + entry.Object + "\n"
		return true, l.addFrom(entry.Path, model.Regular, int64(len(text)), strings.NewReader(text))
	}
	blob := l.lease.find(objectKey(entry))
	if blob != nil {
		l.add(entry.Path, entry.Mode, blob)
	}
	return blob != nil, l.admit(entry.Path, entry.Size)
}

func objectKey(entry TreeEntry) blobKey {
	return blobKey{stored: model.IDOf([]byte(entry.Object)), object: true}
}
