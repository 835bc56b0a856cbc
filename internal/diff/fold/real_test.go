package fold_test

import (
	"testing"

	"deltadoc/internal/build"
	"deltadoc/internal/corpus"
	"deltadoc/internal/diff/flag"
	"deltadoc/internal/diff/fold"
	"deltadoc/internal/model"
)

func TestRealReleasesLeaveLittleToReadAndRaiseNoFlags(t *testing.T) {
	for _, c := range []struct {
		name, old, new string
		files, toRead  int
	}{
		{"@pulumi/azure", "6.30.0", "6.31.0", 357, 45},
		{"@pulumi/azure-native", "2.83.0", "2.87.0", 10476, 210},
	} {
		t.Run(c.name+"@"+c.new, func(t *testing.T) {
			report, toRead := compareReal(t, c.name, c.old, c.new).Report, 0
			for _, file := range report.Files {
				if file.Folds == nil && file.Status != model.Removed {
					toRead++
				}
			}
			if len(report.Files) != c.files || toRead == 0 || toRead > c.toRead {
				t.Errorf("%d of %d files are left to read, want at most %d of %d", toRead, len(report.Files), c.toRead, c.files)
			}
			if len(report.Flags) > 0 {
				t.Errorf("flags: %v", report.Flags)
			}
		})
	}
}

func BenchmarkFoldAndFlag(b *testing.B) {
	for _, c := range [][3]string{{"azure", "6.30.0", "6.31.0"}, {"azure-native", "2.83.0", "2.87.0"}} {
		b.Run(c[0], func(b *testing.B) {
			comparison := compareReal(b, "@pulumi/"+c[0], c[1], c[2])
			old, new, files := comparison.Old, comparison.New, comparison.Report.Files
			b.Run("fold", func(b *testing.B) {
				for b.Loop() {
					if err := fold.Apply(old, new, files); err != nil {
						b.Fatal(err)
					}
				}
			})
			b.Run("flag", func(b *testing.B) {
				for b.Loop() {
					if _, err := flag.Scan(old, new, files); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}

func compareReal(t testing.TB, name, old, new string) *build.Comparison {
	t.Helper()
	sources := []string{corpus.NPM(t, name, old), corpus.NPM(t, name, new)}
	comparison, err := build.Diff(t.Context(), build.Env{Progress: func(string) {}}, build.DiffOptions{Sources: sources, Limits: model.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(comparison.Close)
	return comparison
}
