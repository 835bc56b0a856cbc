package archive

import (
	"bytes"
	"strings"
	"testing"

	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func samples(t testing.TB) map[string][]byte {
	entries := []string{"p/a.js=" + strings.Repeat("kite ", 200), "p/b.js=reel", "p/package.json={}"}
	return map[string][]byte{"kite.tar": at.Tar(t, entries...), "kite.tgz": at.Gzip(t, at.Tar(t, entries...)), "kite.whl": at.Zip(t, entries...)}
}

// readAll opens an archive and reads each of its files.
func readAll(r *Reader, name string, data []byte) (contents []byte, err error) {
	rel, err := read(r, name, data)
	if err != nil {
		return nil, err
	}
	for _, file := range rel.Files {
		data, err := file.Bytes()
		if err != nil {
			return nil, err
		}
		contents = append(contents, data...)
	}
	return contents, nil
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for name, data := range samples(t) {
		whole := len(data)
		if name == "kite.tar" {
			whole -= tarBlock // One closing block ends an archive.
		}
		for size := range whole {
			if _, err := readAll(newReader(), name, data[:size]); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
				t.Fatalf("%s cut to %d of %d bytes: got %v", name, size, len(data), err)
			}
		}
	}
}

func TestNoChangedByteAltersContentUnnoticed(t *testing.T) {
	for _, name := range []string{"kite.tgz", "kite.whl"} {
		data := samples(t)[name]
		want, err := readAll(newReader(), name, data)
		must.OK(t, err)
		for i := range data {
			changed := bytes.Clone(data)
			changed[i] ^= 0x10
			if got, err := readAll(newReader(), name, changed); err == nil && !bytes.Equal(got, want) {
				t.Errorf("%s with byte %d changed: read %d bytes, want %d or an error", name, i, len(got), len(want))
			}
		}
	}
}

func TestAnErrorPageIsNoArchive(t *testing.T) {
	_, err := read(newReader(), "kite.whl", []byte("<html>Not found</html>"))
	at.WantError(t, err, "kite.whl", "no zip or tar archive")
}

func TestLimits(t *testing.T) {
	for setting, lower := range map[string]func(*model.Limits){
		"fileBytes":     func(l *model.Limits) { l.FileBytes = 999 },
		"unpackedBytes": func(l *model.Limits) { l.UnpackedBytes = 1005 },
		"entries":       func(l *model.Limits) { l.Entries = 2 },
	} {
		limits := model.DefaultLimits()
		lower(&limits)
		r := NewReader(limits)
		for name, data := range samples(t) {
			_, err := read(r, name, data)
			at.WantError(t, err, name, "limits."+setting)
		}
		dir := at.Write(t, t.TempDir(), "a="+strings.Repeat("kite ", 200), "b=reel", "c={}")
		_, err := r.Folder(t.Context(), dir, "kite", func(string) ([]string, error) { return nil, nil })
		at.WantError(t, err, "limits."+setting)
		if len(r.pool.slots) != 0 {
			t.Errorf("%s: a refused release left %d blobs in the pool", setting, len(r.pool.slots))
		}
	}
}

func TestEndlessPaddingAndCompressedFilesAreBounded(t *testing.T) {
	r := NewReader(model.Limits{UnpackedBytes: 1000, FileBytes: 1000, Entries: 10})
	_, err := read(r, "kite.tgz", at.Gzip(t, append(at.Tar(t, "a=1"), make([]byte, 1<<20)...)))
	at.WantError(t, err, "limits.unpackedBytes")
	_, err = read(r, "kite.json.gz", at.Gzip(t, bytes.Repeat([]byte("["), 1<<20)))
	at.WantError(t, err, "limits.fileBytes")
}

func TestNamesAreBounded(t *testing.T) {
	_, err := read(newReader(), "kite.tar", at.Tar(t, strings.Repeat("a", maxName+1)+"=1"))
	at.WantError(t, err, "is longer than 4096 bytes")
}

func FuzzFile(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1 << 20
		contents, _ := readAll(NewReader(model.Limits{UnpackedBytes: limit, FileBytes: limit, Entries: 100}), "kite", data)
		if len(contents) > limit {
			t.Fatalf("read %d bytes", len(contents))
		}
	})
}
