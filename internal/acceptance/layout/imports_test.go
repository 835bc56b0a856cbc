// Package layout tests the shape of the source tree.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

var leaves = []string{"model", "parallel", "summary", "syntax", "text", "version"}

// mayImport lists what each top-level package may import besides itself and the leaves.
var mayImport = map[string][]string{
	"ingest": {"must"},
	"diff":   {},
	"report": {},
	"site":   {"report", "corpus"},
}

func TestDataFlowsOneWay(t *testing.T) {
	tree := os.DirFS("../..")
	checked := map[string]bool{}
	err := fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, err error) error {
		stage, _, _ := strings.Cut(path, "/")
		extra, bound := mayImport[stage]
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || !(bound || slices.Contains(leaves, stage)) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		checked[stage] = true
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			inner, internal := strings.CutPrefix(imported, "deltadoc/internal/")
			target, _, _ := strings.Cut(inner, "/")
			if internal && target != stage && !slices.Contains(leaves, target) && !slices.Contains(extra, target) {
				t.Errorf("%s imports %s", path, imported)
			}
			if stage == "diff" && slices.Contains([]string{"os", "os/exec", "net/http"}, imported) {
				t.Errorf("%s imports %s, but diff does no I/O", path, imported)
			}
		}
		return nil
	})
	if err != nil || len(checked) != len(leaves)+len(mayImport) {
		t.Fatalf("checked only %v: %v", checked, err)
	}
}
