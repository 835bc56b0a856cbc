package flag

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

var pythonModules = accessTable(
	"subprocess multiprocessing pty ctypes cffi pexpect os.system os.popen os.fork os.startfile os.posix_spawn os.posix_spawnp "+
		"os.execl os.execle os.execlp os.execv os.execve os.execvp os.execvpe os.spawnl os.spawnlp os.spawnv os.spawnve os.spawnvp "+
		"asyncio.create_subprocess_exec asyncio.create_subprocess_shell",
	"socket ssl socketserver http.client http.server urllib.request urllib2 urllib3 ftplib smtplib telnetlib xmlrpc webbrowser "+
		"requests httpx aiohttp paramiko websocket websockets asyncio.open_connection",
	"os shutil pathlib tempfile glob winreg",
)

// runners are the functions, beyond eval and exec, that turn data into running code.
var runners = setOf("marshal.loads marshal.load runpy.run_path")

func (s *stream) pythonName(name []byte, plain bool) {
	if !plain {
		// Python reads names in this normal form, so styled letters spell eval too.
		name = norm.NFKC.Bytes(name)
	}
	switch string(name) {
	case "eval", "exec":
		builtin := !s.after(".") || s.earliest.Is(s.code, "builtins") || s.earliest.Is(s.code, "__builtins__")
		if builtin && !s.after("def") && !s.before("=") && (s.before("(") || !s.before(":")) {
			s.dynamicCode(string(name))
		}
	case "plugin_download_url", "get_plugin_download_url":
		s.pluginSource()
	case "setup":
		s.inSetup = s.inSetup || s.setupScript && s.before("(")
	case "from":
		s.importFrom()
	case "import":
		if s.previous.Kind != syntax.Name && !s.after(".") && !s.after("...") {
			ahead := s.scanner
			s.importList(&ahead, "")
		}
	case "__import__", "import_module":
		if module, ok := s.stringArgument(); ok {
			s.pythonModule(module)
		} else if name[0] == '_' && s.before("(") {
			s.dynamicCode("__import__")
		}
	case "getattr":
		if call := s.arguments(); strings.Contains(call, "builtins") && (strings.Contains(call, "exec") || strings.Contains(call, "eval")) {
			s.dynamicCode("getattr on the builtins")
		}
	case "os", "asyncio", "urllib", "http", "marshal", "runpy":
		if ahead := s.scanner; ahead.NextCode().Is(s.code, ".") {
			s.member(string(name) + "." + string(s.text(ahead.NextCode())))
		}
	}
}

func (s *stream) member(name string) {
	s.uses(pythonModules, name)
	if runners[name] {
		s.dynamicCode(name)
	}
}

// importFrom reads an absolute "from module import names".
func (s *stream) importFrom() {
	ahead := s.scanner
	if module, next := s.dotted(&ahead, ahead.NextCode()); module != "" && next.Is(s.code, "import") {
		s.importList(&ahead, module+".")
	}
}

// importList reads the names that follow "import", each of which may have an "as".
func (s *stream) importList(ahead *syntax.Scanner, prefix string) {
	for t := ahead.NextCode(); ; t = ahead.NextCode() {
		if t.Is(s.code, "(") {
			t = ahead.NextCode()
		}
		name, next := s.dotted(ahead, t)
		s.pythonModule(prefix + name)
		if next.Is(s.code, "as") {
			ahead.NextCode()
			next = ahead.NextCode()
		}
		if !next.Is(s.code, ",") {
			return
		}
	}
}

// dotted reads a dotted name from t on, and returns the token after it.
func (s *stream) dotted(ahead *syntax.Scanner, t syntax.Token) (string, syntax.Token) {
	// No module of interest lies deeper, but the rest must be passed.
	const deepest = 3
	var parts []string
	for t.Kind == syntax.Name && !syntax.IsKeyword(s.lang, s.text(t)) {
		if len(parts) < deepest {
			parts = append(parts, norm.NFKC.String(string(s.text(t))))
		}
		if t = ahead.NextCode(); !t.Is(s.code, ".") {
			break
		}
		t = ahead.NextCode()
	}
	return strings.Join(parts, "."), t
}

// pythonModule records a module and the packages around it.
func (s *stream) pythonModule(name string) {
	for i, c := range name {
		if c == '.' {
			s.uses(pythonModules, name[:i])
		}
	}
	s.member(name)
}

// coding flags an encoding under which the bytes on the screen are not the code that runs.
func (in *inspection) coding() {
	if in.lang != syntax.Python {
		return
	}
	if name, plain := syntax.Coding(in.src); !plain {
		in.add(model.SignalHiddenText, name, 0, "This file declares the encoding "+quote(name)+", in which what looks like a comment or string can be code.")
	}
}
