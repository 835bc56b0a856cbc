package hunks

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/text"
)

func changed(path, old, new string) *model.FileChange {
	file := func(content string) *model.File { return &model.File{Path: path, Blob: model.NewBlob([]byte(content))} }
	return &model.FileChange{Path: path, Old: file(old), New: file(new), Edits: text.Diff([]byte(old), []byte(new))}
}

// reader reads one stored file back, as the browser does.
type reader struct {
	outline
	t     *testing.T
	sink  output.Memory
	packs []string
}

func store(t *testing.T, f *model.FileChange) *reader {
	t.Helper()
	r := &reader{t: t}
	stored, err := Write(&r.sink, []File{{FileChange: f}})
	if err != nil {
		t.Fatal(err)
	}
	r.packs = stored.Batches[0]
	if err := json.Unmarshal([]byte(r.item(stored.Places[0].Pack, stored.Places[0].Item)), &r.outline); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *reader) item(pack, item int) string {
	payload := bytes.Split(r.sink.File(r.packs[pack]), []byte(`"`))[1]
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(payload)))
	if err != nil {
		r.t.Fatal(err)
	}
	data, err := io.ReadAll(zip)
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.Split(string(data), "\x00")[item]
}

// rows returns all rows, and checks them against the counts in the outline.
func (r *reader) rows() []string {
	var all []string
	for _, b := range r.Blocks {
		for _, p := range b.Parts {
			item := "\n" + r.item(p[0], p[1])
			rows := strings.Split(item[1:len(item)-1], "\n")
			counts := part{p[0], p[1], len(rows), len(rows) - strings.Count(item, "\n+"), len(rows) - strings.Count(item, "\n-")}
			if counts != p {
				r.t.Errorf("a part is listed as %v, but is %v", p, counts)
			}
			all = append(all, rows...)
		}
	}
	return all
}

var (
	colours  = regexp.MustCompile("[\x10-\x1f]")
	readable = strings.NewReplacer("\x01", "|", "\x02", "·", "\x03", " ¶")
)

func TestRows(t *testing.T) {
	sourceMap := "//# sourceMappingURL=data:application/json;base64," + strings.Repeat("A", 2000)
	tests := []struct {
		name, path, old, new string
		want                 []string
	}{
		{"final newline added", "a.txt", "kite", "kite\n", []string{"-kite ¶No newline at end of file", "+kite"}},
		{"no final newline on either side", "a.txt", "kite", "reel", []string{"-kite ¶No newline at end of file", "+reel ¶No newline at end of file"}},
		{"line endings", "a.txt", "a\r\nb\r\n", "a\nb\n", []string{"-a|·CR·", "+a", "-b|·CR·", "+b"}},
		{"CRLF throughout", "a.txt", "a\r\nb\r\n", "a\r\nc\r\n", []string{" a", "-b", "+c"}},
		{"byte order mark", "a.txt", "a\n", "\uFEFFa\n", []string{"-a", "+·BOM·a"}},
		{"hidden text", "a.py", "", "x\u202e\u200b\x01\xff\tö\n", []string{"+x·U+202E··U+200B··U+0001··0xFF·\tö"}},
		{"changed word", "a.py", "fly(span, 10)\n", "fly(span, 12)\n", []string{"-fly(span, |10|)", "+fly(span, |12|)"}},
		{"inserted word", "a.py", "fly(span, tail)\n", "fly(span, reel, tail)\n", []string{"-fly(span, ||tail)", "+fly(span, |reel, |tail)"}},
		{"partners go side by side", "a.txt", "the kite is red\n", "x\nthe kite is tan\n", []string{"+x", "-the kite is |red", "+the kite is |tan"}},
		{"source map", "a.js", "", sourceMap + "\n", []string{"+" + sourceMap[:80] + " ¶1,970 more bytes of generated data left out"}},
		{"code after a source map", "a.js", "", sourceMap + "\u2028fly()\n", []string{"+" + sourceMap + "·U+2028·fly()"}},
		{"words after a source map", "a.js", "", sourceMap + " ${fly()}\n", []string{"+" + sourceMap + " ${fly()}"}},
		{"source map in a string", "a.js", "", "`\n" + sourceMap + "\n`\n", []string{"+`", "+" + sourceMap, "+`"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			rows := store(t, changed(test.path, test.old, test.new)).rows()
			for i, row := range rows {
				rows[i] = readable.Replace(colours.ReplaceAllString(row, ""))
			}
			if diff := cmp.Diff(test.want, rows); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestHunkKnowsWhatEnclosesIt(t *testing.T) {
	source := func(word string) string {
		return "class Kite:\n    def fly(self):\n        '''\n" + strings.Repeat("        up\n", 9) + "        if " + word + "\n        '''\n"
	}
	r := store(t, changed("src/größe.py", source("windy"), source("calm")))
	if got, want := r.Blocks[1].Head, "@@ -10,5 +10,5 @@ class Kite > def fly"; got != want {
		t.Errorf("got the head %q, want %q", got, want)
	}
	if want := "+\x12        if calm"; !slices.Contains(r.rows(), want) {
		t.Errorf("a docstring that began before the hunk is not coloured as a string: %q", r.rows())
	}
}

func TestHugeLineIsWholeButPlain(t *testing.T) {
	old, new := strings.Repeat("if(a)b;", 70_000), strings.Repeat("if(a)c;", 70_000)
	if rows := store(t, changed("app.min.js", old+"\n", new+"\n")).rows(); !slices.Equal(rows, []string{"-" + old, "+" + new}) {
		t.Errorf("got %.60q", rows)
	}
}

func TestOnlyAHunkThatIsAllMechanicalFolds(t *testing.T) {
	between := strings.Repeat("same\n", 10)
	f := changed("a.txt", "a\n"+between+"b\nsame\nc\n", "A\n"+between+"B\nsame\nC\n")
	f.Edits[0].Fold, f.Edits[1].Fold = model.FoldAliases, model.FoldComments
	blocks := store(t, f).Blocks
	if len(blocks) != 3 || !slices.Equal(blocks[0].Folds, []model.Fold{model.FoldAliases}) || blocks[2].Folds != nil {
		t.Errorf("got %+v", blocks)
	}
}

var (
	invisibles = regexp.MustCompile("\x02[^\x02]*\x02")
	otherCodes = regexp.MustCompile("[\x01\x10-\x1f]|\x03.*")
)

// original undoes the coding of a row.
func original(row string) string {
	line := invisibles.ReplaceAllStringFunc(otherCodes.ReplaceAllString(row[1:], ""), func(code string) string {
		name := code[1 : len(code)-1]
		n, _ := strconv.ParseUint(name[2:], 16, 32)
		switch name[:2] {
		case "CR":
			return "\r"
		case "0x":
			return string([]byte{byte(n)})
		}
		return string(rune(n))
	})
	if strings.Contains(row, "\x03") {
		return line
	}
	return line + "\n"
}

func TestRowsHoldBothFilesExactly(t *testing.T) {
	pieces := []string{"\n", "\n", "\n", "kite ", "if ", "'", `"""`, "#", "/*", "*/", "`", "12", "\r", "\x00", "\x01", "\x03", "\x11", "\xff", "ö", "\u202e", "\t"}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		old, new := []byte("x\n"), []byte("y\n")
		size := 200
		if round < 2 {
			size = 40_000
		}
		for range random.IntN(size) + size/2 {
			piece := pieces[random.IntN(len(pieces))]
			which := random.IntN(40)
			if which != 0 {
				old = append(old, piece...)
			}
			if which != 1 {
				new = append(new, piece...)
			}
		}
		path := []string{"a.py", "a.js", "a.yaml"}[round%3]
		var gotOld, gotNew strings.Builder
		for _, row := range store(t, changed(path, string(old), string(new))).rows() {
			if row[0] != '+' {
				gotOld.WriteString(original(row))
			}
			if row[0] != '-' {
				gotNew.WriteString(original(row))
			}
		}
		if gotOld.String() != string(old) || gotNew.String() != string(new) {
			t.Fatalf("%s: rows of %.300q → %.300q give %.300q → %.300q", path, old, new, &gotOld, &gotNew)
		}
	}
}

func TestReleasesOfAHugeFileShareTheirContext(t *testing.T) {
	var lines []string
	for i := range 100_000 {
		lines = append(lines, fmt.Sprintf("line %d of a huge file\n", i))
	}
	old := strings.Join(lines, "")
	inserted := func(at int) *reader {
		return store(t, changed("huge.txt", old, strings.Join(slices.Insert(slices.Clone(lines), at, "new\n"), "")))
	}
	early, late := inserted(10), inserted(50_000)
	own := slices.DeleteFunc(slices.Clone(late.packs), func(path string) bool { return slices.Contains(early.packs, path) })
	if rows := len(late.rows()); len(own) > len(late.packs)/3 || rows != len(lines)+1 {
		t.Errorf("%d of %d packs are not shared, and there are %d rows", len(own), len(late.packs), rows)
	}
}

func TestPacksDoNotDependOnTheProcessors(t *testing.T) {
	var files []File
	for i := range 6 {
		filler := strings.Repeat(fmt.Sprintf("line = %d # %s\n", i, strings.Repeat("x", 500)), batchBytes/1500)
		files = append(files, File{FileChange: changed("a.py", filler+"old\n", filler+"new\n")})
	}
	write := func(processors int) Stored {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		stored, err := Write(new(output.Memory), files)
		if err != nil || len(stored.Batches) < 2 {
			t.Fatalf("got %d batches and the error %v", len(stored.Batches), err)
		}
		return stored
	}
	if diff := cmp.Diff(write(1), write(4)); diff != "" {
		t.Error(diff)
	}
}

func TestUnreadableFileIsAnError(t *testing.T) {
	damaged := errors.New("a.py: damaged")
	f := changed("a.py", "a\n", "b\n")
	f.New.Blob = model.LazyBlob(2, func([]byte) error { return damaged })
	if _, err := Write(new(output.Memory), []File{{FileChange: f}}); !errors.Is(err, damaged) {
		t.Errorf("got %v", err)
	}
}
