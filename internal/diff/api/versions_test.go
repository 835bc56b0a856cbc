package api_test

import (
	"testing"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

func versionedKites() *model.API {
	elsewhere := resource("Wind@v20290101")
	elsewhere.Module = "air"
	old := resource("Kite@v20300101", field("tail", ref("Tail@v20300101")), field("bow", ref("Bow")))
	old.Aliases = []string{"Kite@v20310401preview"}
	return sdk(elsewhere, named("Bow"), old, resource("Reel@v20300101"),
		named("Tail@v20300101", field("length", number)),
		resource("Kite@v20310401preview", field("tail", ref("Tail@v20310401preview")), field("bow", ref("Bow"))),
		named("Tail@v20310401preview", field("length", text)))
}

func TestCompareVersionsTakesEitherSpelling(t *testing.T) {
	a := versionedKites()
	for _, names := range [][2]string{{"v20300101", "v20310401preview"}, {"2030-01-01", "2031-04-01-preview"}} {
		result, err := api.CompareVersions(a, a, names[0], names[1])
		if err != nil {
			t.Fatal(err)
		}
		expect(t, result,
			"breaking resource-removed Reel@v20300101: The resource was removed.",
			`breaking type-changed both Tail@v20310401preview length: Field "length" changed from number to string. [Kite@v20310401preview]`)
	}
}

func TestCompareVersionsSaysWhatToChoose(t *testing.T) {
	a := versionedKites()
	for _, tt := range []struct {
		api            *model.API
		old, new, want string
	}{
		{a, "2030-01-01", "2040-01-01", `there is no API version "2040-01-01"; choose from v20310401preview, v20300101`},
		{a, "v1", "v2", `there is no API version "v1"; choose from v20310401preview, v20300101, v20290101`},
		{a, "2029-01-01", "2030-01-01", "no module has both API versions: 2029-01-01 is in air, and 2030-01-01 in sky"},
		{sdk(resource("Kite")), "v1", "v2", `there is no API version "v1", and no other to choose from`},
		{nil, "v1", "v2", "no API was recognised, so there are no API versions to compare"},
	} {
		if _, err := api.CompareVersions(tt.api, tt.api, tt.old, tt.new); err == nil || err.Error() != tt.want {
			t.Errorf("%s to %s: got %v, want %s", tt.old, tt.new, err, tt.want)
		}
	}
}
