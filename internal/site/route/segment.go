package route

import (
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"slices"
	"strings"
)

// maxSlug keeps a name well inside every file system's limit.
const maxSlug = 80

var (
	plainName = regexp.MustCompile(`^[a-z0-9]+([.-][a-z0-9]+)*$`)
	// Windows reserves these names, whatever follows a dot.
	deviceName   = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	hashAlphabet = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")
)

// segment returns name itself where that is a portable file name, and else its hashed form.
func segment(name string) string {
	if len(name) <= maxSlug && plainName.MatchString(name) && !deviceName.MatchString(name) {
		return name
	}
	return hashed(name, name)
}

// hashed returns a readable slug of label, "--" and 40 bits of the name's hash. The hash keeps apart names that
// differ only in case or punctuation, and no plain name holds "--".
func hashed(label, name string) string {
	words := strings.FieldsFunc(label, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
	// A Pulumi token has its name twice.
	slug := strings.ToLower(strings.Join(slices.CompactFunc(words, strings.EqualFold), "-"))
	if len(slug) > maxSlug {
		// The end of a long ID says the most. It starts at a word, if one does.
		slug = slug[len(slug)-maxSlug-1:]
		slug = slug[max(strings.IndexByte(slug, '-'), 0)+1:]
	}
	if slug == "" {
		slug = "x"
	}
	sum := sha256.Sum256([]byte(name))
	return slug + "--" + hashAlphabet.EncodeToString(sum[:5])
}
