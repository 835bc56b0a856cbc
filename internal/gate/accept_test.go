package gate

import (
	"slices"
	"testing"

	"deltadoc/internal/build/config"
	"deltadoc/internal/model"
)

func TestAnEntryAcceptsOnlyWhatItNames(t *testing.T) {
	const rule = "gone"
	changes := []model.Change{
		{Rule: rule, Symbol: "toy:sky/v1:Kite", Family: "toy:sky:Kite"},
		{Rule: rule, Symbol: "toy:sky/v2:Kite", Family: "toy:sky:Kite"},
		{Rule: rule, Module: "sky", Old: "v1"},
		{Rule: rule, Module: "sea", Old: "v1"},
		{Rule: "other", Symbol: "toy:sky/v1:Kite"},
	}
	for symbol, want := range map[string][]int{
		"toy:sky/v1:Kite": {0}, "toy:sky:Kite": {0, 1}, "sky/v1": {2}, "v1": {2, 3}, "": {2, 3}, "toy:sky": nil,
	} {
		r := &model.Report{Changes: slices.Clone(changes)}
		(&Accepted{entries: []config.Acceptance{{Rule: rule, Symbol: symbol, Reason: "Meant."}}}).Mark(r)
		var got []int
		for i, c := range r.Changes {
			if c.Accepted != "" {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, want) || (len(r.Warnings) == 1) != (want == nil) {
			t.Errorf("%q accepts %v, want %v; warnings: %v", symbol, got, want, r.Warnings)
		}
	}
}
