package source

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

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

func (o *Opener) describeFile(ctx context.Context, path string, ref Ref) (model.ReleaseInfo, string, error) {
	opened, err := o.openFile(ctx, path, ref)
	if err != nil {
		return model.ReleaseInfo{}, "", err
	}
	key := "file-" + opened.SHA256
	if opened.Container == model.SingleFile {
		key, err = singleFileKey(opened.Release)
	}
	return opened.ReleaseInfo, key, errors.Join(err, opened.Close())
}

// outwardReference matches each $ref but those that plainly stay in their file.
var outwardReference = regexp.MustCompile(`\$ref["']?\s*:\s*["']?[^\s"'#{]`)

// singleFileKey covers the file's name too. What a file refers to may change while the file does not, so
// such a file gets a key that never recurs.
func singleFileKey(rel *model.Release) (string, error) {
	data, err := rel.Files[0].Bytes()
	if err != nil {
		return "", err
	}
	if outwardReference.Match(data) {
		return "once-" + rand.Text(), nil
	}
	return fmt.Sprintf("single-%x", sha256.Sum256([]byte(rel.SHA256+rel.Files[0].Path))), nil
}
