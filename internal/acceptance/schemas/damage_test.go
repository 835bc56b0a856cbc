package schemas

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/ingest"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// samples returns the new side of each file of the cases that parses, as JSON.
func samples(t testing.TB) []string {
	var texts []string
	for _, name := range archives(t) {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			parsed, err := document.Parse(file.Name, edit.ReplaceAll(file.Data, []byte("$2")), model.DefaultLimits())
			if err == nil && strings.Contains(file.Name, ".") && parsed.Root().Is(document.Object) {
				texts = append(texts, parsed.Root().Canonical())
			}
		}
	}
	return texts
}

// survive reads any text, checks what comes of it, and returns that if it is an API.
func survive(t *testing.T, text string) *model.API {
	release := &model.Release{Files: []*model.File{{Path: "a.yaml", Mode: model.Regular, Blob: model.NewBlob([]byte(text))}}}
	got, err := ingest.NewReader(ingest.Options{Limits: model.Limits{Nesting: 60, AliasNodes: 20_000}}).Read(release, nil, "")
	if err != nil || got == nil {
		return nil
	}
	checkWellFormed(t, got)
	expectSame(t, got, got)
	return got
}

func FuzzRead(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { survive(t, text) })
}

// TestMisplacedValuesAreSurvived grafts values and members from any sample into another. That keeps the
// syntax valid, and so reaches what changing bytes rarely does.
func TestMisplacedValuesAreSurvived(t *testing.T) {
	texts, random := samples(t), rand.New(rand.NewPCG(1, 2))
	parse := func(text string) []*document.Node {
		file, err := document.Parse("a.json", []byte(text), model.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		return descendants(file.Root())
	}
	for range 4000 {
		text := texts[random.IntN(len(texts))]
		before := survive(t, text)
		for range 1 + random.IntN(4) {
			nodes, donors := parse(text), parse([]string{text, texts[random.IntN(len(texts))]}[random.IntN(2)])
			target, graft := nodes[random.IntN(len(nodes))], *donors[random.IntN(len(donors))]
			if target.Kind == document.Object && (target == nodes[0] || random.IntN(2) == 0) {
				target.Items = append(slices.Clip(target.Items), graft)
			} else {
				graft.Key = target.Key
				*target = graft
			}
			text = nodes[0].Canonical()
		}
		if after := survive(t, text); before != nil && after != nil {
			api.Compare(before, after)
		}
		if t.Failed() {
			t.Fatal(text)
		}
	}
}

func descendants(n *document.Node) []*document.Node {
	nodes := []*document.Node{n}
	for i := range n.Items {
		nodes = append(nodes, descendants(&n.Items[i])...)
	}
	return nodes
}

// checkWellFormed checks what the model promises of an API.
func checkWellFormed(t *testing.T, api *model.API) {
	for i, s := range api.Symbols {
		if s.Shape == nil || i > 0 && api.Symbols[i-1].Key.Compare(s.Key) >= 0 {
			t.Errorf("%s has no shape or is out of order", s.ID)
		}
		s.Shape.Walk(model.Both, func(inner *model.Type, _ model.Direction) {
			collection := inner.Kind == model.List || inner.Kind == model.Set || inner.Kind == model.Map
			if collection && inner.Elem == nil || inner.Kind == model.Union && len(inner.Variants) < 2 ||
				inner.Kind == model.Ref && api.Symbol(model.Key{Kind: model.KindType, ID: inner.Name}) == nil ||
				!slices.IsSortedFunc(inner.Fields, func(a, b model.Field) int { return a.Compare(&b) }) {
				t.Errorf("%s has the malformed type %+v", s.ID, inner)
			}
		})
	}
}
