package api_test

import (
	"slices"
	"testing"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

func TestWhatAGapHidesIsNeitherRemovedNorAdded(t *testing.T) {
	whole := sdk(resource("Kite", field("span", number), field("tone", text)), resource("Reel@v1"), resource("Wind"))
	for _, tt := range []struct {
		name string
		gap  model.Gap
		want []string
	}{
		{"another file", model.Gap{Path: "sky/Bow.d.ts"}, []string{"api-version", "Kite", "Reel@v1", "Wind"}},
		{"its file", model.Gap{Path: "sky/Reel@v1.d.ts"}, []string{"Kite", "Wind"}},
		{"the code beside its declarations", model.Gap{Path: "sky/Wind.js"}, []string{"api-version", "Kite", "Reel@v1"}},
		{"its folder", model.Gap{Path: "sky/"}, nil},
		{"everything", model.Gap{}, nil},
		{"a symbol", model.Gap{Path: "index.js", Symbol: "Wind"}, []string{"api-version", "Kite", "Reel@v1"}},
		{"a type of its name", model.Gap{Kind: model.KindType, Symbol: "Wind"}, []string{"api-version", "Kite", "Reel@v1", "Wind"}},
		{"a field", model.Gap{Symbol: "Kite", Field: "tone"}, []string{"api-version", "Reel@v1", "Wind"}},
		{"another field", model.Gap{Symbol: "Kite", Field: "to"}, []string{"api-version", "Kite", "Reel@v1", "Wind"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			part := sdk(resource("Kite", field("span", number)))
			part.Gaps = []model.Gap{tt.gap}
			for side, result := range map[string]api.Result{"new": api.Compare(whole, part), "old": api.Compare(part, whole)} {
				var got []string
				for _, c := range result.Changes {
					if c.Symbol == "" {
						c.Symbol = "api-version"
					}
					got = append(got, c.Symbol)
				}
				if !slices.Equal(got, tt.want) || len(result.Gaps) != 1 || result.Gaps[0].Side != side {
					t.Errorf("gap in %s: want changes to %v, got\n%s", side, tt.want, spell(result))
				}
			}
		})
	}
}

func TestAnUnreadSchemaFileMayHoldWhatMoved(t *testing.T) {
	old, new := sdk(resource("Kite"), resource("Reel")), sdk(resource("Kite"))
	old.Language, new.Language = "", ""
	new.Gaps = []model.Gap{{Path: "renamed.yaml", Reason: "broken"}}
	expect(t, api.Compare(old, new), "gap new: broken")
}

func TestAPathThatWasNotReadHidesEveryMethod(t *testing.T) {
	old := sdk(symbol(model.KindOperation, "GET /reels/{id}"), symbol(model.KindOperation, "GET /kites"))
	new := sdk()
	new.Gaps = []model.Gap{{Kind: model.KindOperation, Symbol: "* /reels/{reel}", Reason: "broken"}}
	expect(t, api.Compare(old, new), "breaking operation-removed GET /kites: The operation was removed.", "gap new: broken")
}

func TestAGapOnBothSidesIsListedOnce(t *testing.T) {
	old, new := sdk(), sdk()
	old.Gaps = []model.Gap{{Path: "a", Line: 1, Reason: "same"}, {Path: "b", Reason: "mended"}}
	new.Gaps = []model.Gap{{Path: "a", Line: 5, Reason: "same"}}
	expect(t, api.Compare(old, new), "gap : same", "gap old: mended")
}

func TestUnknownTypesAreNeverCompared(t *testing.T) {
	unknown := &model.Type{Kind: model.Unknown}
	union := func(variants ...*model.Type) *model.Type { return &model.Type{Kind: model.Union, Variants: variants} }
	known := sdk(named("Tail", field("length", number)),
		resource("Kite", field("a", ref("Tail")), field("b", text), field("c", union(text, number))))
	unread := sdk(resource("Kite", field("a", unknown), field("b", ref("Dangling")), field("c", union(text, unknown))))
	expect(t, api.Compare(known, unread))
	expect(t, api.Compare(unread, known))
}

func TestAnAPIOnOneSideIsAGap(t *testing.T) {
	kites := sdk(resource("Kite"))
	expect(t, api.Compare(nil, nil))
	expect(t, api.Compare(kites, nil), "gap new: no API was recognised in the new release, so the old one's was not compared")
	expect(t, api.Compare(nil, kites), "gap old: no API was recognised in the old release, so the new one's was not compared")
	expect(t, api.Compare(kites, &model.API{Format: model.OpenAPI}), "gap : the old API is pulumi and the new one openapi, which cannot be compared")
}
