package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/corpus"
	"deltadoc/internal/diff/api"
	"deltadoc/internal/diff/history"
	"deltadoc/internal/ingest"
	"deltadoc/internal/ingest/source/sourcetest"
	"deltadoc/internal/model"
)

// readReleases reads the API at each path.
func readReleases(t testing.TB, paths ...string) []*model.API {
	t.Helper()
	open := sourcetest.NewOpener(t)
	reader := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()})
	var apis []*model.API
	for _, path := range paths {
		opened := open(path)
		a, err := reader.Read(opened.Release, opened.Around, opened.AroundPath)
		if err != nil || a == nil {
			t.Fatalf("%s: %v, %v", path, a, err)
		}
		apis = append(apis, a)
	}
	return apis
}

func compareReleases(t *testing.T, old, new string) api.Result {
	t.Helper()
	apis := readReleases(t, old, new)
	result := api.Compare(apis[0], apis[1])
	if len(result.Gaps) > 0 {
		t.Errorf("gaps: %v", result.Gaps)
	}
	return result
}

func compareNPM(t *testing.T, name, old, new string) api.Result {
	t.Helper()
	return compareReleases(t, corpus.NPM(t, name, old), corpus.NPM(t, name, new))
}

func randomSchema(t *testing.T, version string) string {
	t.Helper()
	return corpus.Path(t, "pulumi-schema/random/"+version+".json")
}

// expectCounts checks the number of changes for each "rule", or "rule kind".
func expectCounts(t *testing.T, result api.Result, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, c := range result.Changes {
		got[c.Rule]++
		got[fmt.Sprint(c.Rule, " ", c.Kind)]++
	}
	for key, count := range want {
		if got[key] != count {
			t.Errorf("%s: %d changes, want %d", key, got[key], count)
		}
	}
}

func expectOnlyWording(t *testing.T, result api.Result) {
	t.Helper()
	result.Changes = slices.DeleteFunc(result.Changes, func(c model.Change) bool { return c.Severity == model.Docs })
	expect(t, result)
}

func TestAGeneratorThatMovedChangesOnlyWording(t *testing.T) {
	for _, versions := range [][2]string{{"4.16.0", "4.16.3"}, {"4.18.0", "4.18.1"}, {"4.19.2", "4.20.0"}} {
		expectOnlyWording(t, compareReleases(t, randomSchema(t, versions[0]), randomSchema(t, versions[1])))
	}
	expectOnlyWording(t, compareNPM(t, "@pulumi/random", "4.19.2", "4.20.0"))
}

func TestASchemaAndItsSDKDoNotDiffer(t *testing.T) {
	for name, versions := range map[string][]string{"random": {"2.3.1", "4.8.2", "4.21.1"}, "azuread": {"5.47.2", "6.9.1"}} {
		for _, version := range versions {
			schema := corpus.Path(t, "pulumi-schema/"+name+"/"+version+".json")
			expect(t, compareReleases(t, schema, corpus.NPM(t, "@pulumi/"+name, version)))
		}
	}
}

func TestAzureStatesBehaviourInItsDescriptions(t *testing.T) {
	expectCounts(t, compareNPM(t, "@pulumi/azure", "6.30.0", "6.31.0"), map[string]int{
		"resource-added": 6, "resource-removed": 11, "replacement-added": 27, "upstream-version-changed resource": 16,
	})
}

func TestAzureNativeGainsAPIVersions(t *testing.T) {
	result := compareNPM(t, "@pulumi/azure-native", "2.83.0", "2.87.0")
	expectCounts(t, result, map[string]int{"resource-added": 202, "resource-removed": 4, "api-version-added": 21, "api-version-removed": 1})
	if len(result.Steps) != 22 {
		t.Errorf("%d steps for 22 API versions", len(result.Steps))
	}
}

func TestAzureNativeMovesDefaultVersions(t *testing.T) {
	result := compareNPM(t, "@pulumi/azure-native", "3.27.0", "3.28.0")
	expectCounts(t, result, map[string]int{
		"default-version-changed": 6, "default-removed": 1, "field-added": 3, "enum-added": 1, "description-changed": 0,
	})
	for _, c := range result.Changes {
		if c.Rule == "default-version-changed" && !strings.HasSuffix(c.Message, "("+c.Old+" is still available), per the description.") {
			t.Errorf("%s: %s", c.Symbol, c.Message)
		}
	}
}

func BenchmarkCompareAzureNative(b *testing.B) {
	apis := readReleases(b, corpus.NPM(b, "@pulumi/azure-native", "2.83.0"), corpus.NPM(b, "@pulumi/azure-native", "2.87.0"))
	for b.Loop() {
		api.Compare(apis[0], apis[1])
	}
}

func BenchmarkHistoryOfAzureNative(b *testing.B) {
	apis := readReleases(b, corpus.NPM(b, "@pulumi/azure-native", "2.83.0"), corpus.NPM(b, "@pulumi/azure-native", "2.87.0"))
	var builder history.Builder
	var data []byte
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"add", func() error {
			builder = history.Builder{}
			for _, a := range apis {
				builder.Add(model.ReleaseInfo{}, a)
			}
			return nil
		}},
		{"steps", func() error { builder.History(); return nil }},
		{"marshal", func() (err error) { data, err = builder.MarshalBinary(); return err }},
		{"unmarshal", func() error { return builder.UnmarshalBinary(data) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				if err := step.run(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(data)), "stored-bytes")
		})
	}
}
