package model

// FormatVersion is the version of the JSON report.
const FormatVersion = 1

// Report is everything that differs between two releases. Its JSON form is a stored format: members
// may be added, but never renamed or given another meaning.
type Report struct {
	FormatVersion int         `json:"formatVersion"`
	Old           ReleaseInfo `json:"old"`
	New           ReleaseInfo `json:"new"`
	// API is the format of the compared APIs, and empty when no API was compared.
	API Format `json:"api,omitzero"`
	// APIVersions is set when two API versions were compared in place of two releases.
	APIVersions *VersionPair `json:"apiVersions,omitzero"`
	// Changes is sorted by severity, worst first.
	Changes []Change `json:"changes"`
	// Files is sorted by path.
	Files []FileChange `json:"files"`
	Flags []Flag       `json:"flags"`
	Gaps  []Gap        `json:"gaps"`
	// Steps compares each API version that came with its predecessor, and each that went with the nearest that remains.
	Steps    []Step    `json:"apiVersionSteps,omitempty"`
	Warnings []Warning `json:"warnings,omitempty"`
	// Uses is set when the report was narrowed to what a user has.
	Uses *Narrowing `json:"uses,omitzero"`
}

// VersionPair names two API versions.
type VersionPair struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// Step is what differs between two API versions of a module.
type Step struct {
	Module string `json:"module,omitzero"`
	// Status is Added when New came with this release, and Removed when Old went with it.
	Status Status `json:"status"`
	// Old is empty for a first API version, and New when none remains.
	Old     string   `json:"old,omitzero"`
	New     string   `json:"new,omitzero"`
	Changes []Change `json:"changes,omitempty"`
}

// Narrowing says what --uses kept a report to.
type Narrowing struct {
	// Sources are the base names of the stack exports and program folders.
	Sources []string `json:"sources"`
	// Omitted counts the changes that touch nothing in them.
	Omitted int `json:"omitted"`
}

// Signal names a reason to flag a file.
type Signal string

// Flag is something new in a release that deserves a look.
type Flag struct {
	Signal  Signal `json:"signal"`
	Path    string `json:"path,omitzero"`
	Line    int    `json:"line,omitzero"`
	Message string `json:"message"`
}
