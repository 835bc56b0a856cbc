package flag

import (
	"bytes"

	"deltadoc/internal/syntax"
)

// joined follows a text that is written as several literals, side by side or added up.
type joined struct {
	// spaces tells a sentence from an address. A literal that starts with an address adds none.
	spaces int
	run    run
}

// join takes in the current literal.
func (s *stream) join(text []byte) {
	isLiteral := func(t syntax.Token) bool { return t.Kind == syntax.String || t.Kind == syntax.Template }
	if !isLiteral(s.previous) && !(s.after("+") && isLiteral(s.earliest)) {
		s.joined = joined{}
	}
	if bytes.IndexByte(text, ' ') >= 0 && !bytes.HasPrefix(bytes.TrimLeft(text, "bfrBFR\"'`"), []byte("http")) {
		s.joined.spaces += bytes.Count(text, []byte(" "))
	}
	// Most strings are too short to hold a blob, and are not continued.
	if s.joined.run.length == 0 && len(text) < shortRun && (len(text) < minPiece || !s.continued()) {
		return
	}
	open := bytes.IndexAny(text, "\"'`")
	s.extend(&s.joined.run, bytes.Trim(text[open:], string(text[open])), s.offset()+open+1)
	if !s.continued() {
		s.finish(&s.joined.run)
	}
}

// continued reports whether another literal is joined to the current one.
func (s *stream) continued() bool {
	if rest := s.code[s.token.End:]; len(rest) == 0 || rest[0] == ',' || rest[0] == ')' || rest[0] == ']' || bytes.HasPrefix(rest, []byte(" }")) {
		return false
	}
	ahead := s.scanner
	t := ahead.NextCode()
	if t.Is(s.code, "+") {
		t = ahead.NextCode()
	}
	return t.Kind == syntax.String || t.Kind == syntax.Template
}
