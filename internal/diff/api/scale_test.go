package api_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

// web returns an API of types that refer to each other as targets says, each with a field of type leaf.
// Resource R<i> uses type <prefix><i>.
func web(prefix string, resources int, targets [][]int, leaf *model.Type) *model.API {
	var symbols []*model.Symbol
	for i := range resources {
		symbols = append(symbols, resource(fmt.Sprint("R", i), field("root", ref(fmt.Sprint(prefix, i)))))
	}
	for i, to := range targets {
		fields := []model.Field{field("leaf", leaf)}
		for j, target := range to {
			fields = append(fields, field(fmt.Sprint("f", j), ref(fmt.Sprint(prefix, target))))
		}
		symbols = append(symbols, named(fmt.Sprint(prefix, i), fields...))
	}
	return sdk(symbols...)
}

// ring links each of n types to the next few.
func ring(n, links int) [][]int {
	targets := make([][]int, n)
	for i := range targets {
		for j := range links {
			targets[i] = append(targets[i], (i+j+1)%n)
		}
	}
	return targets
}

func TestDenseAndLongCyclesGiveOneChangePerType(t *testing.T) {
	for name, targets := range map[string][][]int{"dense": ring(300, 299), "long": ring(30_000, 2)} {
		for prefix, perType := range map[string]int{"T": 1, "Renamed": 2} {
			changes := api.Compare(web("T", 3, targets, number), web(prefix, 3, targets, text)).Changes
			if len(changes) != perType*len(targets) {
				t.Errorf("%s, %s: %d changes for %d types", name, prefix, len(changes), len(targets))
			}
			if slices.ContainsFunc(changes, func(c model.Change) bool { return len(c.Reaches) != 3 }) {
				t.Errorf("%s, %s: a change does not reach every resource", name, prefix)
			}
		}
	}
}

func TestRenamedAndRewiredCyclesEndInChangesOfType(t *testing.T) {
	const types, links = 1000, 8
	random := rand.New(rand.NewPCG(1, 2))
	rewired := ring(types, links)
	for _, to := range rewired {
		for j := range to {
			to[j] = random.IntN(types)
		}
	}
	changes := api.Compare(web("T", 1, ring(types, links), text), web("Renamed", 1, rewired, text)).Changes
	if len(changes) > 100*types {
		t.Errorf("%d changes for %d types", len(changes), types)
	}
	if !slices.ContainsFunc(changes, func(c model.Change) bool { return c.Rule == "type-changed" && c.Severity == model.Breaking }) {
		t.Error("the references that were not followed are not reported")
	}
}

func TestEachOfManyGapsHidesItsOwnField(t *testing.T) {
	fields := []model.Field{field("gone", text)}
	part := sdk(resource("Kite"))
	for i := range 20_000 {
		fields = append(fields, field(fmt.Sprint("gone", i), text))
		part.Gaps = append(part.Gaps, model.Gap{Symbol: "Kite", Field: fmt.Sprint("gone", i)})
	}
	if changes := api.Compare(sdk(resource("Kite", fields...)), part).Changes; len(changes) != 1 || changes[0].Field != "gone" {
		t.Errorf("%d changes, want one to the field without a gap", len(changes))
	}
}

func TestEachOfManyAPIVersionsFollowsItsNeighbour(t *testing.T) {
	const versions = 5000
	var symbols []*model.Symbol
	for i := range versions {
		symbols = append(symbols, resource(fmt.Sprint("Kite@v", i+1)))
	}
	steps := api.Compare(sdk(symbols[0]), sdk(symbols...)).Steps
	if len(steps) != versions-1 {
		t.Fatalf("%d steps for %d versions", len(steps), versions)
	}
	for i, step := range steps {
		if step.Old != fmt.Sprint("v", i+1) || step.New != fmt.Sprint("v", i+2) {
			t.Fatalf("step %d is from %s to %s", i, step.Old, step.New)
		}
	}
}

func TestReachAgreesWithAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		const resources = 4
		targets := make([][]int, 12)
		for i := range targets {
			for range random.IntN(3) {
				targets[i] = append(targets[i], random.IntN(len(targets)))
			}
		}
		want := map[string][]string{}
		for r := range resources {
			for queue := []int{r}; len(queue) > 0; queue = queue[1:] {
				if id, user := fmt.Sprint("T", queue[0]), fmt.Sprint("R", r); !slices.Contains(want[id], user) {
					want[id] = append(want[id], user)
					queue = append(queue, targets[queue[0]]...)
				}
			}
		}
		changes := api.Compare(web("T", resources, targets, number), web("T", resources, targets, text)).Changes
		if len(changes) != len(targets) {
			t.Fatalf("%v: %d changes", targets, len(changes))
		}
		for _, c := range changes {
			if !slices.Equal(c.Reaches, want[c.Symbol]) {
				t.Fatalf("%v: %s reaches %v, want %v", targets, c.Symbol, c.Reaches, want[c.Symbol])
			}
		}
	}
}

func TestNamesThatOnlyNameEachOtherEnd(t *testing.T) {
	loop := func(shape *model.Type) *model.API {
		a := named("A")
		a.Shape = shape
		return sdk(a, resource("Kite", field("a", ref("A")), field("b", ref("A"))))
	}
	list := &model.Type{Kind: model.List, Elem: ref("A")}
	union := &model.Type{Kind: model.Union, Variants: []*model.Type{ref("A"), list, text}}
	expect(t, api.Compare(loop(ref("A")), loop(text)))
	expect(t, api.Compare(loop(list), loop(union)), "breaking variant-added both A: The type can now also be string. [Kite]")
}

func BenchmarkCompareCycles(b *testing.B) {
	targets := ring(100_000, 9)
	old, new := web("T", 100, targets, number), web("T", 100, targets, number)
	new.Symbols[len(new.Symbols)-1].Description = "Changed."
	for b.Loop() {
		api.Compare(old, new)
	}
}
