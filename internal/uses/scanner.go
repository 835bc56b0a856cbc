package uses

import (
	"slices"

	"deltadoc/internal/syntax"
)

// scanner finds where one program's code mentions the compared package.
type scanner struct {
	program *program
	found   *findings
	// shared are the names that any file imports from the package, which its other files may import in turn.
	shared map[string][][]string
	// stars are the modules all of whose names any file imports.
	stars [][]string
}

func (p *program) scan(found *findings) {
	sc := &scanner{program: p, found: found, shared: map[string][][]string{}}
	scopes := make([]*scope, len(p.files))
	for i, file := range p.files {
		scopes[i] = &scope{codeFile: file, scanner: sc, names: map[string][][]string{}, relayed: map[string]bool{}, consumed: make([]bool, len(file.tokens))}
		scopes[i].readImports()
		for name, paths := range scopes[i].names {
			sc.shared[name] = distinct(append(sc.shared[name], paths...))
		}
	}
	sc.stars = distinct(sc.stars)
	for _, s := range scopes {
		s.readMentions()
	}
}

func distinct(paths [][]string) [][]string {
	slices.SortFunc(paths, slices.Compare)
	return slices.CompactFunc(paths, slices.Equal)
}

func (s *scope) readMentions() {
	for _, use := range s.relayUses {
		s.mentionShared(use.path, use.at, use.whole)
	}
	for i := 0; i < len(s.tokens); i++ {
		if text, ok := s.literal(i); ok && tokenLike.MatchString(text) {
			s.found.written(token{text, s.place(i)})
		}
		if s.is(i, syntax.Name) && !s.consumed[i] {
			chain, next := s.dotted(i)
			s.readChain(chain, i)
			i = next - 1
		}
	}
}

// readChain follows the dotted name at start.
func (s *scope) readChain(chain []string, start int) {
	isRead := len(chain) > 1 || !s.isLabel(start)
	if own, imported := s.names[chain[0]]; imported && !s.isDot(start-1) {
		s.mention(own, chain[1:], start, isRead)
		return
	}
	// The name may have come through another of the program's files. Unless this one imports it, it may as
	// well be some variable, and does not stand for a whole module.
	s.mentionShared(chain, start, isRead && (s.relayed[chain[0]] || s.relayed["*"]))
}

// mentionShared takes each name of a chain for what the program's files import under it.
func (s *scope) mentionShared(chain []string, at int, whole bool) {
	s.mention(s.stars, chain, at, false)
	for i, name := range chain {
		s.mention(s.shared[name], chain[i+1:], at, whole)
	}
}

func (s *scope) mention(modules [][]string, members []string, at int, whole bool) {
	for _, module := range modules {
		s.found.mention(slices.Concat(module, members), s.place(at), whole)
	}
}

// isLabel reports whether the name at i is being given a value, as a variable, argument or key, not read.
func (s *scope) isLabel(i int) bool {
	return s.text(i+1) == "=" || s.text(i+1) == ":" && slices.Contains([]string{"{", ",", "(", ";"}, s.text(i-1))
}
