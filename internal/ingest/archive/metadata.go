package archive

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2"

	"deltadoc/internal/model"
)

// identity is what a package says of itself.
type identity struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// manifests are the files that may state an identity, the most trusted first.
var manifests = []struct {
	pattern string
	parse   func([]byte) identity
}{
	{"*.dist-info/METADATA", parseCoreMetadata},
	{"PKG-INFO", parseCoreMetadata},
	{"package.json", parsePackageJSON},
	{"pyproject.toml", parsePyproject},
	{"*.egg-info/PKG-INFO", parseCoreMetadata},
}

// IsManifest reports whether the file at name may state a release's name or version.
func IsManifest(name string) bool {
	for _, manifest := range manifests {
		if ok, _ := path.Match(manifest.pattern, name); ok {
			return true
		}
	}
	return false
}

// identify sets the release's name and version. A manifest that does not parse states neither; it is still
// compared as a file.
func identify(rel *model.Release) error {
	for _, manifest := range manifests {
		file := onlyMatch(rel.Files, manifest.pattern)
		if file == nil || file.Mode == model.Symlink {
			continue
		}
		data, err := file.Bytes()
		if err != nil {
			return err
		}
		stated := manifest.parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
		rel.Name = cmp.Or(rel.Name, stated.Name)
		if rel.Version == "" && !placeholder.MatchString(stated.Version) {
			rel.Version = stated.Version
		}
	}
	return nil
}

// placeholder matches what a release process replaces, such as ${VERSION}, {{ version }} or __VERSION__.
var placeholder = regexp.MustCompile(`^\D*$|\$\{|\$\(|\{\{|^0\.0\.0-(?i:dev|development|placeholder|semantic(ally)?-released?)$`)

// onlyMatch returns the file that matches pattern, unless there are several, as in a folder of installed packages.
func onlyMatch(files []*model.File, pattern string) *model.File {
	var found *model.File
	base := path.Base(pattern)
	for _, file := range files {
		if !strings.HasSuffix(file.Path, base) {
			continue
		}
		if ok, _ := path.Match(pattern, file.Path); ok {
			if found != nil {
				return nil
			}
			found = file
		}
	}
	return found
}

func parseCoreMetadata(data []byte) (stated identity) {
	for line := range bytes.Lines(data) {
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
		key, value, _ := strings.Cut(string(line), ":")
		switch strings.ToLower(key) {
		case "name":
			stated.Name = cmp.Or(stated.Name, strings.TrimSpace(value))
		case "version":
			stated.Version = cmp.Or(stated.Version, strings.TrimSpace(value))
		}
	}
	return stated
}

func parsePackageJSON(data []byte) (stated identity) {
	if json.Unmarshal(data, &stated, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) != nil {
		return identity{}
	}
	return stated
}

func parsePyproject(data []byte) identity {
	var file struct {
		Project identity
		Tool    struct{ Poetry identity }
	}
	if toml.Unmarshal(data, &file) != nil {
		return identity{}
	}
	return cmp.Or(file.Project, file.Tool.Poetry)
}
