package source

import (
	"path/filepath"
	"regexp"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/version"
)

var (
	schemaSuffix = regexp.MustCompile(`(?i)\.(json|ya?ml)(\.(gz|bz2|zst))?$`)
	// versionStart matches where a version may begin: at a digit or a "v" that starts a word.
	versionStart = regexp.MustCompile(`(?:^|[-_@/ ]|[^\d]\.)(v?\d)`)
	dottedNumber = regexp.MustCompile(`\d+(\.\d+)+`)
)

// nameVersion returns the version in the name of a file or folder or, as for 4.20/schema.json, of the
// folder that holds it.
func nameVersion(path string, isFolder bool) string {
	name := filepath.Base(path)
	if v, ok := wheelVersion(name); ok {
		return v
	}
	if !isFolder {
		name = schemaSuffix.ReplaceAllString(archive.TrimArchiveSuffix(name), "")
	}
	if found := versionIn(name); found != "" {
		return found
	}
	// A bare number is a version in kite-2.json, but seldom in the name of whatever folder that is in.
	if found := versionIn(filepath.Base(filepath.Dir(path))); strings.ContainsAny(found, ".-v") {
		return found
	}
	return ""
}

// wheelVersion reads a name of the form NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl.
func wheelVersion(name string) (string, bool) {
	parts := strings.Split(name, "-")
	if !strings.HasSuffix(name, ".whl") || len(parts) < 5 {
		return "", false
	}
	return parts[1], true
}

// versionIn returns the longest ending of name that is a version, else its first dotted number.
func versionIn(name string) string {
	for _, match := range versionStart.FindAllStringSubmatchIndex(name, -1) {
		if ending := name[match[2]:]; version.Valid(ending) {
			return withoutV(ending)
		}
	}
	return dottedNumber.FindString(name)
}

// withoutV turns v1.2.0 into 1.2.0, and leaves API versions such as v1beta1 alone.
func withoutV(v string) string {
	if strings.Contains(v, ".") {
		return strings.TrimPrefix(v, "v")
	}
	return v
}
