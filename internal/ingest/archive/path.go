package archive

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
)

// cleanPath returns an entry's name as a path below the root, and whether the name points outside the
// root. An absolute name is made relative, as tar makes it. The path is empty for the root itself, and for
// a name with a ".." or a NUL, which installers refuse or read each in their own way.
func cleanPath(name string) (clean string, escapes bool) {
	if strings.Contains(name, "\x00") || climbs(name) {
		return "", true
	}
	clean = path.Clean(name)
	for isAbsolute(clean) {
		escapes = true
		clean = path.Clean("./" + clean[strings.IndexAny(clean, `/\`)+1:])
	}
	if clean == "." {
		clean = ""
	}
	return clean, escapes
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// climbs looks for ".." between either system's separators.
func climbs(name string) bool {
	if strings.Contains(name, "..") {
		for segment := range strings.FieldsFuncSeq(name, isSeparator) {
			if segment == ".." {
				return true
			}
		}
	}
	return false
}

func isAbsolute(name string) bool {
	return isSeparator(rune(name[0])) || len(name) > 2 && name[1] == ':' && isSeparator(rune(name[2]))
}

// Pathless strips the local path from a file system error, since messages must not hold an absolute one.
func Pathless(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
