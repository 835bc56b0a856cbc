package fold

import (
	"encoding/binary"
	"path"

	"deltadoc/internal/model"
)

// signature identifies the edits of a file that are not mechanical. The zero value matches nothing.
type signature model.ContentID

// signer builds a signature from pieces of text.
type signer struct{ id model.ContentID }

// newSigner starts from the file's extension, since the same bytes mean different things in different languages.
func newSigner(file string) signer { return signer{model.IDOf([]byte(path.Ext(file)))} }

func (s *signer) add(old, new []byte) {
	var buffer [48]byte
	ids := buffer[:0]
	for _, id := range [...]model.ContentID{s.id, model.IDOf(old), model.IDOf(new)} {
		ids = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(ids, id[0]), id[1])
	}
	s.id = model.IDOf(ids)
}

func (s *signer) sum() signature { return signature(s.id) }

// minRepeats is the number of files that must share an edit.
const minRepeats = 3

// foldRepeated folds all but the first of the files that share a signature. Their other edits need remainders.
func foldRepeated(files []model.FileChange, signatures []signature, remainders []foldSet) {
	type group struct{ first, size int }
	groups := map[signature]group{}
	for i, s := range signatures {
		if s == (signature{}) {
			continue
		}
		g, ok := groups[s]
		if !ok {
			g.first = i
		}
		g.size++
		groups[s] = g
	}
	for i, s := range signatures {
		if g := groups[s]; g.size >= minRepeats && i != g.first {
			files[i].Folds, files[i].SameAs = (remainders[i] | repeated).list(), files[g.first].Path
		}
	}
}
