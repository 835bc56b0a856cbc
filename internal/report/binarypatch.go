package report

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/klauspost/compress/zlib"

	"deltadoc/internal/model"
)

// writeBinary writes git's binary patch: the object names of both sides, then the new content whole.
func writeBinary(out *bytes.Buffer, f *model.FileChange, old, new []byte) error {
	fmt.Fprintf(out, "index %x..%x\nGIT binary patch\nliteral %d\n", objectName(f.Old, old), objectName(f.New, new), len(new))
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if _, err := packer.Write(new); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	writeBase85(out, packed.Bytes())
	return out.WriteByte('\n')
}

// objectName is git's name for a blob, or zeros for a missing file.
func objectName(file *model.File, data []byte) []byte {
	if file == nil {
		return make([]byte, sha1.Size)
	}
	hash := sha1.New()
	hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	hash.Write(data)
	return hash.Sum(nil)
}

// writeBase85 writes lines that each start with a letter for their length, in git's own alphabet.
func writeBase85(out *bytes.Buffer, data []byte) {
	const (
		lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789" + lengths + "!#$%&()*+-;<=>?@^_`{|}~"
	)
	for line := range slices.Chunk(data, len(lengths)) {
		out.WriteByte(lengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var word [4]byte
			copy(word[:], group)
			var encoded [5]byte
			for i, n := 4, binary.BigEndian.Uint32(word[:]); i >= 0; i, n = i-1, n/85 {
				encoded[i] = digits[n%85]
			}
			out.Write(encoded[:])
		}
		out.WriteByte('\n')
	}
}
