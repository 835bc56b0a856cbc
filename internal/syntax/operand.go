package syntax

// operandDue reports whether JavaScript expects an operand after the last token, so that a slash starts
// a regular expression, and whether the tokens alone settle that.
func (s *Scanner) operandDue() (due, sure bool) {
	switch s.last.Kind {
	case EOF:
		return true, true
	case Name:
		return s.operandDueAfterName()
	case Punct:
		return s.operandDueAfterPunct()
	}
	return false, true
}

func (s *Scanner) operandDueAfterName() (due, sure bool) {
	if s.lastIsMember() {
		return false, true
	}
	switch string(s.last.Text(s.src)) {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "default",
		"do", "else", "extends", "break", "continue", "debugger":
		return true, true
	case "await", "yield", "of":
		// These are also ordinary names.
		return true, false
	}
	return false, true
}

func (s *Scanner) operandDueAfterPunct() (due, sure bool) {
	switch string(s.last.Text(s.src)) {
	case ")":
		return s.closedHead, true
	case "]":
		return false, true
	case "}":
		// The end of a block, or of an object or function that is divided.
		return true, false
	case "++", "--":
		return false, false
	case "<":
		// The closing tag of JSX, far more often than a comparison with a regular expression.
		return false, false
	case ">":
		return true, false
	case "!":
		// TypeScript writes its non-null assertion directly after an operand.
		before := s.beforeLast
		if before.End != s.last.Start || before.Kind == EOF {
			return true, true
		}
		if before.Is(s.src, ")") || before.Is(s.src, "]") || before.Kind == Name && !IsKeyword(JavaScript, before.Text(s.src)) {
			return s.closedHead && before.Is(s.src, ")"), false
		}
	}
	return true, true
}

// lastIsMember reports whether the last name follows a dot, and so is no keyword.
func (s *Scanner) lastIsMember() bool {
	return s.beforeLast.Is(s.src, ".") || s.beforeLast.Is(s.src, "?.")
}

// parenthesis tracks which parentheses hold the head of a statement, after which an operand is due.
func (s *Scanner) parenthesis(c byte) {
	if c == ')' {
		s.closedHead = s.heads&1 == 1
		s.heads >>= 1
		return
	}
	if s.heads>>63 == 1 {
		s.guessed = true
	}
	s.heads <<= 1
	switch string(s.last.Text(s.src)) {
	case "if", "for", "while", "with":
		if !s.lastIsMember() {
			s.heads |= 1
		}
	case "await":
		if s.beforeLast.Is(s.src, "for") {
			s.heads |= 1
		}
	}
}

// startsLine reports whether no token stands before i on its line.
func (s *Scanner) startsLine(i int) bool {
	gap := s.src[s.last.End:i]
	return s.last.Kind == EOF || LineBreak(JavaScript, gap) < len(gap)
}
