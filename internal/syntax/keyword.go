package syntax

// IsKeyword reports whether name is reserved in lang, or is one of the words that TypeScript's
// declarations are built from. It cannot tell when such a word serves as the name of a member.
func IsKeyword(lang Language, name []byte) bool {
	switch string(name) {
	case "as", "async", "await", "break", "class", "continue", "else", "finally", "for", "from", "if",
		"import", "in", "return", "try", "while", "with", "yield":
		return lang != None
	case "False", "None", "True", "and", "assert", "def", "del", "elif", "except", "global", "is",
		"lambda", "nonlocal", "not", "or", "pass", "raise":
		return lang == Python
	case "abstract", "case", "catch", "const", "debugger", "declare", "default", "delete", "do", "enum",
		"export", "extends", "false", "function", "implements", "instanceof", "interface", "keyof", "let",
		"namespace", "new", "null", "of", "private", "protected", "public", "readonly", "static", "super",
		"switch", "this", "throw", "true", "typeof", "undefined", "var", "void":
		return lang == JavaScript
	}
	return false
}
