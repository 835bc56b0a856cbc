package archive

import (
	"fmt"

	"deltadoc/internal/model"
)

// budget counts a release's entries and bytes against the limits.
type budget struct {
	limits  model.Limits
	entries int
	bytes   int64
	// nameBytes counts towards no limit, but takes memory all the same.
	nameBytes int64
}

// maxName is the longest path that Linux takes.
const maxName = 4096

// admit counts one entry, before any of its content is read.
func (b *budget) admit(name string, size int64) error {
	b.entries++
	b.bytes += size
	b.nameBytes += int64(len(name))
	switch {
	case len(name) > maxName:
		return fmt.Errorf("the name that starts with %.40q is longer than %d bytes", name, maxName)
	case size < 0 || size > b.limits.FileBytes:
		return FileTooLarge(name, b.limits.FileBytes)
	case b.bytes > b.limits.UnpackedBytes:
		return b.tooLarge()
	case b.entries > b.limits.Entries:
		return PastLimit(fmt.Sprintf("more than %d entries", b.limits.Entries), "entries")
	}
	return nil
}

func (b *budget) tooLarge() error {
	return PastLimit(fmt.Sprintf("unpacks to more than %d bytes", b.limits.UnpackedBytes), "unpackedBytes")
}

// FileTooLarge returns the error for a file past the limit for one file.
func FileTooLarge(name string, limit int64) error {
	return PastLimit(fmt.Sprintf("%q is larger than %d bytes", name, limit), "fileBytes")
}

// PastLimit returns the error for input that the named limit refuses.
func PastLimit(problem, setting string) error {
	return fmt.Errorf("%s; to allow it, raise limits.%s or pass --limit %[2]s=N", problem, setting)
}
