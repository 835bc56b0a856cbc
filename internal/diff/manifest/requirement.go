package manifest

import (
	"regexp"
	"strings"
)

var (
	// requirementName follows https://packaging.python.org/en/latest/specifications/dependency-specifiers/.
	requirementName = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*`)
	extraMarker     = regexp.MustCompile(`;.*\bextra\s*==\s*["']([^"']*)`)
	separators      = regexp.MustCompile(`[-_.]+`)
	// Nothing marks an extra as the maintainers' own but its customary name.
	developmentExtra = regexp.MustCompile(`(?i)^(dev|develop|development|tests?|testing|docs?|lint|linting|check|cover|coverage|typing|type|types|mypy|benchmarks?)([-_].*)?$`)
)

// requirement makes an entry of a Python dependency specifier. It belongs to the named extra, if any.
func requirement(specifier, extra string, offset int) Entry {
	specifier = strings.TrimSpace(specifier)
	name := requirementName.FindString(specifier)
	value := strings.TrimSpace(specifier[len(name):])
	condition, _, _ := strings.Cut(value, ";")
	entry := Entry{
		Name:   separators.ReplaceAllString(strings.ToLower(name), "-"),
		Value:  value,
		Remote: strings.ContainsAny(condition, "@/"),
		Offset: offset,
	}
	if name == "" || strings.HasPrefix(value, ":") || strings.HasPrefix(value, "+") {
		// An address or option, with no name before it.
		entry.Name, entry.Value = "", specifier
	}
	if m := extraMarker.FindStringSubmatch(value); m != nil && !strings.Contains(value, " or ") {
		extra = m[1]
	}
	// Setuptools writes a marker as an extra with no name.
	if extra, _, _ = strings.Cut(extra, ":"); developmentExtra.MatchString(extra) {
		entry.Kind = Development
	} else if extra != "" {
		entry.Kind = Extra
	}
	return entry
}

// command makes an entry of an entry point, written "name = module:function".
func command(definition string, offset int) Entry {
	name, target, _ := strings.Cut(definition, "=")
	return Entry{Kind: Command, Name: strings.TrimSpace(name), Value: strings.TrimSpace(target), Offset: offset}
}
