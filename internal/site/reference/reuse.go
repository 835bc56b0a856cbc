package reference

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"deltadoc/internal/model"
)

// A family's page and entry stay as they are until a release touches the family or one that they name, so a rebuild
// need not render them. Whatever makes a page show something of another family must reach its key.

// lastTouched returns the newest release in which a member of f came, went or changed.
func (x *index) lastTouched(f *family) int {
	touched := 0
	for _, m := range f.members {
		removal, _ := x.removal(m.span)
		touched = max(touched, m.Runs[len(m.Runs)-1].First, removal)
	}
	return touched
}

// batchKey identifies all that the pages and packs of some families depend on.
func (x *index) batchKey(families []*family) string {
	h, hash := x.History, sha256.New()
	key := fmt.Appendf(nil, "%q %q %q %q %v %t", x.Key, x.Name, h.Format, h.Language, h.Unread, len(h.Releases) == 1)
	for _, f := range families {
		key = x.appendKey(key, f)
		hash.Write(key)
		key = key[:0]
	}
	return fmt.Sprintf("reference %x", hash.Sum(nil))
}

// appendKey lets the key of one release stand for all that the releases up to it say. It spells out only the lists
// that a later release can change without touching anything that is still in them.
func (x *index) appendKey(key []byte, f *family) []byte {
	newest := max(f.touched, f.typesTouched)
	name := func(families ...*family) {
		for _, other := range families {
			newest, key = max(newest, other.touched), append(key, other.path...)
		}
		key = append(key, '\n')
	}
	name(f)
	name(f.owned...)
	if f.successor != nil {
		name(f.successor)
	}
	for _, m := range f.members {
		name(m.users...)
		name(m.reachedBy...)
		key = appendTexts(key, m.StepFrom)
		for _, c := range m.Step {
			key = appendTexts(key, string(c.Severity), string(c.Kind), c.Symbol, c.Field, c.Message)
			if subject := x.members[model.Key{Kind: c.Kind, ID: c.Symbol}]; subject != nil {
				newest = max(newest, subject.family.touched)
			}
		}
	}
	for _, e := range f.events {
		if newest = max(newest, e.release); e.subject != nil {
			newest = max(newest, e.subject.family.touched)
		}
	}
	return appendTexts(key, strconv.Itoa(len(f.events)), x.ReleaseKeys[newest])
}

func appendTexts(key []byte, texts ...string) []byte {
	for _, text := range texts {
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return key
}
