package flag

import (
	"bytes"
	"path"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

var (
	// scripts are searched line by line, for want of a tokenizer.
	scripts = setOf(".sh .bash .zsh .ps1 .bat .cmd .gyp .gypi .pth .rb .pl .php")
	// otherCode is searched for bidirectional characters only.
	otherCode = setOf(".c .h .cc .cpp .hpp .go .rs .java .kt .cs .swift .pyx .vue .svelte")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// mayBeCode judges by name. A file with no extension may start with a shebang.
func mayBeCode(file *model.File) bool {
	extension := strings.ToLower(path.Ext(file.Path))
	return file.Mode != model.Symlink && (syntax.LanguageOf(file.Path) != syntax.None ||
		extension == "" || scripts[extension] || otherCode[extension] || path.Base(file.Path) == "package.json")
}

// inspection collects the findings of one file.
type inspection struct {
	src      []byte
	lang     syntax.Language
	edits    []model.Edit
	findings findings
	// setupScript says that the file is a setup.py, whose call of setup describes the package.
	setupScript bool
	// ownFunction says that JavaScript's Function has been declared or imported as something else.
	ownFunction bool
}

// add counts a fact. Its place is the first in a changed line, or else the first.
func (in *inspection) add(signal model.Signal, key string, offset int, message string) {
	if in.findings == nil {
		in.findings = findings{}
	}
	f := in.findings[fact{signal, key}]
	if f.count++; f.count == 1 || !in.touched(f.offset, f.offset+1) && in.touched(offset, offset+1) {
		f.offset, f.message = offset, message
	}
	in.findings[fact{signal, key}] = f
}

// inspect returns all the findings of a file, in time linear in its size.
func inspect(file string, src []byte, edits []model.Edit) findings {
	in := inspection{src: src, edits: edits, lang: syntax.LanguageOf(file), setupScript: path.Base(file) == "setup.py"}
	isScript := scripts[strings.ToLower(path.Ext(file))]
	if in.lang == syntax.None && bytes.HasPrefix(src, []byte("#!")) {
		in.lang, isScript = interpreted(src), true
	}
	switch {
	case syntax.IsDeclaration(file):
		// Nothing runs a declaration file, unless code loads it by name, which is flagged there.
	case in.lang != syntax.None:
		in.coding()
		in.tokens(0, len(src))
	case isScript:
		in.scriptLines()
	case path.Ext(file) == "":
		return nil
	}
	in.bidirectional()
	return in.findings
}

// interpreted returns the language that a shebang names.
func interpreted(src []byte) syntax.Language {
	switch line, _, _ := bytes.Cut(src, []byte("\n")); {
	case bytes.Contains(line, []byte("python")):
		return syntax.Python
	case bytes.Contains(line, []byte("node")):
		return syntax.JavaScript
	}
	return syntax.None
}

func (in *inspection) scriptLines() {
	var blob run
	offset := 0
	for line := range bytes.Lines(in.src) {
		if code := bytes.TrimSpace(line); len(code) > 0 && code[0] != '#' {
			in.urls(line, offset)
			in.extend(&blob, line, offset)
			in.invisible(offset, offset+len(line), true)
		}
		offset += len(line)
	}
	in.finish(&blob)
}
