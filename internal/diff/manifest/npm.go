package manifest

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// readJSON offers each string and its path to entryAt. It keeps every one of duplicate members.
func readJSON(data []byte, entryAt func(at []string, value string) (Entry, bool)) ([]Entry, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	const deepest = 4
	var (
		entries []Entry
		at      [deepest]string
	)
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return entries, err
		}
		depth := decoder.StackDepth()
		if token.Kind() != '"' || depth == 0 || depth > deepest {
			continue
		}
		value := token.String()
		if container, count := decoder.StackIndex(depth); container == '{' && count%2 == 1 {
			at[depth-1] = value
			clear(at[depth:])
			continue
		}
		if entry, ok := entryAt(at[:depth], value); ok {
			entry.Offset = int(decoder.InputOffset()) - 1
			entries = append(entries, entry)
		}
	}
}

// pluginEntry reads the description of a Pulumi plugin.
func pluginEntry(at []string, value string) (Entry, bool) {
	return Entry{Kind: PluginSource, Value: value}, len(at) == 1 && (at[0] == "server" || at[0] == "pluginDownloadURL")
}

// packageEntry reads package.json and npm-shrinkwrap.json.
func packageEntry(at []string, value string) (Entry, bool) {
	first, last := at[0], at[len(at)-1]
	entry := Entry{Name: last, Value: value}
	switch {
	case first == "pulumi":
		return pluginEntry(at[1:], value)
	case first == "bin" || first == "directories" && last == "bin":
		entry.Kind = Command
	case first == "scripts":
		entry.Kind = Script
	case first == "packages" && len(at) == 3 && at[1] != "" && (last == "version" || last == "resolved"):
		// A shrinkwrap file decides what is installed, in place of the ranges in package.json.
		folders := strings.Split(at[1], "node_modules/")
		entry.Name = folders[len(folders)-1]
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
