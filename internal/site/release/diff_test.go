package release_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/diff"
	"deltadoc/internal/model"
	"deltadoc/internal/site/highlight"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
	"deltadoc/internal/text"
)

func TestAwkwardFilesAreShownAsTheyAre(t *testing.T) {
	r := compare(t, tree{
		"newline.txt": "kite", "endings.txt": "a\r\nb\r\n", "bom.txt": "a\n", "run.sh": "fly\n", "logo.png": "\x00old",
		"src/größe.py": "if a:\n", "a#b?.py": "if a:\n", "a.py": "moved\n", "kite-1.0.dist-info/METADATA": "Version: 1.0\n", "gone.py": "bye\n",
	}, tree{
		"newline.txt": "kite\n", "endings.txt": "a\nb\n", "bom.txt": "\uFEFFa\n", "run.sh": "fly\n", "logo.png": "\x00newer",
		"src/größe.py": "if b:\n", "a#b?.py": "if b:\n", "b.py": "moved\n", "kite-1.1.dist-info/METADATA": "Version: 1.1\n",
		"latest": "build/a", "empty": "", "trojan\u202e.py": "ok = 1 # \u202e\u200b\n", "bad\xff 100%+&.py": "x\n",
	}, map[string]model.Mode{"run.sh": model.Executable, "latest": model.Symlink})
	p := open(t, r)
	for path, words := range map[string][]string{
		"endings.txt": {"aCR"}, "bom.txt": {"BOMa"}, "empty": {"The file is empty."}, "gone.py": {"removed", "bye"},
		"run.sh":   {"Mode changed from 100644 (a regular file) to 100755 (executable).", "The content is unchanged."},
		"logo.png": {"Old binary content: 4 bytes, sha256 ", "New binary content: 6 bytes"},
		"latest":   {"A symbolic link", "build/a"}, "b.py": {"a.py → b.py", "renamed"},
		"kite-1.1.dist-info/METADATA": {"{kite-1.0.dist-info → kite-1.1.dist-info}/METADATA", "Version: 1.1"},
		"trojan<U+202E>.py":           {"trojan<U+202E>.py", "U+202EU+200B"}, `bad\xFF 100%+&.py`: {`bad\xFF 100%+&.py`},
	} {
		p.visit(route.Line(path, 0, false))
		p.shows(".pointed", words...)
	}
	p.visit(route.Line("newline.txt", 0, false))
	p.lists(".pointed code", "kiteNo newline at end of file", "kite")

	for _, path := range []string{"src/größe.py", "a#b?.py"} {
		p.visit(route.Line(path, 0, false))
		p.shows(".pointed h4", path)
		p.lists(".pointed .ins .k", "if")
		p.Open(sitetest.Eval[string](p.Browser, `document.querySelector(".pointed a.ln.new").href`))
		p.shows(".file:has(.row.pointed) h4", path)
	}
}

func TestLineEndingsAreListedCollapsedAndExplained(t *testing.T) {
	p := open(t, compareWith(t, diff.Compare, tree{"endings.txt": "a\r\nb\r\n", "bom.txt": "a\n"}, tree{"endings.txt": "a\nb\n", "bom.txt": "\uFEFFa\n"}, nil))
	p.Click(".file-group summary")
	p.lists(".file-name[aria-expanded=false]", "bom.txt", "endings.txt")
	for path, why := range map[string]string{"endings.txt": "CRLF", "bom.txt": "byte order mark"} {
		p.visit("?file=" + path)
		p.shows(".pointed .file-facts", why)
	}
}

func TestLongLinesAreShortenedAroundWhatChanged(t *testing.T) {
	var aliases []string
	for i := range 120 {
		aliases = append(aliases, fmt.Sprintf(`pulumi.Alias(type_="toy:sky/v2030%04d:Kite")`, i))
	}
	const added = `pulumi.Alias(type_="toy:sky/v20310401:Kite"), `
	head, tail := "aliases = ["+strings.Join(aliases[:60], ", ")+", ", strings.Join(aliases[60:], ", ")+"]\n"
	minified := strings.Repeat("if(a)c;", 70_000)
	p := open(t, compare(t,
		tree{"kite.py": head + tail, "app.min.js": strings.Repeat("x=y;", 125_000)},
		tree{"kite.py": head + added + tail, "app.min.js": minified}, nil))

	p.visit("?file=kite.py")
	if marked := strings.Join(p.Texts(".pointed mark"), ""); marked != added {
		t.Errorf("marked %q, want %q", marked, added)
	}
	if lines := p.Texts(".pointed code"); len(lines[0])+len(lines[1]) > 700 {
		t.Errorf("the lines were not shortened: %q", lines)
	}
	p.Click(".pointed .ins .elided")
	p.lists(".pointed code.ins", strings.TrimSpace(head+added+tail))

	p.visit("?file=app.min.js")
	p.shows(".pointed code.ins", "… 487,000 characters …")
	p.press(".pointed code.ins", "…")
	p.Wait(fmt.Sprintf(`document.querySelector(".pointed code.ins").textContent.length > %d`, len(minified)))
}

func TestContextExpandsAndAnyLineHasALink(t *testing.T) {
	r := compare(t, tree{"kite.py": numbered(30_000, nil)}, tree{"kite.py": numbered(30_000, map[int]string{100: "line_100 = 0\nreel = 1", 130: "fly()"})}, nil)
	sitetest.EachHost(t, publish(t, r), func(t *testing.T, root string) {
		p := openAt(t, root)
		p.lists(".hunk-head", "@@ -97,7 +97,8 @@", "@@ -127,7 +128,7 @@")
		p.press(".diff", "↕ 23 lines")
		p.WaitFor(`[data-old="115"] + [data-new="116"]`)
		p.press(".diff", "↑ 20")
		p.shows(".row", "line_77 = 77")

		p.Click("#file-split")
		p.lists(`.split .row:has([data-old="100"]) code`, "line_100 = 100", "line_100 = 0")
		p.lists(`.split .row:has([data-new="101"]) code`, "reel = 1")
		p.visit("?file=kite.py&line=25001")
		p.lists(".split .pointed code", "line_25000 = 25000", "line_25000 = 25000")
		p.Press("s")
		p.visit("?file=kite.py&old=130")
		p.lists(".pointed code", "line_130 = 130")
	})
}

func TestNoFileIsTooLargeToShow(t *testing.T) {
	p := open(t, compare(t, tree{}, tree{"kite.py": numbered(200_000, nil)}, nil))
	p.shows(".unread", "199,700 more lines to read")
	p.press(".unread", "Show the next 1,000")
	p.shows(".unread", "198,700 more lines to read")
	p.visit("?file=kite.py&line=200000")
	p.shows(".pointed", "line_200000 = 200000")
}

func TestMechanicalHunksCollapseInAnOpenFile(t *testing.T) {
	r := compare(t, tree{"kite.py": numbered(60, nil)}, tree{"kite.py": numbered(60, map[int]string{5: "# one", 20: "# two", 50: "fly()"})}, nil)
	r.Files[0].Edits[0].Fold, r.Files[0].Edits[1].Fold = model.FoldComments, model.FoldAliases
	p := open(t, r)
	p.lists("code.ins", "fly()")
	p.press(".diff", "Show 2 mechanical hunks: comments, aliases")
	p.lists("code.ins", "# one", "# two", "fly()")
}

func TestAddedFileIsShownAgainstItsBasis(t *testing.T) {
	basis, copied := numbered(40, nil), numbered(40, map[int]string{20: "fly()"})
	r := compare(t, tree{"v1/kite.py": basis}, tree{"v1/kite.py": basis, "v2/kite.py": copied}, nil)
	f := &r.Files[0]
	f.Basis, f.BasisFile, f.BasisEdits = "v1/kite.py", &model.File{Blob: model.NewBlob([]byte(basis))}, text.Diff([]byte(basis), []byte(copied))
	p := open(t, r)
	p.shows(".file", "+40", "shown against v1/kite.py: +1 −1")
	p.lists("code.ins, code.del", "line_20 = 20", "fly()")
	p.press(".basis", "Whole file")
	p.lists(".row code", strings.Split(strings.TrimSpace(copied), "\n")...)
}

func TestBrowserKnowsEveryColour(t *testing.T) {
	p := open(t, compare(t, tree{}, tree{"kite.js": `class Kite { x = {"key": "text", n: 1} } // note` + "\n"}, nil))
	p.WaitFor("code.ins")
	for class, want := range map[highlight.Class]string{
		highlight.Keyword: "class", highlight.Declared: "Kite", highlight.Key: `"key"`, highlight.String: `"text"`, highlight.Literal: "1", highlight.Comment: "// note",
	} {
		p.lists("code ."+class.Name(), want)
	}
}

func TestMissingPackIsReportedAndTriedAgain(t *testing.T) {
	r := compare(t, tree{"kite.py": "a\n"}, tree{"kite.py": "b\n"}, nil)
	r.Files[0].Folds = []model.Fold{model.FoldComments}
	dir := publish(t, r)
	p := openAt(t, sitetest.FileURL(t, dir))
	p.Click(".file-group summary")
	move := func(from, to string) {
		if err := os.Rename(filepath.Join(dir, from), filepath.Join(dir, to)); err != nil {
			t.Fatal(err)
		}
	}
	p.WaitFor(".file")
	move("packs", "away")
	p.Click(".file-name")
	p.shows("[role=alert]", "Could not load packs/")
	move("away", "packs")
	p.press(".file", "Try again")
	p.lists("code.ins", "b")
	if others := slices.DeleteFunc(p.Errors(), func(e string) bool { return strings.Contains(e, "ERR_FILE_NOT_FOUND") }); len(others) > 0 {
		t.Error(others)
	}
}
