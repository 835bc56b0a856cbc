package manifest

import (
	"strings"

	"deltadoc/internal/syntax"
)

// readSetupScript returns each statement of setup.py as a build step, apart from those that only
// describe the package: imports of setuptools, and the literal arguments of setup, which become entries
// of their own where they name dependencies or commands.
func readSetupScript(data []byte) ([]Entry, error) {
	script := setupScript{src: data}
	var line []syntax.Token
	startsLine := true
	scanner := syntax.NewScanner(syntax.Python, data)
	for t := scanner.NextCode(); t.Kind != syntax.EOF; t = scanner.NextCode() {
		if startsLine {
			script.place = "top level"
			if syntax.Indent(data, t) > 0 {
				script.place = "block"
			}
		}
		if startsLine = t.Kind == syntax.Newline; !startsLine && !t.Is(data, ";") {
			line = append(line, t)
		} else if len(line) > 0 {
			script.statement(line)
			line = line[:0]
		}
	}
	return script.entries, nil
}

type setupScript struct {
	src     []byte
	entries []Entry
	// place names the current statement's steps, since one that leaves its block starts to run unconditionally.
	place string
}

func (s *setupScript) statement(line []syntax.Token) {
	text := s.spell(line)
	switch {
	case len(line) == 1 && line[0].Kind == syntax.String, text == "import setuptools", text == "if __name__ == \"__main__\" :",
		strings.HasPrefix(text, "from setuptools import "), strings.HasPrefix(text, "from distutils . core import "):
	case strings.HasPrefix(strings.TrimPrefix(text, "setuptools . "), "setup ( "):
		open := 1
		for !line[open].Is(s.src, "(") {
			open++
		}
		s.arguments(line[open+1:])
	default:
		s.step(line)
	}
}

func (s *setupScript) step(code []syntax.Token) {
	if len(code) > 0 {
		s.entries = append(s.entries, Entry{Kind: BuildStep, Name: s.place, Value: s.spell(code), Offset: int(code[0].Start)})
	}
}

// spell writes tokens so that layout and the choice of quotes make no difference.
func (s *setupScript) spell(code []syntax.Token) string {
	words := make([]string, len(code))
	for i, t := range code {
		words[i] = string(t.Text(s.src))
		if value, ok := syntax.Unquote(syntax.Python, t.Text(s.src)); ok {
			words[i] = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
	}
	return strings.Join(words, " ")
}

// arguments splits what follows the opening parenthesis of setup.
func (s *setupScript) arguments(code []syntax.Token) {
	start, depth := 0, 0
	for i, t := range code {
		switch string(t.Text(s.src)) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth < 0 {
				s.argument(code[start:i])
				s.step(code[i+1:])
				return
			}
		case ",":
			if depth == 0 {
				s.argument(code[start:i])
				start = i + 1
			}
		}
	}
	s.step(code[start:])
}

func (s *setupScript) argument(code []syntax.Token) {
	if len(code) < 3 || !code[1].Is(s.src, "=") || !s.literal(code[2:]) {
		s.step(code)
		return
	}
	switch string(code[0].Text(s.src)) {
	case "install_requires", "setup_requires", "dependency_links", "extras_require":
		s.eachLine(code[2:], func(key, line string, offset int) { s.entries = append(s.entries, requirement(line, key, offset)) })
	case "entry_points", "scripts":
		s.eachLine(code[2:], func(_, line string, offset int) { s.entries = append(s.entries, command(line, offset)) })
	case "cffi_modules", "data_files", "options", "script_args":
		s.step(code)
	}
}

// literal reports whether code runs nothing but setuptools' own search for packages.
func (s *setupScript) literal(code []syntax.Token) bool {
	for i, t := range code {
		switch string(t.Text(s.src)) {
		case "(", ")", "[", "]", "{", "}", ",", ":", "=", ".", "True", "False", "None", "setuptools", "find_packages", "find_namespace_packages":
		default:
			keyword := i+1 < len(code) && code[i+1].Is(s.src, "=")
			if t.Kind != syntax.String && t.Kind != syntax.Number && !keyword {
				return false
			}
		}
	}
	return true
}

// eachLine visits the lines of the strings in a literal, with the dictionary key that they stand under.
func (s *setupScript) eachLine(code []syntax.Token, visit func(key, line string, offset int)) {
	key := ""
	for i, t := range code {
		if t.Kind != syntax.String {
			continue
		}
		value, ok := syntax.Unquote(syntax.Python, t.Text(s.src))
		if !ok {
			s.step(code[i : i+1])
		} else if i+1 < len(code) && code[i+1].Is(s.src, ":") {
			key = value
			continue
		}
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '[' && line[0] != '#' {
				visit(key, line, int(t.Start))
			}
		}
	}
}
