package history_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"deltadoc/internal/diff/history"
	"deltadoc/internal/model"
)

// symbol makes a type if id starts with "T", and else a resource. An ID may end in "@" and an API version.
// A field is a string, or refers to the type of its name.
func symbol(id string, fields ...string) *model.Symbol {
	family, version, _ := strings.Cut(id, "@")
	s := &model.Symbol{
		Key: model.Key{Kind: model.KindResource, ID: id}, Family: family, APIVersion: version,
		Shape: &model.Type{Kind: model.Object}, Pos: model.Pos{File: id + ".py"},
	}
	if strings.HasPrefix(id, "T") {
		s.Kind = model.KindType
	}
	for _, name := range fields {
		f := model.Field{Name: name, Type: &model.Type{Kind: model.String}, Direction: model.Both}
		if strings.HasPrefix(name, "T") {
			f.Type = &model.Type{Kind: model.Ref, Name: name + "@" + version}
		}
		s.Shape.Fields = append(s.Shape.Fields, f)
	}
	return s
}

func release(symbols ...*model.Symbol) *model.API {
	a := &model.API{Format: model.Pulumi, Language: "python", Knows: model.KnowsAll, Symbols: symbols}
	a.Sort()
	return a
}

func withGap(a *model.API, path string) *model.API {
	a.Gaps = []model.Gap{{Path: path}}
	return a
}

func build(b *history.Builder, releases ...*model.API) *history.Builder {
	for _, a := range releases {
		b.Add(model.ReleaseInfo{Name: "toy"}, a)
	}
	return b
}

// spell prints each member with its runs, of which a question mark follows those that were not read.
func spell(h *model.History) []string {
	var lines []string
	for _, family := range h.Families {
		for _, m := range family.Members {
			line := m.ID
			for _, run := range m.Runs {
				line += fmt.Sprintf(" %d-%d%s", run.First, run.Last, map[bool]string{true: "?"}[run.Unread])
			}
			if m.StepFrom != "" {
				line += " from " + m.StepFrom
			}
			for _, c := range m.Step {
				line += fmt.Sprintf(", %s %s.%s", c.Rule, c.Symbol, c.Field)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func expect(t *testing.T, h *model.History, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, spell(h)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEachStateIsKeptOnce(t *testing.T) {
	moved, reworded := symbol("Kite", "span"), symbol("Kite", "span")
	moved.Pos.Line, reworded.Description = 9, "A kite."
	h := build(new(history.Builder),
		release(symbol("Kite", "span"), symbol("Reel")),
		release(moved),
		release(reworded, symbol("Reel"), symbol("Wind")),
		release(symbol("Kite", "tone"), symbol("Wind")),
	).History()
	expect(t, h, "Kite 0-1 2-2 3-3", "Reel 0-0 2-2", "Wind 2-3")
	kite, reel := h.Families[0].Members[0], h.Families[1].Members[0]
	if kite.At(0).Shape != kite.At(2).Shape || kite.At(2).Description != "A kite." || reel.At(0) != reel.At(2) {
		t.Error("equal states are not shared")
	}
}

func TestWhatWasNotReadIsNeitherRemovedNorAdded(t *testing.T) {
	h := build(new(history.Builder),
		withGap(release(symbol("Kite"), symbol("Reel")), "Wind.py"),
		withGap(release(symbol("Bow"), symbol("Wind")), "Kite.py"),
		nil,
		release(symbol("Kite"), symbol("Wind")),
	).History()
	expect(t, h, "Bow 1-1 2-2?", "Kite 0-0 1-2? 3-3", "Reel 0-0", "Wind 0-0? 1-1 2-2? 3-3")
	if !cmp.Equal(h.Unread, []int{2}) {
		t.Errorf("Unread = %v", h.Unread)
	}
}

func versioned() []*model.API {
	return []*model.API{
		release(symbol("Kite@v20290101", "gone")),
		release(symbol("Kite"), symbol("Kite@v20300101", "Tail"), symbol("Tail@v20300101")),
		withGap(release(symbol("Kite"),
			symbol("Kite@v20300101", "Tail"), symbol("Reel@v20300101", "Tail"), symbol("Tail@v20300101", "length"),
			symbol("Kite@v20300101preview", "Tail", "span"), symbol("Reel@v20300101preview", "Tail"), symbol("Tail@v20300101preview"),
		), "other.py"),
	}
}

func TestStepsIncludeNestedTypes(t *testing.T) {
	h := build(new(history.Builder), versioned()...).History()
	expect(t, h,
		"Kite 1-2",
		"Kite@v20290101 0-0",
		"Kite@v20300101preview 2-2 from v20290101, field-removed Kite@v20300101preview.gone, "+
			"field-added Kite@v20300101preview.Tail, field-added Kite@v20300101preview.span",
		"Kite@v20300101 1-2 from v20300101preview, field-removed Kite@v20300101.span, field-added Tail@v20300101.length",
		"Reel@v20300101preview 2-2",
		"Reel@v20300101 2-2 from v20300101preview, field-added Tail@v20300101.length",
		"Tail@v20300101preview 2-2",
		"Tail@v20300101 1-1 2-2")
	if h.Families[0].Members[3].Step[1] != h.Families[1].Members[1].Step[0] {
		t.Error("members do not share a change")
	}
}

func marshal(t *testing.T, b *history.Builder) []byte {
	t.Helper()
	data, err := b.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t *testing.T, b *history.Builder) *history.Builder {
	t.Helper()
	restored := new(history.Builder)
	if err := restored.UnmarshalBinary(marshal(t, b)); err != nil {
		t.Fatal(err)
	}
	return restored
}

// exactly compares positions too, which the model's own Equal methods leave out.
func exactly(a, b *model.History) bool { return reflect.DeepEqual(a, b) }

func TestAResumedBuilderGivesTheSameHistory(t *testing.T) {
	releases := append(versioned(), nil, release(symbol("Kite"), symbol("other")), release(symbol("Kite", "span")))
	whole := build(new(history.Builder), releases...)
	for split := range len(releases) + 1 {
		first := build(new(history.Builder), releases[:split]...)
		resumed := build(restore(t, first), releases[split:]...)
		if !exactly(whole.History(), resumed.History()) || !bytes.Equal(marshal(t, whole), marshal(t, resumed)) {
			t.Errorf("resuming after %d releases differs:\n%s", split, cmp.Diff(spell(whole.History()), spell(resumed.History())))
		}
	}
}

// fill gives every member of a value a distinct value that is not zero.
func fill(v reflect.Value, depth int, next *int) {
	*next++
	switch v.Kind() {
	case reflect.Pointer:
		if depth > 0 || v.Type() != reflect.TypeFor[*model.Type]() {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), depth-1, next)
		} else {
			v.Set(reflect.ValueOf(&model.Type{Kind: model.String}))
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depth, next)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), depth, next)
		}
	case reflect.String:
		v.SetString(fmt.Sprint("\xff", *next))
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(*next%200 + 1).Convert(v.Type()))
	}
}

func TestEveryMemberOfTheModelIsStored(t *testing.T) {
	var given struct {
		Info   model.ReleaseInfo
		Symbol *model.Symbol
	}
	fill(reflect.ValueOf(&given).Elem(), 3, new(int))
	var b history.Builder
	b.Add(given.Info, release(given.Symbol))
	if got := restore(t, &b).History(); !exactly(b.History(), got) {
		t.Errorf("a member was lost:\n%s", cmp.Diff(b.History(), got, cmpopts.EquateEmpty()))
	}
}

func TestDamageIsAnErrorThatChangesNothing(t *testing.T) {
	b := build(new(history.Builder), versioned()...)
	data, before := marshal(t, b), b.History()
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 1
		if b.UnmarshalBinary(data[:i]) == nil || b.UnmarshalBinary(flipped) == nil {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
	if !exactly(before, b.History()) {
		t.Error("the builder changed")
	}
}
