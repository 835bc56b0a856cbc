// Package history follows a package's symbols through its releases and API versions.
//
// A [Builder] takes releases oldest first and keeps each distinct state of a symbol once. It can be stored
// and resumed, so that a build adds only the releases that are new.
package history

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/version"
)

// Builder collects releases. The zero Builder is ready for use.
type Builder struct {
	releases []release
	// timelines is sorted by key, as an API's symbols are.
	timelines []*timeline
}

// release is all that is kept of a release beside its symbols.
type release struct {
	info model.ReleaseInfo
	// about is the API without its symbols, and nil if none was recognised.
	about *model.API
}

// timeline is one symbol ID through the releases. It has at least one run.
type timeline struct{ runs []model.Run }

func (t *timeline) last() *model.Run { return &t.runs[len(t.runs)-1] }

func (t *timeline) key() model.Key { return t.runs[0].Symbol.Key }

// Add appends a release, whose API is nil if none was recognised. It keeps only the symbols that changed.
func (b *Builder) Add(info model.ReleaseInfo, a *model.API) {
	now := len(b.releases)
	b.releases = append(b.releases, release{info, outline(a)})
	if a == nil {
		for _, t := range b.timelines {
			t.carry(now)
		}
		return
	}
	blind := b.blindSpots()
	known := b.timelines
	b.timelines = make([]*timeline, 0, max(len(known), len(a.Symbols)))
	pass := func(n int) {
		for _, t := range known[:n] {
			if blind[now].Hides(t.last().Symbol) {
				t.carry(now)
			}
		}
		b.timelines, known = append(b.timelines, known[:n]...), known[n:]
	}
	present := make([]*timeline, len(a.Symbols))
	for i, s := range a.Symbols {
		absent := 0
		for absent < len(known) && known[absent].key().Compare(s.Key) < 0 {
			absent++
		}
		pass(absent)
		if len(known) > 0 && known[0].key() == s.Key {
			present[i], known = known[0], known[1:]
		} else {
			present[i] = &timeline{runs: hiddenBefore(s, blind[:now])}
		}
		b.timelines = append(b.timelines, present[i])
	}
	pass(len(known))
	const batch = 256
	parallel.Each((len(present)+batch-1)/batch, func(n int) {
		for i := n * batch; i < min((n+1)*batch, len(present)); i++ {
			present[i].extend(now, a.Symbols[i])
		}
	})
}

// outline returns what comparing symbols and judging gaps need to know of an API.
func outline(a *model.API) *model.API {
	if a == nil {
		return nil
	}
	about := &model.API{
		Format: a.Format, Language: a.Language, Knows: a.Knows, Description: a.Description, Garbled: a.Garbled, Gaps: slices.Clone(a.Gaps),
	}
	if len(a.Gaps) > 0 {
		about.Files = map[string]*model.FileInfo{}
		for _, s := range a.Symbols {
			about.Files[s.Pos.File] = listed
		}
	}
	return about
}

// listed marks a file of which only the name is kept.
var listed = &model.FileInfo{}

// blindSpots indexes the gaps of each release that has an API.
func (b *Builder) blindSpots() []*api.BlindSpots {
	blind := make([]*api.BlindSpots, len(b.releases))
	for i, r := range b.releases {
		if r.about != nil {
			blind[i] = api.NewBlindSpots(r.about)
		}
	}
	return blind
}

// hiddenBefore returns a run over the latest releases whose gaps may have hidden a symbol that is now first
// seen, so that it does not count as added.
func hiddenBefore(s *model.Symbol, blind []*api.BlindSpots) []model.Run {
	first := len(blind)
	for first > 0 && blind[first-1] != nil && blind[first-1].Hides(s) {
		first--
	}
	if first == len(blind) {
		return nil
	}
	return []model.Run{{First: first, Last: len(blind) - 1, Symbol: s, Unread: true}}
}

// carry records that a release says nothing of a symbol that the release before it had.
func (t *timeline) carry(now int) {
	switch last := t.last(); {
	case last.Last != now-1:
	case last.Unread:
		last.Last = now
	default:
		t.runs = append(t.runs, model.Run{First: now, Last: now, Symbol: last.Symbol, Unread: true})
	}
}

// extend records that a release has the symbol.
func (t *timeline) extend(now int, s *model.Symbol) {
	if len(t.runs) > 0 {
		last := t.last()
		if last.Symbol.Shape.Equal(s.Shape) {
			// Most changes to a generated symbol are to its aliases or description.
			shared := *s
			shared.Shape = last.Symbol.Shape
			if shared.Equal(last.Symbol) {
				s = last.Symbol
			} else {
				s = new(shared)
			}
		}
		if s == last.Symbol && last.Last == now-1 && !last.Unread {
			last.Last = now
			return
		}
	}
	t.runs = append(t.runs, model.Run{First: now, Last: now, Symbol: s})
}

// History returns the history of the releases so far. Adding further releases does not change it.
func (b *Builder) History() *model.History {
	h := &model.History{}
	for i, r := range b.releases {
		h.Releases = append(h.Releases, r.info)
		if r.about == nil {
			h.Unread = append(h.Unread, i)
		} else {
			h.Format, h.Language, h.Description = r.about.Format, r.about.Language, r.about.Description
		}
	}
	families := map[model.Key]*model.Family{}
	members := make([]model.Member, len(b.timelines))
	for i, t := range b.timelines {
		s := t.last().Symbol
		key := model.Key{Kind: s.Kind, ID: s.Family}
		family := families[key]
		if family == nil {
			family = &model.Family{Key: key, Module: s.Module, Name: s.Name}
			families[key] = family
			h.Families = append(h.Families, family)
		}
		members[i] = model.Member{ID: s.ID, APIVersion: s.APIVersion, Runs: slices.Clone(t.runs)}
		family.Members = append(family.Members, &members[i])
	}
	slices.SortFunc(h.Families, func(a, b *model.Family) int { return a.Key.Compare(b.Key) })
	order := versionOrder(members)
	for _, family := range h.Families {
		slices.SortFunc(family.Members, func(a, b *model.Member) int {
			return cmp.Or(order[a.APIVersion]-order[b.APIVersion], strings.Compare(a.ID, b.ID))
		})
	}
	b.fillSteps(h, members)
	return h
}

// versionOrder ranks the members' API versions, oldest first, after the default module.
func versionOrder(members []model.Member) map[string]int {
	order := map[string]int{"": 0}
	var versions []string
	for i := range members {
		if _, seen := order[members[i].APIVersion]; !seen {
			order[members[i].APIVersion] = 0
			versions = append(versions, members[i].APIVersion)
		}
	}
	slices.SortStableFunc(versions, version.CompareAPI)
	for i, v := range versions {
		order[v] = i + 1
	}
	return order
}
