package reference

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// maxReachedBy bounds the indirect users that a type's page names.
const maxReachedBy = 24

// usage is a member's place in the graph of references, as of each type's last release.
type usage struct {
	uses []*member
	// users refer to the member directly.
	users []*family
	// reachedBy are the resources, functions and operations that use it at any depth: at most maxReachedBy+1.
	reachedBy []*family
}

// addUsers finds what uses each type, and what belongs to each resource.
func (x *index) addUsers() {
	for _, f := range x.families {
		for _, m := range f.members {
			x.addReferences(m)
		}
		if owner, ok := f.shown.final().Traits.Get(model.TraitOwner); ok {
			if m := x.user(owner.Value); m != nil {
				m.family.owned = append(m.family.owned, f)
			}
		}
	}
	for _, f := range x.families {
		if f.Kind != model.KindType {
			f.spread()
		}
	}
}

func (x *index) addReferences(m *member) {
	for _, run := range m.Runs {
		run.Symbol.Shape.Walk(model.Both, func(t *model.Type, _ model.Direction) {
			target := x.target(t)
			if target == nil {
				return
			}
			m.family.typesTouched = max(m.family.typesTouched, target.family.touched)
			if run.First <= target.last && target.last <= run.Last {
				m.uses = append(m.uses, target)
				if !endsWith(target.users, m.family) {
					target.users = append(target.users, m.family)
				}
			}
		})
	}
}

// spread marks the types that f reaches. It stops at a type whose list is full, since whatever filled that
// list has filled those of the types below it too. So all calls together follow each reference at most
// maxReachedBy+1 times, however cyclic the types are.
func (f *family) spread() {
	for pending := slices.Clone(f.members); len(pending) > 0; {
		m := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, target := range m.uses {
			if len(target.reachedBy) <= maxReachedBy && !endsWith(target.reachedBy, f) {
				target.reachedBy = append(target.reachedBy, f)
				pending = append(pending, target)
			}
		}
	}
}

func endsWith(families []*family, f *family) bool {
	return len(families) > 0 && families[len(families)-1] == f
}

// usedBy lists the families that use f as it last was, directly and only through other types.
func (f *family) usedBy() (direct, indirect []*family, more bool) {
	for _, m := range f.members {
		if m.last == f.last {
			direct, indirect = append(direct, m.users...), append(indirect, m.reachedBy...)
			more = more || len(m.reachedBy) > maxReachedBy
		}
	}
	direct = distinct(direct)
	indirect = slices.DeleteFunc(distinct(indirect), func(user *family) bool {
		_, isDirect := slices.BinarySearchFunc(direct, user, byName)
		return isDirect
	})
	return direct, indirect, more
}

func distinct(families []*family) []*family {
	slices.SortFunc(families, byName)
	return slices.Compact(families)
}

func byName(a, b *family) int { return cmp.Or(strings.Compare(a.Name, b.Name), a.Key.Compare(b.Key)) }

// users writes the sections that list a family's methods, operations and users.
func (w *writer) users(f *family) {
	for _, kind := range kinds {
		if owned := ofKind(f.owned, kind.Kind); len(owned) > 0 {
			w.open(string(kind.Kind)+"s", kind.heading)
			w.names(distinct(owned), f.module)
			w.close()
		}
	}
	direct, indirect, more := f.usedBy()
	if len(direct) == 0 {
		return
	}
	w.open("used-by", "Used by")
	w.names(direct, f.module)
	if len(indirect) > 0 {
		w.raw(`<p class="muted">Through other types`)
		if more {
			w.raw(", among others")
		}
		w.raw(":</p>")
		w.names(indirect, f.module)
	}
	w.close()
}
