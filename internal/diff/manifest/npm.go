package manifest

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// readJSON reads package.json and its relatives. It keeps every one of duplicate members.
func readJSON(data []byte) ([]Entry, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	const deepest = 4
	var entries []Entry
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return entries, err
		}
		depth := decoder.StackDepth()
		container, count := decoder.StackIndex(depth)
		if token.Kind() != '"' || container == '{' && count%2 == 1 || depth == 0 || depth > deepest {
			continue
		}
		value := token.String()
		if entry, ok := jsonEntry(slices.Collect(decoder.StackPointer().Tokens()), value); ok {
			entry.Offset = int(decoder.InputOffset()) - 1
			entries = append(entries, entry)
		}
	}
}

// jsonEntry makes an entry of the string at a path.
func jsonEntry(at []string, value string) (Entry, bool) {
	first, last := at[0], at[len(at)-1]
	entry := Entry{Name: last, Value: value}
	switch {
	case (last == "server" || last == "pluginDownloadURL") && (len(at) == 1 || first == "pulumi"):
		entry.Kind = PluginSource
	case first == "bin" || first == "directories" && last == "bin":
		entry.Kind = Command
	case first == "scripts":
		entry.Kind = Script
	case first == "packages" && len(at) == 3 && at[1] != "" && (last == "version" || last == "resolved"):
		// A shrinkwrap file decides what is installed, in place of the ranges in package.json.
		entry.Name = at[1][strings.LastIndex(at[1], "node_modules/")+1:]
		entry.Name = entry.Name[strings.IndexByte(entry.Name, '/')+1:]
		entry.Remote = last == "resolved" && !strings.Contains(value, "/"+entry.Name+"/-/")
	case len(at) == 2 && (first == "dependencies" || first == "optionalDependencies" || first == "peerDependencies"):
		entry.Remote = remoteRange(value)
	case first == "devDependencies" || first == "overrides" || first == "resolutions":
		entry.Kind = Development
	default:
		return entry, false
	}
	return entry, true
}

// remoteRange knows URLs, git shorthands, paths, tarballs and npm:other aliases from version ranges and tags.
func remoteRange(value string) bool {
	if strings.HasPrefix(value, "workspace:") || strings.HasPrefix(value, "catalog:") {
		return false
	}
	return strings.ContainsAny(value, ":/\\") || strings.HasSuffix(value, ".tgz") || strings.HasSuffix(value, ".tar.gz")
}
