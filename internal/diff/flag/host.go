package flag

import (
	"bytes"
	"net/netip"
	"regexp"
	"strings"

	"deltadoc/internal/model"
)

var (
	schemes = setOf("http https ws wss ftp ftps sftp ssh git tcp udp")
	// These hosts name XML namespaces and schema dialects, which nothing contacts.
	namespaceHosts = setOf("localhost www.w3.org json-schema.org schemas.xmlsoap.org schemas.microsoft.com schemas.openxmlformats.org purl.org")
	// These serve only manuals and standards, so a link to one sends nothing to a package's author.
	manualHosts = setOf("python.org www.python.org docs.python.org peps.python.org packaging.python.org pip.pypa.io setuptools.pypa.io " +
		"developer.mozilla.org docs.npmjs.com www.typescriptlang.org tc39.es learn.microsoft.com docs.microsoft.com docs.aws.amazon.com " +
		"docs.github.com www.pulumi.com en.wikipedia.org www.rfc-editor.org tools.ietf.org datatracker.ietf.org www.unicode.org " +
		"spdx.org semver.org opensource.org www.apache.org www.gnu.org")
	urlHost  = regexp.MustCompile(`^(?:[^/\s"'?#]*@)?([\pL\pN][-\pL\pN_.]*|\[[0-9A-Fa-f:.]+\])`)
	bareHost = regexp.MustCompile(`^[a-z]?["'\x60]((?:[-A-Za-z0-9]+\.)+[A-Za-z0-9]+)(?::\d+)?["'\x60]$`)
	// download marks a string of several words as a command or code, not a sentence.
	download = regexp.MustCompile(`(?i)\b(curl|wget|iwr|irm|Invoke-\w+|certutil|git clone|pip3? install|fetch\(|urlopen\(|src=)`)
	// hostWords are the names before a string that make it a host.
	hostWords = setOf("host hostname HOST HOSTNAME connect createConnection create_connection lookup resolve4 gethostbyname HTTPConnection HTTPSConnection SMTP FTP")
)

// hosts records the hosts in a string of code. A link in a sentence, such as an error message, is documentation.
func (s *stream) hosts(text []byte) {
	if bytes.Contains(text, []byte("://")) {
		if s.joined.spaces < 3 && !s.describesPackage() || download.Match(text) {
			s.urls(text, s.offset())
		}
		return
	}
	if len(text) > 256 || bytes.IndexByte(text, '.') < 0 {
		return
	}
	if m := bareHost.FindSubmatch(text); m != nil && s.takesHost() {
		s.host(string(m[1]), s.offset())
	}
}

// describesPackage holds for the addresses that packages give of themselves.
func (s *stream) describesPackage() bool {
	if s.inSetup {
		return s.after("=") || s.after(":")
	}
	name := string(s.text(s.earliest))
	return s.after("=") && (name == "__url__" || name == "__uri__" || name == "__homepage__") || s.after(":") && name == "homepage"
}

// takesHost looks at the few words before a string on its line.
func (s *stream) takesHost() bool {
	const reach = 32
	before := s.code[max(0, s.token.Start-reach):s.token.Start]
	before = bytes.TrimRight(before, " \t\r\n:=(\"'")
	// A port may come first.
	before = bytes.TrimRight(before, " ,0123456789(")
	start := bytes.LastIndexFunc(before, func(r rune) bool { return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') })
	return hostWords[string(before[start+1:])]
}

// urls records the host of each address in text.
func (in *inspection) urls(text []byte, offset int) {
	const longestAuthority = 512
	for from := 0; ; {
		i := bytes.Index(text[from:], []byte("://"))
		if i < 0 {
			return
		}
		end := from + i
		start := end
		for start > from && 'a' <= text[start-1]|0x20 && text[start-1]|0x20 <= 'z' {
			start--
		}
		from = end + len("://")
		if m := urlHost.FindSubmatch(text[from:min(from+longestAuthority, len(text))]); m != nil && schemes[strings.ToLower(string(text[start:end]))] {
			// Text with its escapes decoded is no longer than its source, so this stays inside the literal.
			in.host(string(m[1]), min(offset+start, len(in.src)))
		}
	}
}

func (in *inspection) host(name string, offset int) {
	name = strings.TrimRight(strings.ToLower(name), ".")
	ip, err := netip.ParseAddr(strings.Trim(name, "[]"))
	if namespaceHosts[name] || manualHosts[name] || ip.IsLoopback() || ip.IsUnspecified() || err != nil && !strings.Contains(name, ".") {
		return
	}
	in.add(model.SignalNetworkHost, name, offset, "Names the host "+quote(name)+", to which code could send data. The old release's code never did.")
}
