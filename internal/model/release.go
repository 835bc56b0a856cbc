package model

import (
	"slices"
	"strings"
)

// Container is the form in which a release arrived.
type Container string

// The containers that ingest opens.
const (
	Wheel      Container = "wheel"
	Sdist      Container = "sdist"
	NPMTarball Container = "npm"
	Tarball    Container = "tar"
	Zip        Container = "zip"
	Folder     Container = "folder"
	GitTree    Container = "git"
	SingleFile Container = "file"
)

// ReleaseInfo identifies a release. It holds no credential and no absolute path.
type ReleaseInfo struct {
	Name    string `json:"name,omitzero"`
	Version string `json:"version,omitzero"`
	// SHA256 is the hexadecimal hash of the archive or single file.
	SHA256 string `json:"sha256,omitzero"`
	// Commit is set for a git source.
	Commit string `json:"commit,omitzero"`
	// Source labels the origin for a reader: a base name or a registry address such as npm:kite@1.0.0.
	Source    string    `json:"source,omitzero"`
	Container Container `json:"container,omitzero"`
	// Date is in RFC 3339 form and comes from the config, registry or commit, never the clock.
	Date string `json:"date,omitzero"`
	// Yanked and Deprecated hold the registry's reason, or a stock phrase if it gave none.
	Yanked     string `json:"yanked,omitzero"`
	Deprecated string `json:"deprecated,omitzero"`
	Publisher  string `json:"publisher,omitzero"`
	// Provenance says that the registry holds an attestation of how the release was built.
	Provenance bool `json:"provenance,omitzero"`
	// Registry is "npm" or "pypi" when the four members above were looked up.
	Registry string `json:"registry,omitzero"`
}

// Release is one published state of a package.
type Release struct {
	ReleaseInfo
	// Files is sorted by path.
	Files []*File
	// Oddities are irregular archive entries. They become flags or warnings.
	Oddities []Oddity
	// Warnings are remarks on what was read.
	Warnings []Warning
	// Gaps are entries that could not be listed or opened.
	Gaps []Gap
	// API is nil until it has been read, and when no schema was recognised.
	API *API
}

// File returns the file at path, or nil.
func (r *Release) File(path string) *File {
	i, ok := slices.BinarySearchFunc(r.Files, path, func(f *File, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !ok {
		return nil
	}
	return r.Files[i]
}

// Mode is a file's type and executable bit, spelled as git spells it.
type Mode string

// The modes that a release distinguishes.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	// Symlink marks a link. Its content is the target's text; it is never followed.
	Symlink Mode = "120000"
)

// File is one entry of a release.
type File struct {
	// Path is slash-separated and relative to the release's root.
	Path string
	Mode Mode
	*Blob
}

// OddityKind names a way in which an archive entry is irregular.
type OddityKind string

// The kinds of irregular entry.
const (
	DuplicateEntry OddityKind = "duplicate"
	EscapingEntry  OddityKind = "escaping"
	HardLinkEntry  OddityKind = "hard-link"
	SpecialEntry   OddityKind = "special"
)

// Oddity is an archive entry that installers may treat differently from deltadoc.
type Oddity struct {
	Kind    OddityKind
	Path    string
	Message string
}

// Gap is something that could not be read. It is shown as "not compared", never as removed or unchanged.
type Gap struct {
	Path   string `json:"path,omitzero"`
	Line   int    `json:"line,omitzero"`
	Reason string `json:"reason"`
	// Kind, Symbol and Field narrow the gap. Without a symbol it covers all that the file declares.
	Kind   Kind   `json:"kind,omitzero"`
	Symbol string `json:"symbol,omitzero"`
	Field  string `json:"field,omitzero"`
	// Side is "old" or "new" in a report, or SideUses, and empty when both releases have the gap.
	Side string `json:"side,omitzero"`
}

// SideUses marks a gap that is in neither release, but in the user's program.
const SideUses = "uses"

// Warning is a remark on an input that leaves the comparison whole.
type Warning struct {
	Path    string `json:"path,omitzero"`
	Line    int    `json:"line,omitzero"`
	Message string `json:"message"`
}
