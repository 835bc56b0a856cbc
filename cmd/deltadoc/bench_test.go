package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"deltadoc/internal/corpus"
)

// BenchmarkCommands runs whole commands on real inputs. Its CPU profile is default.pgo.
func BenchmarkCommands(b *testing.B) {
	pair := func(name, old, new string) []string {
		return []string{"diff", corpus.NPM(b, name, old), corpus.NPM(b, name, new), "--format", "html"}
	}
	config := filepath.Join(b.TempDir(), "deltadoc.yaml")
	source := corpus.Path(b, "terraform/120_basic.json")
	if err := os.WriteFile(config, []byte("packages: [{name: aws, releases: [{source: "+source+", version: 1}]}]"), 0o644); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name string
		args []string
	}{
		{"azure-native", pair("@pulumi/azure-native", "2.83.0", "2.87.0")},
		{"azure", pair("@pulumi/azure", "6.30.0", "6.31.0")},
		{"python", []string{"diff", corpus.Setting(b, "DELTADOC_OLD_WHEEL"), corpus.Setting(b, "DELTADOC_NEW_WHEEL"), "--format", "json"}},
		{"kubernetes", []string{"diff", corpus.Path(b, "kubernetes/33.1.0.json"), corpus.Path(b, "kubernetes/34.1.0.json"), "--format", "json"}},
		{"terraform", []string{"build", "--config", config}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				b.Setenv("DELTADOC_CACHE", b.TempDir())
				if status := run(b.Context(), append(c.args, "-o", filepath.Join(b.TempDir(), "out")), io.Discard, io.Discard); status != exitDone {
					b.Fatalf("exit %d", status)
				}
			}
		})
	}
}
