package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"deltadoc/internal/build/config"
	"deltadoc/internal/corpus"
	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

func configured(t testing.TB, text string, sources ...any) *config.Config {
	t.Helper()
	return project(t, map[string]string{"deltadoc.yaml": fmt.Sprintf(text, sources...)})
}

// followJourney searches from a deep page for a resource, opens it, goes to the release that changed it and
// opens a file's diff.
func followJourney(t *testing.T, dir, start, resource string) {
	sitetest.EachHost(t, dir, func(t *testing.T, root string) {
		b := sitetest.NewBrowser(t)
		b.Open(root + start)
		b.Press("/" + resource)
		b.Leave(func() { b.Press(kb.Enter) })
		b.Follow("#results a")
		b.WaitFor("#view[data-ready]")
		wantTexts(t, b, "h1", resource)
		version := strings.TrimPrefix(b.Text(".heading .badge.docs"), "changed in ")
		b.Follow(".heading .badge.docs")
		if title := b.Text("h1"); !strings.Contains(title, version) {
			t.Errorf("the badge of %s leads to %q", version, title)
		}
		sitetest.Eval[bool](b, `document.getElementById("files").scrollIntoView(), true`)
		b.WaitFor(".diff .ins")
	})
}

func TestJourneyThroughTheExample(t *testing.T) {
	followJourney(t, inFolder(t, example(t)), route.Release("forecast", "1.1.0"), "Kite")
}

func TestJourneyThroughPulumiSchemas(t *testing.T) {
	dir := inFolder(t, configured(t, "title: Schemas\npackages: [{name: random, releases: ['%[1]s/random/*.json']}, {name: azuread, releases: ['%[1]s/azuread/*.json']}]",
		corpus.Path(t, "pulumi-schema")))
	sitetest.Crawl(t, dir)
	followJourney(t, dir, route.Release("azuread", "6.0.0"), "RandomPassword")
}

func TestAzureResourceAcrossItsAPIVersions(t *testing.T) {
	dir := inFolder(t, configured(t, oneRelease("%s"), corpus.Path(t, "azure-rest")))
	sitetest.Crawl(t, dir)
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, dir)+page("toy", model.KindResource, "Microsoft.ContainerService/managedClusters")+"?old=2019-06-01&new=2021-03-01")
	if n := sitetest.Eval[int](b, `document.querySelector("select[name=api]").length`); n != 24 {
		t.Errorf("%d API versions are on offer, want 24", n)
	}
	differences := strings.Join(strings.Fields(b.Text(".differences")), " ")
	for _, want := range []string{"properties.apiServerAuthorizedIPRanges Inputs removed", "properties.networkProfile.outboundType Inputs added"} {
		if !strings.Contains(differences, want) {
			t.Errorf("no %q in %s", want, differences)
		}
	}
	// The oldest steps are past what the page holds.
	b.Click("#api-versions details[data-piece] summary")
	b.WaitFor("#api-versions details[data-piece] .changes li")
}

func TestLargestPagesOpenWithin300KB(t *testing.T) {
	dir := inFolder(t, configured(t, oneRelease("%s"), corpus.NPM(t, "@pulumi/azure-native", "2.92.3")))
	root, b := sitetest.Serve(t, dir), sitetest.NewBrowser(t)
	// These have the most API versions, the widest union and the most tangled types.
	for _, id := range []string{"containerservice:ManagedCluster", "datafactory:LinkedService", "network:VirtualNetwork"} {
		path := page("toy", model.KindResource, "azure-native:"+id)
		if size := b.Transferred(func() { openFamily(b, root+path); b.WaitFor(".matrix") }); size > 300_000 {
			t.Errorf("%s takes %d bytes", id, size)
		}
	}
	choose(b, "old", "v20190601")
	b.WaitFor(".differences")
}

func BenchmarkTerraform(b *testing.B) {
	c := configured(b, oneRelease("%s"), corpus.Path(b, "terraform/120_basic.json"))
	for b.Loop() {
		inMemory(b, c)
	}
}
