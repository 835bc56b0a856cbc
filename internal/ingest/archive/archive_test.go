package archive

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func read(r *Reader, name string, data []byte) (*Contents, error) {
	return r.File(context.Background(), io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), name, name)
}

func mustRead(t testing.TB, r *Reader, data []byte) *Contents {
	t.Helper()
	contents, err := read(r, "kite", data)
	must.OK(t, err)
	return contents
}

func newReader() *Reader { return NewReader(model.DefaultLimits()) }

func TestContainers(t *testing.T) {
	tgz := func(entries ...string) []byte { return at.Gzip(t, at.Tar(t, entries...)) }
	for _, c := range []struct {
		name             string
		data             []byte
		container        model.Container
		files, odd, gaps string
	}{
		{"a root is stripped whatever its name", tgz("kite/", "kite/index.d.ts=a", "kite/package.json={}"), model.NPMTarball, "index.d.ts=a, package.json={}", "", ""},
		{"npm merges different roots", tgz("package/package.json={}", "package/a.js=1", "other/a.js=2"), model.NPMTarball, "a.js=2, package.json={}", "duplicate a.js", ""},
		{"two roots stay", at.Tar(t, "a/x=1", "b/x=2"), model.Tarball, "a/x=1, b/x=2", "", ""},
		{"a leading dot is no root", at.Tar(t, "./", "./kite-1/PKG-INFO=", "./kite-1/a=1"), model.Sdist, "PKG-INFO=, a=1", "", ""},
		{"a wheel keeps its only folder", at.Zip(t, "kite-1.0.dist-info/RECORD=r"), model.Wheel, "kite-1.0.dist-info/RECORD=r", "", ""},
		{"a zip loses its root", at.Zip(t, "kite/", `kite\sky\a.py=1`, "__MACOSX/._kite=m"), model.Zip, "__MACOSX/._kite=m, sky/a.py=1", "", ""},
		{"modes and links in a tar", tgz("k/run.sh*=x", "k/latest -> build/a"), model.Tarball, "latest -> build/a, run.sh*=x", "", ""},
		{"modes and links in a zip", at.Zip(t, "run.sh*=x", "latest -> build/a"), model.Zip, "latest -> build/a, run.sh*=x", "", ""},
		{"names are kept as they are", tgz("src/größe.py=1", "a#b?.py=2"), model.Tarball, "a#b?.py=2, src/größe.py=1", "", ""},
		{"a hard link has its target's content", tgz("p/a.js=1", "p/b.js => p/a.js"), model.Tarball, "a.js=1, b.js=1", "hard-link b.js", ""},
		{"a hard link to nothing is a gap", tgz("p/a.js=1", "p/b.js => /etc/passwd"), model.Tarball, "a.js=1", "hard-link b.js", "b.js"},
		{"the last duplicate counts", at.Zip(t, "k-1.dist-info/RECORD=1", "k-1.dist-info/RECORD=2", "k-1.dist-info/./RECORD=3"), model.Wheel, "k-1.dist-info/RECORD=3", "duplicate k-1.dist-info/RECORD", ""},
		{"a climbing entry is a gap", tgz("p/a=1", "p/../../b=2"), model.Tarball, "a=1", "escaping p/../../b", "p/../../b"},
		{"an absolute entry is made relative", at.Zip(t, "a=1", "/etc/b=2", `C:\c=3`), model.Zip, "a=1, c=3, etc/b=2", "escaping etc/b, escaping c", ""},
		{"an entry below a link", tgz("out -> /etc", "out/cron=1"), model.Tarball, "out -> /etc, out/cron=1", "escaping out/cron", ""},
		{"entries hidden after the end", at.Gzip(t, append(at.Tar(t, "a=1"), at.Tar(t, "b=2")...)), model.Tarball, "a=1", "", "?"},
		{"a single file", []byte("{}"), model.SingleFile, "kite={}", "", ""},
		{"an empty file", nil, model.SingleFile, "kite=", "", ""},
		{"a compressed single file", at.Gzip(t, []byte("{}")), model.SingleFile, "kite={}", "", ""},
		{"text that starts like bzip2", []byte("BZh: 1"), model.SingleFile, "kite=BZh: 1", "", ""},
		{"an empty zip", at.Zip(t), model.Zip, "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			rel := mustRead(t, newReader(), c.data).Release
			var odd, gaps []string
			for _, o := range rel.Oddities {
				odd = append(odd, string(o.Kind)+" "+o.Path)
			}
			for _, gap := range rel.Gaps {
				gaps = append(gaps, cmp.Or(gap.Path, "?"))
			}
			got := fmt.Sprintf("%s | %s | %s | %s", rel.Container, at.Files(t, rel), strings.Join(odd, ", "), strings.Join(gaps, ", "))
			if want := fmt.Sprintf("%s | %s | %s | %s", c.container, c.files, c.odd, c.gaps); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if want := fmt.Sprintf("%x", sha256.Sum256(c.data)); rel.SHA256 != want {
				t.Errorf("got the hash %s, want %s", rel.SHA256, want)
			}
		})
	}
}

func TestIdentity(t *testing.T) {
	for want, entries := range map[string][]string{
		"kite 1.0":        {"k-1.0.dist-info/METADATA=Metadata-Version: 2.1\r\nname: kite\r\nVersion: 1.0\r\n\r\nVersion: 9", "package.json={\"version\":\"2.0.0\"}"},
		"kite 4.20":       {"PKG-INFO=Name: kite\nVersion: 4.20\n"},
		"@toy/kite 1.2.3": {"package.json=\uFEFF{\"name\":\"@toy/kite\",\"version\":\"1.2.3\"}"},
		"@toy/kite ":      {`package.json={"name":"@toy/kite","version":"${VERSION}"}`},
		"kite 2.0":        {"pyproject.toml=[project]\nname = \"kite\"\nversion = \"2.0\""},
		"kite 3.0":        {"pyproject.toml=[tool.poetry]\nname = \"kite\"\nversion = \"3.0\""},
		" ":               {"package.json={", "a-1.dist-info/METADATA=Version: 1", "b-2.dist-info/METADATA=Version: 2"},
	} {
		if rel := mustRead(t, newReader(), at.Zip(t, entries...)); rel.Name+" "+rel.Version != want {
			t.Errorf("%q: got %q %q, want %q", entries, rel.Name, rel.Version, want)
		}
	}
}

func TestFolder(t *testing.T) {
	dir := at.Write(t, t.TempDir(), "src/run.sh*=x", "src/latest -> build/a", "src/.git/config=secret", "src/.env=secret", "src/up -> ..")
	contents, err := newReader().Folder(t.Context(), dir, "kite", func(asked string) ([]string, error) {
		if asked == dir {
			return nil, nil
		}
		return []string{".env"}, nil
	})
	must.OK(t, err)
	if got, want := at.Files(t, contents.Release), "src/latest -> build/a, src/run.sh*=x, src/up -> .."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzCleanPath(f *testing.F) {
	for _, seed := range []string{"a/b", "./a//b/", "../a", `a\..\b`, "/a", `C:\a`, "a\x00", "", "./c:/a", `\\host\a`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		clean, _ := cleanPath(name)
		if clean == "" {
			return
		}
		for segment := range strings.SplitSeq(clean, "/") {
			if segment == "" || segment == "." || strings.Contains(`\`+segment+`\`, `\..\`) || strings.Contains(segment, "\x00") {
				t.Fatalf("%q became %q", name, clean)
			}
		}
		if again, escapes := cleanPath(clean); again != clean || escapes {
			t.Fatalf("%q became %q, and then %q", name, clean, again)
		}
	})
}
