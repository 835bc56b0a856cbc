package release_test

import (
	"fmt"
	"testing"

	"deltadoc/internal/build"
	"deltadoc/internal/corpus"
	"deltadoc/internal/model"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

// hugeReport is of a release that changes 10,476 files.
func hugeReport(t testing.TB) *model.Report {
	sources := []string{corpus.NPM(t, "@pulumi/azure-native", "2.83.0"), corpus.NPM(t, "@pulumi/azure-native", "2.87.0")}
	env := build.Env{Progress: func(string) {}, Warn: func(string) {}}
	c, err := build.Diff(t.Context(), env, build.DiffOptions{Sources: sources, Limits: model.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c.Report
}

func BenchmarkHugeRelease(b *testing.B) {
	r := hugeReport(b)
	for b.Loop() {
		if err := site.WriteDiff(new(output.Memory), r); err != nil {
			b.Fatal(err)
		}
	}
}

const countNodes = `(() => { let n = 0; for (const all = document.createTreeWalker(document); all.nextNode();) n++; return n })()`

func TestHugeReleaseOpensWithinBudget(t *testing.T) {
	const maxBytes, maxNodes = 300_000, 5000
	r := hugeReport(t)
	p := page{Browser: sitetest.NewBrowser(t), t: t, url: sitetest.Serve(t, publish(t, r)) + "index.html"}
	load := func() {
		p.Open(p.url)
		p.WaitFor(".file")
	}
	bytes := p.Transferred(load)
	nodes := sitetest.Eval[int](p.Browser, countNodes)
	t.Logf("the summary takes %d bytes and %d nodes", bytes, nodes)
	if bytes > maxBytes || nodes >= maxNodes {
		t.Error("the summary is over its budget")
	}

	paths := []string{"types/input.d.ts", "types/output.d.ts"}
	for i := 0; i < len(r.Files); i += 1000 {
		paths = append(paths, r.Files[i].Path)
	}
	for _, path := range paths {
		load()
		bytes := p.Transferred(func() {
			sitetest.Eval[bool](p.Browser, fmt.Sprintf(`history.pushState(null, "", %q), dispatchEvent(new Event("popstate"))`, route.Line(path, 0, false)))
			p.WaitFor(".pointed .diff > *")
		})
		t.Logf("%s takes %d bytes", path, bytes)
		if bytes > maxBytes {
			t.Errorf("%s is over its budget", path)
		}
	}
}
