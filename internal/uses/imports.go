package uses

import (
	"slices"
	"strings"

	"deltadoc/internal/syntax"
)

func (s *scope) consume(from, to int) {
	for i := from; i < min(to, len(s.consumed)); i++ {
		s.consumed[i] = true
	}
}

func (s *scope) readImports() {
	for i := 0; i < len(s.tokens); i++ {
		switch word := s.text(i); {
		case s.consumed[i]:
		case s.language == syntax.Python && word == "from":
			s.pythonFrom(i)
		case s.language == syntax.Python && word == "import":
			s.pythonImport(i)
		case slices.Contains([]string{"require", "import", "import_module", "__import__"}, word) && s.text(i+1) == "(":
			s.importCall(i)
		case s.language == syntax.JavaScript && (word == "import" || word == "export"):
			s.moduleStatement(i)
		}
	}
}

// pythonImport reads "import a.b as c, d".
func (s *scope) pythonImport(start int) {
	i := start
	for more := true; more && s.is(i+1, syntax.Name); more = s.text(i) == "," {
		var module []string
		module, i = s.dotted(i + 1)
		if path := s.importing(module[0], module[1:]); s.text(i) == "as" {
			s.bind(s.text(i+1), path, start)
			i += 2
		} else {
			s.bind(module[0], nil, start)
			s.use(path, start, false)
		}
	}
	s.consume(start, i)
}

// pythonFrom reads "from a.b import c as d, e".
func (s *scope) pythonFrom(start int) {
	i := start + 1
	for s.text(i) == "." || s.text(i) == "..." {
		i++
	}
	module := []string{""}
	if s.text(i) != "import" {
		module, i = s.dotted(i)
	}
	if s.text(i) != "import" {
		return
	}
	path := s.importing(module[0], module[1:])
	if s.text(i+1) == "*" {
		s.bindAll(path)
	}
	if s.text(i+1) == "(" {
		i++
	}
	s.consume(start, s.bindList(i+1, path, "as"))
}

// bindList binds "a as b, c" to members of module, and returns the index after the list.
func (s *scope) bindList(i int, module []string, as string) int {
	for ; s.is(i, syntax.Name); i++ {
		if s.text(i) == "type" && s.is(i+1, syntax.Name) && s.text(i+1) != as {
			i++
		}
		at, path := i, append(slices.Clip(module), s.text(i))
		if s.text(i) == "default" {
			path = module
		}
		if s.text(i+1) == as {
			i += 2
		}
		s.bind(s.text(i), path, at)
		if i++; s.text(i) != "," {
			break
		}
	}
	return i
}

// moduleStatement reads JavaScript's "import a, * as b, {c as d} from 'm'" and "export ... from 'm'".
func (s *scope) moduleStatement(start int) {
	from := start + 1
	for s.text(from) != "import" && s.text(from) != "export" && !s.is(from+1, syntax.String) &&
		(s.is(from, syntax.Name) || slices.Contains([]string{"{", "}", ",", "*"}, s.text(from))) {
		from++
	}
	module, ok := s.modulePath(from + 1)
	if s.text(from) != "from" || !ok {
		return
	}
	s.consume(start, from+2)
	for i := start + 1; i < from; i++ {
		switch word := s.text(i); {
		case word == "{":
			i = s.bindList(i+1, module, "as")
		case word == "*" && s.text(i+1) != "as":
			// The program's other files may now reach anything in the module, under any name.
			s.use(module, start, true)
		case s.is(i, syntax.Name) && word != "as" && word != "type":
			s.bind(word, module, start)
		}
	}
}

// importCall reads require("m") and its like, with the variable or plain pattern that takes the result.
func (s *scope) importCall(call int) {
	module, ok := s.modulePath(call + 2)
	if !ok {
		return
	}
	members, end := s.members(call + 4)
	module = append(module, members...)
	equals := call - 1
	// The TypeScript compiler wraps the call in __importStar or __importDefault.
	if s.text(equals) == "(" && strings.HasPrefix(s.text(equals-1), "__import") {
		equals -= 2
	} else if s.text(equals) == "await" {
		equals--
	}
	target := equals - 1
	switch {
	case s.text(equals) != "=" || s.text(end) == "[":
	case s.is(target, syntax.Name) && !s.isDot(target-1):
		s.consume(target, end)
		s.bind(s.text(target), module, call)
		return
	case s.text(target) == "}":
		open := target - 1
		for s.is(open, syntax.Name) || s.text(open) == "," || s.text(open) == ":" {
			open--
		}
		if s.text(open) == "{" && s.bindList(open+1, module, ":") == target {
			s.consume(open, end)
			return
		}
	}
	s.use(module, call, true)
}

// modulePath returns the path that the module name at i has within its package, if there is such a name.
func (s *scope) modulePath(i int) ([]string, bool) {
	name, ok := s.literal(i)
	if !ok {
		return nil, false
	}
	if s.language == syntax.Python {
		parts := strings.Split(name, ".")
		return s.importing(parts[0], parts[1:]), true
	}
	parts := strings.Split(strings.TrimSuffix(name, ".js"), "/")
	// Pulumi generates a project's own SDKs into sdks/NAME.
	if i := slices.Index(parts, "sdks"); i > 0 && i+1 < len(parts) && strings.HasPrefix(name, ".") {
		parts = append([]string{"@pulumi"}, parts[i+1:]...)
	}
	if strings.HasPrefix(parts[0], "@") && len(parts) > 1 {
		parts = slices.Replace(parts, 0, 2, parts[0]+"/"+parts[1])
	}
	return s.importing(parts[0], parts[1:]), true
}
