package flag

import (
	"slices"
	"strings"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// archive flags the ways in which what is installed may not be what was compared.
func (p *pair) archive() ([]model.Flag, error) {
	var flags []model.Flag
	known := map[model.Oddity]bool{}
	for _, oddity := range p.old.Oddities {
		known[oddity] = true
	}
	for _, oddity := range p.new.Oddities {
		risky := oddity.Kind == model.DuplicateEntry || oddity.Kind == model.EscapingEntry
		if risky && (!known[oddity] || p.changed(oddity.Path) != nil) {
			flags = append(flags, model.Flag{Signal: model.SignalArchive, Path: oddity.Path, Message: oddity.Message})
		}
	}
	mismatches, err := manifest.CheckRecord(p.old, p.new, p.files)
	for _, m := range mismatches {
		if !m.Inherited {
			message := "This file " + text.Visible(m.Problem) + ", so the wheel may have been altered after it was built."
			flags = append(flags, model.Flag{Signal: model.SignalArchive, Path: m.Path, Line: m.Line, Message: message})
		}
	}
	return flags, err
}

// changed returns the change that leaves a file at path, or nil.
func (p *pair) changed(path string) *model.FileChange {
	i, ok := slices.BinarySearchFunc(p.files, path, func(f model.FileChange, path string) int { return strings.Compare(f.Path, path) })
	if !ok || p.files[i].New == nil {
		return nil
	}
	return &p.files[i]
}

// registry flags what one registry says differently of the two releases.
func (p *pair) registry() ([]model.Flag, error) {
	old, new := p.old.ReleaseInfo, p.new.ReleaseInfo
	if old.Registry == "" || old.Registry != new.Registry {
		return nil, nil
	}
	var flags []model.Flag
	if old.Publisher != "" && new.Publisher != "" && old.Publisher != new.Publisher {
		flags = append(flags, model.Flag{Signal: model.SignalPublisher, Message: "Published by " + quote(new.Publisher) +
			", and the old release by " + quote(old.Publisher) + ". A package that is taken over shows this way."})
	}
	if old.Provenance && !new.Provenance {
		flags = append(flags, model.Flag{Signal: model.SignalProvenance,
			Message: "The old release has an attestation of how it was built and this one has none, so it may not come from the project's own pipeline."})
	}
	return flags, nil
}
