package archive

import (
	"hash/crc32"
	"os"
	"runtime"
	"strings"
	"testing"
	"weak"

	"deltadoc/internal/corpus"
	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/must"
	"deltadoc/internal/parallel"
)

var packers = map[string]func(testing.TB, ...string) []byte{"tar": at.Tar, "zip": at.Zip}

func TestConcurrentReleasesShareEqualContent(t *testing.T) {
	large := "large=" + strings.Repeat("x", scratchSize+1)
	for name, pack := range packers {
		r := newReader()
		data := [][]byte{pack(t, "a=same", "b=old", large), pack(t, "moved=same", "b=new", large)}
		var rel [2]*Contents
		must.OK(t, parallel.For(2, func(i int) (err error) { rel[i], err = read(r, name, data[i]); return err }))
		old, new := rel[0], rel[1]
		if old.File("a").Blob != new.File("moved").Blob || old.File("large").Blob != new.File("large").Blob {
			t.Errorf("%s: equal content has two blobs", name)
		}
		if old.File("b").Blob == new.File("b").Blob {
			t.Errorf("%s: different content has one blob", name)
		}
	}
}

func TestCompressedContentReadsAsPlainContentDoes(t *testing.T) {
	data := at.Tar(t, "empty=", "short=x", "long="+strings.Repeat("kite ", 2000))
	full := newReader()
	full.pool.smallBytes.Store(maxPlainBytes + 1)
	if got, want := at.Files(t, mustRead(t, full, data).Release), at.Files(t, mustRead(t, newReader(), data).Release); got != want {
		t.Errorf("got %.200q, want %.200q", got, want)
	}
}

func TestEqualCRCsAreNotEqualContent(t *testing.T) {
	// A message followed by its own CRC always has the same CRC.
	forge := func(text string) string {
		sum := crc32.ChecksumIEEE([]byte(text))
		return text + string([]byte{byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)})
	}
	good, evil := forge("good"), forge("evil")
	if crc32.ChecksumIEEE([]byte(good)) != crc32.ChecksumIEEE([]byte(evil)) {
		t.Fatal("the CRCs differ")
	}
	r := newReader()
	first, second := mustRead(t, r, at.Zip(t, "a="+good)), mustRead(t, r, at.Zip(t, "a="+evil))
	if first.File("a").Blob == second.File("a").Blob {
		t.Error("the two files share a blob")
	}
}

func TestAClosedReleaseIsFreedButForWhatItShares(t *testing.T) {
	for name, pack := range packers {
		r := newReader()
		old, new := mustRead(t, r, pack(t, "a=same", "b=old")), mustRead(t, r, pack(t, "a=same", "b=new"))
		own := weak.Make(old.File("b").Blob)
		old.Close()
		runtime.GC()
		if own.Value() != nil {
			t.Errorf("%s: a closed release's content is still alive", name)
		}
		if next := mustRead(t, r, pack(t, "a=same")); next.File("a").Blob != new.File("a").Blob || at.Files(t, next.Release) != "a=same" {
			t.Errorf("%s: shared content did not outlive the release that it came with", name)
		}
	}
}

func BenchmarkOpenPair(b *testing.B) {
	var data [2][]byte
	for i, v := range []string{"2.83.0", "2.87.0"} {
		var err error
		data[i], err = os.ReadFile(corpus.NPM(b, "@pulumi/azure-native", v))
		must.OK(b, err)
	}
	for b.Loop() {
		r := newReader()
		must.OK(b, parallel.For(2, func(i int) error { _, err := read(r, "kite", data[i]); return err }))
	}
}
