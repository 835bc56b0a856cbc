// Package pack stores bulk data that a page loads on demand.
//
// A page opened from file:// may not fetch, so a pack is a classic script that hands base64 gzip to one
// callback in the theme's pack.js. It is named by its hash: browsers may keep it for ever, and pages
// that need the same data share one file.
package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"sync"

	"github.com/klauspost/compress/gzip"

	"deltadoc/internal/site/output"
)

const (
	prefix = `deltadoc.receive("`
	suffix = "\");\n"
	// nameBytes of the hash make a name: too many for an input to be crafted to take another pack's.
	nameBytes = 12
)

// packer holds the buffers for making one pack.
type packer struct {
	zip    *gzip.Writer
	zipped bytes.Buffer
	script []byte
}

var packers = sync.Pool{New: func() any { return &packer{zip: gzip.NewWriter(nil)} }}

// Write stores data as a pack and returns its path from the site's root, which is what deltadoc.load takes.
func Write(sink output.Sink, data []byte) (string, error) {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	p.zipped.Reset()
	p.zip.Reset(&p.zipped)
	if _, err := p.zip.Write(data); err != nil {
		return "", fmt.Errorf("compressing a pack: %w", err)
	}
	if err := p.zip.Close(); err != nil {
		return "", fmt.Errorf("compressing a pack: %w", err)
	}
	p.script = append(p.script[:0], prefix...)
	p.script = base64.StdEncoding.AppendEncode(p.script, p.zipped.Bytes())
	p.script = append(p.script, suffix...)

	sum := sha256.Sum256(p.zipped.Bytes())
	path := "packs/" + hex.EncodeToString(sum[:nameBytes]) + ".js"
	return path, sink.Write(path, p.script)
}

// At returns a sink for [Write] that stores the pack under a fixed path, for pages that must not change with its data.
func At(sink output.Sink, path string) output.Sink { return fixedPath{sink, path} }

type fixedPath struct {
	sink output.Sink
	path string
}

func (f fixedPath) Write(_ string, data []byte) error { return f.sink.Write(f.path, data) }
