package sitetest

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"deltadoc/internal/corpus"
)

const axeVersion = "4.14.1"

const axeRun = `axe.run({preload: false, resultTypes: ["violations"]}).then(result => result.violations
	.filter(v => v.impact === "serious" || v.impact === "critical")
	.map(v => v.id + " at " + v.nodes.slice(0, 3).map(node => node.target).join(", ") + ": " + v.nodes[0].failureSummary))`

// Audit checks the page as it stands, light and dark, at desktop and phone width. It fails the test if axe-core finds a
// serious or critical violation, or if the page is wider than the window. Where DELTADOC_SCREENSHOTS names a folder, it
// also saves each view there as NAME-WIDTH-SCHEME.png.
func (b *Browser) Audit(name string) {
	b.t.Helper()
	axe, err := readAxe(corpus.NPM(b.t, "axe-core", axeVersion))
	b.check("reading axe-core", err)
	Eval[bool](b, string(axe)+"\n;true")
	for _, width := range []int64{Phone, Desktop} {
		b.Resize(width)
		for _, scheme := range []string{"dark", "light"} {
			b.SetDark(scheme == "dark")
			view := fmt.Sprintf("%s-%d-%s", name, width, scheme)
			if dir := os.Getenv("DELTADOC_SCREENSHOTS"); dir != "" {
				b.Screenshot(filepath.Join(dir, view+".png"))
			}
			for _, violation := range Eval[[]string](b, axeRun) {
				b.t.Errorf("%s: %s", view, violation)
			}
		}
		if extra := Eval[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
			b.t.Errorf("%s is %d pixels too wide for a window of %d", name, extra, width)
		}
	}
}

func readAxe(tarball string) ([]byte, error) {
	file, err := os.Open(tarball)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if err != nil {
			return nil, err
		}
		if header.Name == "package/axe.min.js" {
			return io.ReadAll(entries)
		}
	}
}
