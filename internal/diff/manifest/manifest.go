// Package manifest reads what npm and Python packages tell their installers: dependencies, hooks,
// commands and file hashes. Folds and flags share it. Start at [Read] and [CheckRecord].
package manifest

import (
	"bytes"
	"path"
	"strings"
)

// Kind is the sort of thing that an entry declares.
type Kind uint8

// The kinds of entry.
const (
	// Dependency is installed with the package. Its value is a version range or an address.
	Dependency Kind = iota
	// Extra is a dependency that is installed on request.
	Extra
	// Development is a dependency that only the package's maintainers install.
	Development
	// Script is an npm script.
	Script
	// BuildStep is code, or the name of code, that builds a Python package from source.
	BuildStep
	// Command is a program or plug-in that installation registers.
	Command
	// PluginSource is the address from which a Pulumi provider's plugin is downloaded.
	PluginSource
)

// IsDependency reports whether the kind names another package.
func (k Kind) IsDependency() bool { return k <= Development }

// Entry is one declaration.
type Entry struct {
	Kind        Kind
	Name, Value string
	// Remote says that a dependency comes from somewhere other than its own name in the registry.
	Remote bool
	// Offset is the entry's place in the file.
	Offset int
}

type reader func(data []byte) ([]Entry, error)

func readerOf(file string) reader {
	switch name := path.Base(file); name {
	case "package.json", "npm-shrinkwrap.json":
		return func(data []byte) ([]Entry, error) { return readJSON(data, packageEntry) }
	case "pulumi-plugin.json", "pulumiplugin.json":
		return func(data []byte) ([]Entry, error) { return readJSON(data, pluginEntry) }
	case "METADATA", "PKG-INFO":
		return readMetadata
	case "pyproject.toml":
		return readProject
	case "setup.py":
		return readSetupScript
	case "setup.cfg":
		return readSetupConfig
	case "entry_points.txt":
		return readEntryPoints
	default:
		if strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt") {
			return readRequirements
		}
	}
	return nil
}

// Known reports whether a path names a manifest.
func Known(file string) bool { return readerOf(file) != nil }

// Read returns the entries of a manifest, in an order that depends only on its content. Any other file,
// and an empty one, has none.
func Read(file string, data []byte) ([]Entry, error) {
	read := readerOf(file)
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	if read == nil || len(text) == 0 {
		return nil, nil
	}
	entries, err := read(text)
	for i := range entries {
		entries[i].Offset += len(data) - len(text)
	}
	return entries, err
}
