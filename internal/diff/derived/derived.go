// Package derived recognises, by their content, the files that compilers derive from code. Folds and
// flags share it. Start at [IsSourceMap].
package derived

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// IsSourceMap follows https://tc39.es/ecma426/. Tools prefix members of their own with "x_".
func IsSourceMap(data []byte) bool {
	members := objectMembers(data)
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
	return members["version"] == '0'
}

// InlineData returns the base64 text of a data address that declares JSON, as an inline source map's does.
func InlineData(url []byte) (encoded []byte, ok bool) {
	rest, ok := bytes.CutPrefix(url, []byte("data:application/json;"))
	if !ok {
		return nil, false
	}
	for _, charset := range []string{"charset=utf-8;", "charset=utf8;", "charset=UTF-8;"} {
		rest = bytes.TrimPrefix(rest, []byte(charset))
	}
	return bytes.CutPrefix(rest, []byte("base64,"))
}

// IsInlineSourceMap reports whether url is a data address that decodes to a source map and nothing else.
func IsInlineSourceMap(url []byte) bool {
	encoded, ok := InlineData(url)
	if !ok {
		return false
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(encoded, "="))
	return err == nil && IsSourceMap(data)
}

// IsBuildInfo reports whether data is what TypeScript keeps for an incremental build.
func IsBuildInfo(data []byte) bool {
	members := objectMembers(data)
	return members["version"] == '"' || members["program"] == '{'
}

// objectMembers returns the kinds of the members of the one JSON object that data holds, or nil.
// Node runs a file of any name as JavaScript, but such an object is a syntax error there.
func objectMembers(data []byte) map[string]jsontext.Kind {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.TrimPrefix(data, []byte("\uFEFF"))), jsontext.AllowDuplicateNames(true))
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
