package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// localFolder is the origin of a release that is a folder.
type localFolder struct{}

func (localFolder) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	var warnings []model.Warning
	contents, err := o.reader.Folder(ctx, ref.Path, ref.Label, func(dir string) ([]string, error) {
		ignored, remark, err := gitIgnored(ctx, dir)
		if remark != "" {
			warnings = append(warnings, model.Warning{Message: remark})
		}
		return append(ignored, o.ownBelow(dir)...), err
	})
	if err != nil {
		return nil, err
	}
	contents.Warnings = warnings
	// Generators write 0.0.0 into a source tree, for the release process to replace.
	if contents.Version == "0.0.0" && ref.NameVersion != "" {
		contents.Version = ""
	}
	return newOpened(contents, ref), nil
}

func (f localFolder) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	opened, err := f.open(ctx, o, ref)
	if err != nil {
		return model.ReleaseInfo{}, "", err
	}
	key, err := treeKey(opened.Release)
	return opened.ReleaseInfo, key, errors.Join(err, opened.Close())
}

// treeKey hashes everything that was read of a release.
func treeKey(rel *model.Release) (string, error) {
	sums := make([][sha256.Size]byte, len(rel.Files))
	err := parallel.For(len(sums), func(i int) error {
		return rel.Files[i].View(func(data []byte) error { sums[i] = sha256.Sum256(data); return nil })
	})
	summary := fmt.Appendf(nil, "%q %#v %#v\n", rel.Oddities, rel.Gaps, rel.Warnings)
	for i, file := range rel.Files {
		summary = fmt.Appendf(summary, "%q %s %x\n", file.Path, file.Mode, sums[i])
	}
	return fmt.Sprintf("tree-%x", sha256.Sum256(summary)), err
}
