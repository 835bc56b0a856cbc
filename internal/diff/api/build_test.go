package api_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

// These helpers build what no small document gives: gaps, an SDK's blind spots, and APIs of any size.

var (
	text   = &model.Type{Kind: model.String}
	number = &model.Type{Kind: model.Number}
)

func ref(id string) *model.Type { return &model.Type{Kind: model.Ref, Name: id} }

func field(name string, t *model.Type, traits ...model.Trait) model.Field {
	return model.Field{Name: name, Type: t, Direction: model.Both, Traits: traits}
}

// symbol makes an object that is declared in a file named after it. An ID may end in "@" and an API version.
func symbol(kind model.Kind, id string, fields ...model.Field) *model.Symbol {
	model.SortFields(fields)
	family, version, _ := strings.Cut(id, "@")
	return &model.Symbol{
		Key: model.Key{Kind: kind, ID: id}, Family: family, Name: family, APIVersion: version, Module: "sky",
		Shape: &model.Type{Kind: model.Object, Fields: fields}, Pos: model.Pos{File: "sky/" + id + ".d.ts", Line: 1},
	}
}

func resource(id string, fields ...model.Field) *model.Symbol {
	return symbol(model.KindResource, id, fields...)
}

func named(id string, fields ...model.Field) *model.Symbol {
	return symbol(model.KindType, id, fields...)
}

func sdk(symbols ...*model.Symbol) *model.API {
	a := &model.API{Format: model.Pulumi, Language: "nodejs", Knows: model.KnowsAll, Symbols: symbols}
	a.Sort()
	return a
}

func expect(t *testing.T, result api.Result, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(spell(result)) {
		got = append(got, strings.TrimSpace(line))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
