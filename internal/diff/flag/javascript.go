package flag

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

var (
	nodeModules = accessTable(
		"child_process cluster worker_threads vm inspector execa cross-spawn shelljs node-pty",
		"http https http2 net tls dgram dns undici axios node-fetch got request superagent ws",
		"fs fs-extra graceful-fs",
	)
	nodeGlobals = accessTable(
		"process.binding process.dlopen process.execve Bun.spawn Deno.Command",
		"fetch XMLHttpRequest WebSocket navigator.sendBeacon",
		"",
	)
	globalObjects = setOf("globalThis global window self")
	declarers     = setOf("class const let var function as import")
	// decoding is how a module's name is kept from a reader.
	decoding = regexp.MustCompile(`Buffer\.from|atob\(|fromCharCode|fromCodePoint|\.reverse\(|unescape\(|\]\.join\(`)
	// notScripts are the extensions of files that reviewers and folds take for data.
	notScripts = setOf(".map .tsbuildinfo .md .txt .log .dat .png .jpg")
)

func (s *stream) javaScriptName(name []byte) {
	if bytes.IndexByte(name, '\\') >= 0 {
		value, _ := syntax.Unquote(s.lang, []byte(`"`+string(name)+`"`))
		name = []byte(value)
	}
	switch string(name) {
	case "eval":
		if s.isGlobal() {
			s.dynamicCode("eval")
		}
	case "Function":
		s.function()
	case "runInThisContext", "runInNewContext", "runInContext", "compileFunction", "_compile":
		if s.after(".") && s.before("(") && (name[0] != '_' || s.earliest.Is(s.code, "module")) {
			s.dynamicCode(string(name))
		}
	case "constructor":
		if _, ok := s.stringArgument(); ok && s.after(".") {
			s.dynamicCode("a function's constructor")
		}
	case "import":
		s.typesOnly = s.before("type") || s.after("typeof")
		s.load()
	case "pluginDownloadURL":
		s.pluginSource()
	case "export":
		s.typesOnly = s.before("type")
	case "require", "__require", "__non_webpack_require__", "getBuiltinModule":
		s.typesOnly = false
		s.load()
	case "fetch", "XMLHttpRequest", "WebSocket":
		if s.isGlobal() && (s.before("(") || s.after("new")) {
			s.uses(nodeGlobals, string(name))
		}
	case "binding", "dlopen", "execve", "spawn", "Command", "sendBeacon":
		if s.after(".") {
			s.uses(nodeGlobals, string(s.text(s.earliest))+"."+string(name))
		}
	}
}

// isGlobal tells a use of a global from a member, key, method or function of the same name.
func (s *stream) isGlobal() bool {
	if s.after(".") || s.after("?.") {
		return globalObjects[string(s.text(s.earliest))]
	}
	startsMember := s.after("{") || s.after(",") || s.after(";") || s.after("}")
	return !s.after("function") && !(startsMember && s.before(":")) && !s.hasBody()
}

// hasBody reports whether parameters follow, and then a body or a return type on the same line.
func (s *stream) hasBody() bool {
	const enough = 64
	ahead := s.scanner
	if !ahead.NextCode().Is(s.code, "(") || s.after("?") || s.after("case") || s.after("extends") {
		return false
	}
	for depth, seen := 1, 0; seen < enough; seen++ {
		t := ahead.NextCode()
		if t.Is(s.code, "(") {
			depth++
		} else if t.Is(s.code, ")") {
			depth--
		}
		if depth == 0 {
			next := ahead.NextCode()
			gap := s.code[t.End:next.Start]
			return syntax.LineBreak(s.lang, gap) == len(gap) && (next.Is(s.code, "{") || next.Is(s.code, ":") && s.previous.Kind != syntax.Punct ||
				next.Is(s.code, ":") && (s.after("{") || s.after("}") || s.after(";")))
		}
	}
	return false
}

// function tells the Function constructor from a class of that name, as cloud SDKs have.
func (s *stream) function() {
	if declarers[string(s.text(s.previous))] || (s.after("{") || s.after(",")) && (s.before("}") || s.before(",")) {
		s.ownFunction = true
		return
	}
	if !s.before("(") || !s.isGlobal() {
		return
	}
	// Bundlers find the global object this way.
	if source, literal := s.stringArgument(); source != "return this" && (literal || !s.ownFunction) {
		s.dynamicCode("Function")
	}
}

// load inspects a call that loads a module.
func (s *stream) load() {
	if module, ok := s.stringArgument(); ok {
		s.module(module)
	} else if s.before("(") && decoding.MatchString(s.arguments()) {
		s.dynamicCode(string(s.text(s.token)) + " with a decoded name")
	}
}

func (s *stream) module(name string) {
	switch {
	case s.typesOnly:
	case strings.HasPrefix(name, "data:"):
		s.add(model.SignalDynamicCode, name, s.offset(), "Loads a module from a data address, which runs a string as code.")
	case strings.HasPrefix(name, ".") && (syntax.IsDeclaration(name) || notScripts[path.Ext(name)]):
		if s.token.Is(s.code, "require") {
			s.add(model.SignalDynamicCode, name, s.offset(), "Loads "+quote(name)+", which Node runs as JavaScript though its name says otherwise.")
		}
	default:
		name, _, _ = strings.Cut(strings.TrimPrefix(name, "node:"), "/")
		s.uses(nodeModules, name)
	}
}

// javaScriptString inspects a string that names a module or a global.
func (s *stream) javaScriptString() {
	// A require function goes by many names, but these arguments give it away.
	text := s.text(s.token)
	telling := s.after("(") && (bytes.HasPrefix(text[1:], []byte("node:")) || bytes.HasPrefix(text[1:], []byte("child_process")))
	if s.after("from") || s.after("import") || telling && s.before(")") {
		if name, ok := syntax.Unquote(s.lang, text); ok {
			s.module(name)
		}
	} else if s.after("[") && globalObjects[string(s.text(s.earliest))] {
		if name, _ := syntax.Unquote(s.lang, text); name == "eval" || name == "Function" {
			s.dynamicCode(name)
		}
	}
}
