package uses

import (
	"cmp"
	"strings"
)

// origin is where an import comes from.
type origin uint8

const (
	// compared is the package under comparison.
	compared origin = iota
	// foreign is another Pulumi package. Its names lead nowhere, whatever they stand for in the program's other files.
	foreign
	// relay is any other module. It may be one of the program's files, passing on what it imports.
	relay
)

// scope is what one file imports. Paths lead from the compared package's root, or from a relay.
type scope struct {
	*codeFile
	*scanner
	// names are those from Pulumi packages.
	names map[string][][]string
	// relayed are the names from relays, with "*" if the file takes all of one's names.
	relayed map[string]bool
	// relayUses wait until it is known what every file imports.
	relayUses []relayUse
	// consumed marks the tokens of the imports themselves.
	consumed []bool
	// origin is that of the import being read.
	origin origin
}

// relayUse holds the arguments of a call to [scope.use].
type relayUse struct {
	path  []string
	at    int
	whole bool
}

// importing starts on an import of a package's module, and returns the module's path.
func (s *scope) importing(pkg string, module []string) []string {
	switch pkg = cmp.Or(s.program.aliases[pkg], pkg); {
	case s.found.index.isPackage(pkg):
		s.origin = compared
	case strings.HasPrefix(pkg, "@pulumi/") || strings.HasPrefix(pkg, "pulumi_"):
		s.origin = foreign
	default:
		s.origin, module = relay, nil
	}
	return module
}

// use records what an import refers to. See [index.resolve] for whole.
func (s *scope) use(path []string, at int, whole bool) {
	switch s.origin {
	case compared:
		s.found.mention(path, s.place(at), whole)
	case relay:
		s.relayUses = append(s.relayUses, relayUse{path, at, whole})
	}
}

// bind gives path a local name. Importing a symbol uses it: the import fails once the symbol is gone. Where
// other files would know a module by a name that nothing here tracks, all of it is used.
func (s *scope) bind(name string, path []string, at int) {
	untracked := name == "default"
	switch s.origin {
	case compared:
		s.names[name] = append(s.names[name], path)
	case foreign:
		if _, bound := s.names[name]; !bound {
			s.names[name] = nil
		}
	case relay:
		s.relayed[name] = true
		untracked = len(path) > 0 && path[len(path)-1] != name
	}
	s.use(path, at, untracked)
}

// bindAll imports every name of a module.
func (s *scope) bindAll(module []string) {
	switch s.origin {
	case compared:
		s.stars = append(s.stars, module)
	case relay:
		s.relayed["*"] = true
	}
}
