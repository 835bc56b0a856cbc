package syntax

import (
	"bytes"
	"regexp"
	"strings"
)

var (
	codingLine = regexp.MustCompile(`^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
	// In these, each ASCII byte stands for itself and nothing else stands for an ASCII character.
	plainCoding = regexp.MustCompile(`^(utf-?8(-.*)?|(us-)?ascii|latin-?\d+(-.*)?|iso-?8859-\d+(-.*)?|(cp|windows-)125\d|koi8-[ru])$`)
)

// Coding returns the encoding that the first two lines of a Python file declare (PEP 263), in lower case,
// and whether the file then scans as its bytes suggest. Under UTF-7, for one, a comment can hold code.
func Coding(src []byte) (name string, plain bool) {
	src = bytes.TrimPrefix(src, []byte(byteOrderMark))
	for range 2 {
		end := LineBreak(Python, src)
		if line := src[:end]; bytes.Contains(line, []byte("coding")) {
			if m := codingLine.FindSubmatch(line); m != nil {
				name = strings.ReplaceAll(strings.ToLower(string(m[1])), "_", "-")
				return name, plainCoding.MatchString(name)
			}
		}
		src = bytes.TrimPrefix(bytes.TrimPrefix(src[end:], []byte("\r")), []byte("\n"))
	}
	return "", true
}

// SourceMapURL returns the address in a sourceMappingURL comment of JavaScript.
func SourceMapURL(comment []byte) (url []byte, ok bool) {
	const marker = " sourceMappingURL="
	if len(comment) < 3 || comment[2] != '#' && comment[2] != '@' {
		return nil, false
	}
	if url, ok = bytes.CutPrefix(comment[3:], []byte(marker)); ok && comment[1] == '*' {
		url = bytes.TrimSuffix(url, []byte("*/"))
	}
	return bytes.TrimSpace(url), ok
}

// IsDeclaration reports whether a path names a TypeScript declaration file.
func IsDeclaration(file string) bool {
	return strings.HasSuffix(file, ".d.ts") || strings.HasSuffix(file, ".d.mts") || strings.HasSuffix(file, ".d.cts")
}
