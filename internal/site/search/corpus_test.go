package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"deltadoc/internal/corpus"
	"deltadoc/internal/diff/history"
	"deltadoc/internal/ingest"
	"deltadoc/internal/ingest/source/sourcetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/sitetest"
)

func readPackage(t testing.TB, name, path string) model.Package {
	t.Helper()
	opened := sourcetest.NewOpener(t)(path)
	api, err := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()}).Read(opened.Release, opened.Around, opened.AroundPath)
	must.OK(t, err)
	var builder history.Builder
	builder.Add(model.ReleaseInfo{Version: "1.0.0"}, api)
	return model.Package{Name: name, History: builder.History()}
}

func azureNative(t testing.TB, version string) model.Package {
	return readPackage(t, "azure-native", corpus.NPM(t, "@pulumi/azure-native", version))
}

func TestAzureNativeNamesRankFirstWithin100KB(t *testing.T) {
	pkg := azureNative(t, "2.92.3")
	var names []string
	for _, family := range pkg.History.Families {
		if family.Kind == model.KindResource {
			names = append(names, family.Name)
		}
	}
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	names = names[:200]
	root := sitetest.Serve(t, buildSite(t, []model.Package{pkg}, nil))
	b := sitetest.NewBrowser(t)

	var sizes []int
	for _, name := range names[:30] {
		var found []string
		size := b.Transferred(func() { found = search(b, root, name) })
		if size > 100_000 || len(found) == 0 {
			t.Errorf("a cold search for %s transfers %d bytes and finds %q", name, size, found)
		}
		sizes = append(sizes, size)
	}
	slices.Sort(sizes)
	t.Logf("a cold search transfers %d bytes at the median and %d at most", sizes[len(sizes)/2], sizes[len(sizes)-1])
	for i, got := range firstNames(b, names) {
		if got != names[i] {
			t.Errorf("%s finds %s first", names[i], got)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	measure := func(b *testing.B, pkg model.Package) {
		b.ReportAllocs()
		for b.Loop() {
			if err := writeSite(&output.Memory{}, []model.Package{pkg}, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("terraform", func(b *testing.B) { measure(b, readPackage(b, "aws", corpus.Path(b, "terraform/120_basic.json"))) })
	b.Run("azure-native-2", func(b *testing.B) { measure(b, azureNative(b, "2.92.3")) })
	b.Run("azure-native-3", func(b *testing.B) { measure(b, azureNative(b, "3.28.0")) })
}
