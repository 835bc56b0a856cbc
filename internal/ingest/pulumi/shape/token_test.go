package shape

import (
	"testing"

	"deltadoc/internal/model"
)

func TestNewSymbol(t *testing.T) {
	for id, want := range map[string][4]string{
		"toy:index/kite:Kite":                {"toy:index/kite:Kite", "index", "Kite", ""},
		"toy:sky/high:Kite":                  {"toy:sky/high:Kite", "sky/high", "Kite", ""},
		"toy:sky/v20310401preview:Kite":      {"toy:sky:Kite", "sky", "Kite", "v20310401preview"},
		"toy:sky/v1beta2/kiteID:KiteID":      {"toy:sky/kiteID:KiteID", "sky", "KiteID", "v1beta2"},
		"toy:sky.example/v2/high:Kite":       {"toy:sky.example/high:Kite", "sky.example/high", "Kite", "v2"},
		"toy:v1:Kite":                        {"toy:index:Kite", "index", "Kite", "v1"},
		"toy:sky/v2models:Kite":              {"toy:sky/v2models:Kite", "sky/v2models", "Kite", ""},
		"pulumi:providers:toy":               {"pulumi:providers:toy", "index", "Provider", ""},
		"toy:sky/v20310401privatepreview:Go": {"toy:sky:Go", "sky", "Go", "v20310401privatepreview"},
	} {
		token, ok := ParseToken(id, false)
		s := NewSymbol(model.KindResource, id, token)
		if got := [4]string{s.Family, s.Module, s.Name, s.APIVersion}; !ok || got != want {
			t.Errorf("%s: %q, want %q", id, got, want)
		}
	}
}

func TestUnionIgnoresOrderAndRepeats(t *testing.T) {
	one := Union(Ref("toy:sky:Tone"), List(Number), String, List(String))
	other := Union(Union(List(String), String), Ref("toy:sky:Tone"), String, List(Number))
	if !one.Equal(other) || one.String() != "string or list of string or list of number or Tone" {
		t.Errorf("%v and %v", one, other)
	}
}
