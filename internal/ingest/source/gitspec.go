package source

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"deltadoc/internal/version"
)

// gitSpec is REPO@REF[:SUBDIR].
type gitSpec struct {
	// repo is a path or an address, which may hold a credential. shown is fit for a reader.
	repo, shown string
	remote      bool
	ref, subdir string
}

// scpLike matches the start of git's short form of an SSH address, [USER@]HOST:PATH.
var scpLike = regexp.MustCompile(`^([^/@:]+@)?[^/@:]{2,}:`)

var errGitSpec = errors.New("a git source is written git:REPO@REF or git:REPO@REF:SUBDIR, as in git:.@v1.2.0:sdk")

func parseGitSpec(address, baseDir string) (gitSpec, error) {
	if strings.HasPrefix(address, "//") {
		address = "git:" + address
	}
	at, remote := repoEnd(address, baseDir)
	if at <= 0 {
		return gitSpec{}, errGitSpec
	}
	spec := gitSpec{repo: address[:at], remote: remote}
	spec.ref, spec.subdir, _ = strings.Cut(address[at+1:], ":")
	spec.ref, spec.subdir = strings.TrimSpace(spec.ref), strings.Trim(path.Clean("/"+spec.subdir), "/")
	if spec.ref == "" || spec.ref[0] == '-' || strings.ContainsAny(address, "\r\n\x00") {
		return gitSpec{}, errGitSpec
	}
	var err error
	spec.shown, err = showRepo(spec)
	return spec, err
}

// repoEnd returns the index of the "@" that ends the repository, or -1. Each of the three parts may hold one.
func repoEnd(address, baseDir string) (at int, remote bool) {
	after := func(start int) int {
		if at := strings.IndexByte(address[start:], '@'); at >= 0 {
			return start + at
		}
		return -1
	}
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.Contains(scheme, "@") {
		authority, _, _ := strings.Cut(rest, "/")
		return after(len(scheme) + len("://") + len(authority)), true
	}
	host := scpLike.FindString(address)
	// "git" is the usual user of a host, even beside a folder of that name.
	if strings.HasPrefix(host, "git@") {
		return after(len(host)), true
	}
	for at := after(0); at >= 0; at = after(at + 1) {
		// After a slash, "@" rather starts a folder such as node_modules/@scope.
		if strings.HasSuffix(address[:at], "/") && after(at+1) >= 0 {
			continue
		}
		if stat, err := os.Stat(under(baseDir, address[:at])); err == nil && stat.IsDir() {
			return at, false
		}
	}
	if at := after(len(host)); host != "" && at >= 0 {
		return at, true
	}
	return after(0), false
}

func showRepo(spec gitSpec) (string, error) {
	if !spec.remote {
		return localLabel(spec.repo), nil
	}
	if !strings.Contains(spec.repo, "://") {
		return spec.repo[strings.IndexByte(spec.repo, '@')+1:], nil
	}
	address, err := url.Parse(spec.repo)
	if err != nil {
		return "", errors.New("the address of a git source is not valid; escape any special characters in its password")
	}
	if address.Scheme == "file" {
		return filepath.Base(address.Path), nil
	}
	address.User, address.RawQuery, address.Fragment = nil, "", ""
	return address.String(), nil
}

// label names the release at ref.
func (s gitSpec) label(ref string) string { return s.labelPrefix() + ref + s.labelSuffix() }

func (s gitSpec) labelPrefix() string { return "git:" + s.shown + "@" }

func (s gitSpec) labelSuffix() string {
	if s.subdir == "" {
		return ""
	}
	return ":" + s.subdir
}

// tagFilter returns the test for the tags that ref selects, or nil if it names one revision. A selection is
// a pattern, a range, or both: "v*", ">=1.2", "sdk/v* >=1.2".
func (s gitSpec) tagFilter(q query) (func(tag string) bool, error) {
	pattern, bounds, _ := strings.Cut(s.ref, " ")
	switch {
	case strings.ContainsAny(s.ref[:1], "<>=!^~"):
		pattern, bounds = "*", s.ref
	case !strings.ContainsAny(pattern, "*?["):
		return nil, nil
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, errors.New("the tag pattern is malformed")
	}
	within, err := version.SemverRange(cmp.Or(strings.TrimSpace(bounds), "*"))
	if err != nil {
		return nil, err
	}
	wanted := q.narrow(within)
	return func(tag string) bool {
		matches, _ := path.Match(pattern, tag)
		v := versionIn(tag)
		// Unless the pattern asks for it, the number in build-5 or nightly-20310401 is no version.
		counter := pattern == "*" && !strings.ContainsAny(v, ".-") && v != tag
		return matches && v != "" && !counter && wanted(v)
	}, nil
}
