package uses

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// lead is a place from which a program goes on in another file or folder.
type lead struct {
	place string
	line  int
	// what names the construct, and target is the absolute path that it leads to.
	what, target string
}

// gaps returns the leads out of all that was read. What such code uses is unknown, so no gate may pass.
func (u *Usage) gaps() (gaps []model.Gap) {
	for _, l := range u.leads {
		if !slices.ContainsFunc(u.roots, func(root string) bool { return covers(root, l.target) }) {
			reason := l.what + " leads to code that was not read; give that with --uses too"
			gaps = append(gaps, model.Gap{Path: l.place, Line: l.line, Reason: reason, Side: model.SideUses})
		}
	}
	return gaps
}

// covers reports whether reading root has read target, which as an import may lack its extension or "index".
func covers(root, target string) bool {
	stem := func(name string) string {
		if syntax.LanguageOf(name) != syntax.None {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		return strings.TrimSuffix(name, string(filepath.Separator)+"index")
	}
	inside, err := filepath.Rel(root, target)
	return err == nil && filepath.IsLocal(inside) || stem(root) == stem(target)
}

// noteLink notes a link to a program file, or to a folder that holds one. It opens no file there.
func (u *Usage) noteLink(link, place string) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return
	}
	isCode, entries := isProgramFile(link), 0
	_ = fs.WalkDir(os.DirFS(target), ".", func(name string, _ fs.DirEntry, _ error) error {
		isCode = isCode || syntax.LanguageOf(name) != syntax.None || pulumiFile.MatchString(path.Base(name))
		if entries++; isCode || entries > u.limits.Entries {
			return fs.SkipAll
		}
		return nil
	})
	if isCode {
		u.leads = append(u.leads, lead{place: place, what: "this link", target: target})
	}
}

// noteImports notes the code that a JavaScript file in dir imports by a relative path.
func (u *Usage) noteImports(f *codeFile, dir string) {
	for i := range f.tokens {
		name, ok := f.literal(i)
		if !ok || !strings.HasPrefix(name, ".") || strings.Contains(name, "node_modules/") || path.Ext(name) == ".json" {
			continue
		}
		keyword := i - 1
		if f.text(keyword) == "(" {
			keyword--
		}
		if slices.Contains([]string{"from", "import", "require"}, f.text(keyword)) && !f.isDot(keyword-1) {
			u.leads = append(u.leads, lead{f.name, f.line(i), "this import", filepath.Join(dir, name)})
		}
	}
}
