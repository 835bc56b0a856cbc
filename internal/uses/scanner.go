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
}

func (p *program) scan(found *findings) {
	sc := &scanner{program: p, found: found, shared: map[string][][]string{}}
	scopes := make([]*scope, len(p.files))
	for i, file := range p.files {
		scopes[i] = &scope{codeFile: file, scanner: sc, names: map[string][][]string{}, consumed: make([]bool, len(file.tokens))}
		scopes[i].readImports()
		for name, paths := range scopes[i].names {
			all := append(sc.shared[name], paths...)
			slices.SortFunc(all, slices.Compare)
			sc.shared[name] = slices.CompactFunc(all, slices.Equal)
		}
	}
	for _, s := range scopes {
		s.readMentions()
	}
}

func (s *scope) readMentions() {
	for i := 0; i < len(s.tokens); i++ {
		if text, ok := s.literal(i); ok && tokenLike.MatchString(text) {
			s.found.written(token{text, s.place(i)})
		}
		if s.is(i, syntax.Name) && !s.consumed[i] {
			chain, next := s.dotted(i)
			s.readChain(chain, i, next)
			i = next - 1
		}
	}
}

// readChain follows a dotted name, whose tokens are [start, end).
func (s *scope) readChain(chain []string, start, end int) {
	mention := func(modules [][]string, members []string, whole bool) {
		for _, module := range modules {
			s.found.mention(slices.Concat(module, members), s.place(start), whole)
		}
	}
	mention(s.stars, chain, false)
	if own, imported := s.names[chain[0]]; imported && !s.isDot(start-1) {
		mention(own, chain[1:], len(chain) > 1 || !s.isLabel(start))
		return
	}
	// The name may have come through another of the program's files. It may as well be some variable, so
	// it stands for a whole module only where it is about to get a name that nothing here tracks.
	for i, name := range chain {
		mention(s.shared[name], chain[i+1:], s.text(end) == "as")
	}
}

// isLabel reports whether the name at i is being given a value, as a variable, argument or key, not read.
func (s *scope) isLabel(i int) bool {
	return s.text(i+1) == "=" || s.text(i+1) == ":" && slices.Contains([]string{"{", ",", "(", ";"}, s.text(i-1))
}
