package fold

import (
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
)

// generated reports whether a file is, on each side, one that tools derive from the others.
func (f *folder) generated(file *model.FileChange) (ok bool, err error) {
	if file.New != nil && file.New == f.record {
		mismatches, err := manifest.CheckRecord(f.old, f.new, f.files)
		return len(mismatches) == 0 && err == nil, err
	}
	var fits func(members map[string]jsontext.Kind) bool
	switch path.Ext(file.Path) {
	case ".map":
		fits = isSourceMap
	case ".tsbuildinfo":
		fits = isBuildInfo
	default:
		return false, nil
	}
	err = file.View(func(old, new []byte) error {
		ok = (file.Old == nil || fits(objectMembers(old))) && (file.New == nil || fits(objectMembers(new)))
		return nil
	})
	return ok, err
}

// isSourceMap follows https://tc39.es/ecma426/. Tools prefix members of their own with "x_".
func isSourceMap(members map[string]jsontext.Kind) bool {
	for name := range members {
		switch name {
		case "version", "file", "sourceRoot", "sources", "sourcesContent", "names", "mappings", "sections",
			"ignoreList", "debugId", "debug_id", "lineCount", "rangeMappings", "scopes":
		default:
			if !strings.HasPrefix(name, "x_") {
				return false
			}
		}
	}
	return members["version"] == '0' && (members["mappings"] == '"' || members["sections"] == '[')
}

func isBuildInfo(members map[string]jsontext.Kind) bool {
	return members["version"] == '"' || members["program"] == '{'
}

// objectMembers returns the kinds of the members of the one JSON object that data holds, or nil.
// Node runs a file of any name as JavaScript, but such an object is a syntax error there.
func objectMembers(data []byte) map[string]jsontext.Kind {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.TrimPrefix(data, byteOrderMark)), jsontext.AllowDuplicateNames(true))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return nil
	}
	members := map[string]jsontext.Kind{}
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil
		}
		if token.Kind() == '}' {
			break
		}
		name := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return nil
		}
		members[name] = value.Kind()
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil
	}
	return members
}
