package source

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"

	"deltadoc/internal/ingest/archive"
)

// digest is the hash that a registry gives for an archive.
type digest struct{ Algorithm, Hex string }

// algorithms are in order of preference. The weak ones are all that some old releases and mirrors have.
var algorithms = []struct {
	name string
	new  func() hash.Hash
}{{"sha256", sha256.New}, {"sha512", sha512.New}, {"sha384", sha512.New384}, {"sha1", sha1.New}, {"md5", md5.New}}

// bestDigest picks among hexadecimal hashes by algorithm. It returns the zero digest if it knows none of them.
func bestDigest(hashes map[string]string) digest {
	for _, algorithm := range algorithms {
		if sum := hashes[algorithm.name]; sum != "" {
			return digest{algorithm.name, strings.ToLower(sum)}
		}
	}
	return digest{}
}

var errNoDigest = errors.New("the registry gives no hash for the release, so a download could not be verified")

// verify checks the file at path.
func (d digest) verify(path string) error {
	file, content, err := openSection(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for _, algorithm := range algorithms {
		if algorithm.name != d.Algorithm {
			continue
		}
		sum := algorithm.new()
		if _, err := io.Copy(sum, content); err != nil {
			return archive.Pathless(err)
		}
		if got := hex.EncodeToString(sum.Sum(nil)); got != d.Hex {
			return fmt.Errorf("the download has the %s hash %s, but the registry gives %q", d.Algorithm, got, d.Hex)
		}
		return nil
	}
	return errNoDigest
}
