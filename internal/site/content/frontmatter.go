package content

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// frontMatter is the settings of a page.
type frontMatter struct {
	title, summary string
	// weight orders a page among its neighbours. One that has none comes last.
	weight float64
	draft  bool
}

var (
	frontMatterStart = regexp.MustCompile(`\A\s*---[ \t]*\n`)
	frontMatterEnd   = regexp.MustCompile(`(?m)^(---|\.\.\.)[ \t]*$`)
)

// read takes the YAML between the two "---" lines that open a file. It returns the rest, with as many lines as before.
func (m *frontMatter) read(file, text string) (string, error) {
	m.weight = math.Inf(1)
	if strings.HasPrefix(text, "+++") {
		return "", fault(file, 1, `the front matter is TOML; write it as YAML between two "---" lines`)
	}
	start := len(frontMatterStart.FindString(text))
	if start == 0 {
		return text, nil
	}
	end := frontMatterEnd.FindStringIndex(text[start:])
	if end == nil {
		return "", fault(file, 1, `the front matter has no closing "---" line`)
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(blanked(text[:start])+text[start:start+end[0]]), &root); err != nil {
		line, reason := 1, err.Error()
		if load, ok := errors.AsType[*yaml.LoadError](err); ok {
			line, reason = max(load.Mark.Line, 1), load.Message
		}
		return "", fault(file, line, "the front matter is not YAML: %s", reason)
	}
	for _, settings := range root.Content {
		if err := m.setAll(file, settings); err != nil {
			return "", err
		}
	}
	return blanked(text[:start+end[1]]) + text[start+end[1]:], nil
}

func blanked(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

func (m *frontMatter) setAll(file string, settings *yaml.Node) error {
	if settings.Kind != yaml.MappingNode {
		return fault(file, settings.Line, `the front matter must be settings such as "title: Kites"`)
	}
	var seen []string
	for pair := range slices.Chunk(settings.Content, 2) {
		key, value := strings.ToLower(pair[0].Value), pair[1]
		// Other keys are left alone, so that the pages can serve another generator too.
		if !slices.Contains([]string{"title", "description", "weight", "draft"}, key) {
			continue
		}
		if slices.Contains(seen, key) {
			return fault(file, pair[0].Line, "%s is set twice", key)
		}
		seen = append(seen, key)
		if value.Alias != nil {
			value = value.Alias
		}
		if want := m.set(key, value); want != "" {
			return fault(file, value.Line, "%s must be %s", key, want)
		}
	}
	return nil
}

// set stores one setting, or returns what its value should have been.
func (m *frontMatter) set(key string, value *yaml.Node) (want string) {
	text := strings.Join(strings.Fields(value.Value), " ")
	switch {
	case value.Kind != yaml.ScalarNode:
		return "a single value; put it in quotes"
	case value.ShortTag() == "!!null":
	case key == "title":
		m.title = text
	case key == "description":
		m.summary = text
	case key == "weight":
		var err error
		if m.weight, err = strconv.ParseFloat(text, 64); err != nil {
			return "a number"
		}
	default:
		word := strings.ToLower(text)
		if m.draft = word == "true" || word == "yes"; !m.draft && word != "false" && word != "no" {
			return "true or false"
		}
	}
	return ""
}
