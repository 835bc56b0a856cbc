package build

import (
	"encoding/binary"
	"io"
)

// pairOutput is what the cache keeps of a pair.
type pairOutput struct {
	// report is the JSON report without its files.
	report []byte
	files  []pairFile
}

type pairFile struct {
	path string
	data []byte
}

// MarshalBinary stores the report and then each path and file, all after their lengths.
func (o pairOutput) MarshalBinary() ([]byte, error) {
	parts := [][]byte{o.report}
	for _, file := range o.files {
		parts = append(parts, []byte(file.path), file.data)
	}
	size := 0
	for _, part := range parts {
		size += binary.MaxVarintLen64 + len(part)
	}
	data := make([]byte, 0, size)
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return data, nil
}

// UnmarshalBinary keeps data, as a rebuild reads a third of the site this way.
func (o *pairOutput) UnmarshalBinary(data []byte) error {
	var parts [][]byte
	for len(data) > 0 {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return io.ErrUnexpectedEOF
		}
		parts, data = append(parts, data[n:][:size]), data[n:][size:]
	}
	if len(parts)%2 == 0 {
		return io.ErrUnexpectedEOF
	}
	*o = pairOutput{report: parts[0]}
	for i := 1; i < len(parts); i += 2 {
		o.files = append(o.files, pairFile{string(parts[i]), parts[i+1]})
	}
	return nil
}
