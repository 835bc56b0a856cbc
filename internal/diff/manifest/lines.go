package manifest

import (
	"iter"
	"strings"
)

// lines yields each line with its offset, without the white space that ends it.
func lines(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset := 0
		for line := range strings.Lines(string(data)) {
			// Python's parsers also end a line at a lone CR.
			for part := range strings.SplitAfterSeq(strings.TrimRight(line, "\r\n"), "\r") {
				if !yield(offset, strings.TrimRight(part, " \t\r")) {
					return
				}
			}
			offset += len(line)
		}
	}
}

func indented(line string) bool { return strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t") }

// readMetadata reads the headers of METADATA or PKG-INFO.
func readMetadata(data []byte) ([]Entry, error) {
	var (
		entries []Entry
		header  strings.Builder
		start   int
	)
	finish := func() {
		if name, value, _ := strings.Cut(header.String(), ":"); strings.EqualFold(name, "Requires-Dist") {
			entries = append(entries, requirement(value, "", start))
		}
		header.Reset()
	}
	for offset, line := range lines(data) {
		if line == "" && (data[offset] == '\n' || data[offset] == '\r') {
			break
		}
		if line != "" && !indented(line) {
			finish()
			start = offset
		}
		header.WriteString(line)
	}
	finish()
	return entries, nil
}

// readRequirements reads a pip requirements file. Only its reader, if it has one, makes it count.
func readRequirements(data []byte) ([]Entry, error) {
	var entries []Entry
	for offset, line := range lines(data) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		if line != "" && line[0] != '#' && (line[0] != '-' || strings.Contains(line, "://")) {
			entries = append(entries, requirement(line, "", offset))
		}
	}
	return entries, nil
}

// setting is one line of a value in an INI file.
type setting struct {
	section, key, value string
	offset              int
}

func settings(data []byte) []setting {
	var (
		all     []setting
		current setting
	)
	for offset, line := range lines(data) {
		text := strings.TrimSpace(line)
		switch split := strings.IndexAny(text, "=:"); {
		case text == "" || text[0] == '#' || text[0] == ';':
			continue
		case text[0] == '[':
			current = setting{section: strings.Trim(text, "[]")}
			continue
		case split >= 0 && (!indented(line) || current.key == ""):
			current.key, text = strings.TrimSpace(text[:split]), strings.TrimSpace(text[split+1:])
		}
		if current.value, current.offset = text, offset; text != "" {
			all = append(all, current)
		}
	}
	return all
}

func readEntryPoints(data []byte) ([]Entry, error) {
	var entries []Entry
	for _, s := range settings(data) {
		definition := s.value
		if !strings.Contains(definition, "=") {
			definition = s.key + "=" + s.value
		}
		entries = append(entries, command(definition, s.offset))
	}
	return entries, nil
}

func readSetupConfig(data []byte) ([]Entry, error) {
	var entries []Entry
	for _, s := range settings(data) {
		switch option := s.section + "." + strings.ReplaceAll(s.key, "-", "_"); {
		case strings.HasPrefix(s.value, "file:"):
			// The file that it names is a manifest of its own.
		case option == "options.install_requires" || option == "options.setup_requires" || option == "options.dependency_links":
			entries = append(entries, requirement(s.value, "", s.offset))
		case s.section == "options.extras_require":
			entries = append(entries, requirement(s.value, s.key, s.offset))
		case s.section == "options.entry_points":
			entries = append(entries, command(s.value, s.offset))
		case option == "options.cmdclass":
			entries = append(entries, Entry{Kind: BuildStep, Name: s.key, Value: s.value, Offset: s.offset})
		}
	}
	return entries, nil
}
