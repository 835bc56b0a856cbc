package model

import "slices"

// Package is a history under the name that a site gives it.
type Package struct {
	Name    string
	History *History
}

// History is a package's API across all its releases. It refers to no file content.
type History struct {
	Format   Format
	Language string
	// Description is that of the newest release.
	Description string
	// Releases is in order, oldest first. Other members refer to a release by its index here.
	Releases []ReleaseInfo
	// Unread lists the releases in which no API was recognised. They say nothing of any symbol.
	Unread []int
	// Families is sorted by key, and includes those of named types.
	Families []*Family
}

// Family returns the family with the given key, or nil.
func (h *History) Family(key Key) *Family {
	i, ok := slices.BinarySearchFunc(h.Families, key, func(f *Family, key Key) int { return f.Key.Compare(key) })
	if !ok {
		return nil
	}
	return h.Families[i]
}

// Family is a symbol across all its API versions and releases. Its ID is [Symbol.Family].
type Family struct {
	Key
	Module, Name string
	// Members has one entry per symbol ID: the default module's first, then by API version, oldest first.
	Members []*Member
}

// Member is a family's symbol in one API version.
type Member struct {
	ID         string
	APIVersion string
	// Runs is in order. A release that no run covers lacks the symbol.
	Runs []Run
	// Step is what the member changes against the API version before it, nested types included, in the
	// newest release that has both. It is empty for a named type. Members share equal changes.
	Step []*Change
	// StepFrom is that earlier API version, and empty if there is none.
	StepFrom string
}

// At returns the symbol as the given release has it, or nil.
func (m *Member) At(release int) *Symbol {
	for _, run := range m.Runs {
		if run.First <= release && release <= run.Last {
			return run.Symbol
		}
	}
	return nil
}

// Run is a stretch of releases in which a symbol is the same, positions aside.
type Run struct {
	First, Last int
	Symbol      *Symbol
	// Unread says that a gap hid the symbol in these releases, so Symbol is its last known state.
	Unread bool
}
