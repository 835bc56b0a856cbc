package version

import (
	"cmp"
	"strconv"
	"strings"
)

// apiVersion is a date such as 2031-04-01-preview, or a Kubernetes version such as v1beta2.
type apiVersion struct {
	dated bool
	// number is the date as YYYYMMDD, or the major version.
	number int
	// stage is empty for a stable version.
	stage  string
	serial int
}

// CompareAPI is a total order on API versions, oldest first. A preview comes before the stable version of
// the same date or number. Text that is no API version, the empty string included, comes first of all.
// Two spellings of one version are ordered by their text; compare [NormalAPI] forms to equate them.
func CompareAPI(a, b string) int {
	if a == b {
		return 0
	}
	x, xOK := parseAPI(a)
	y, yOK := parseAPI(b)
	return cmp.Or(falseFirst(xOK, yOK), x.compare(y), strings.Compare(a, b))
}

// PreviewAPI reports whether v is a preview, alpha or beta API version.
func PreviewAPI(v string) bool {
	parsed, _ := parseAPI(v)
	return parsed.stage != ""
}

// NormalAPI spells a dated API version as 2031-04-01-preview, and returns anything else unchanged.
func NormalAPI(v string) string {
	parsed, _ := parseAPI(v)
	if !parsed.dated {
		return v
	}
	date := strconv.Itoa(parsed.number)
	normal := date[:4] + "-" + date[4:6] + "-" + date[6:]
	if parsed.stage != "" {
		normal += "-" + parsed.stage
	}
	if parsed.serial != 0 {
		normal += strconv.Itoa(parsed.serial)
	}
	return normal
}

func (a apiVersion) compare(b apiVersion) int {
	return cmp.Or(
		falseFirst(a.dated, b.dated),
		cmp.Compare(a.number, b.number),
		falseFirst(a.stage == "", b.stage == ""),
		strings.Compare(a.stage, b.stage),
		cmp.Compare(a.serial, b.serial),
	)
}

// parseAPI uses no regular expression, because sorting a large SDK's symbols calls it millions of times.
func parseAPI(v string) (apiVersion, bool) {
	const dateDigits = len("20310401")
	rest, prefixed := strings.CutPrefix(v, "v")
	if len(rest) >= len("2031-04-01") && isSeparator(rest[4]) && isSeparator(rest[7]) {
		rest = rest[:4] + rest[5:7] + rest[8:]
	}
	digits, rest := cutRun(rest, '0', '9')
	number, err := strconv.Atoi(digits)
	dated := len(digits) == dateDigits && digits[0] != '0'
	if err != nil || !dated && !prefixed {
		return apiVersion{}, false
	}
	if rest != "" && isSeparator(rest[0]) {
		rest = rest[1:]
	}
	parsed := apiVersion{dated: dated, number: number}
	parsed.stage, rest = cutRun(strings.ToLower(rest), 'a', 'z')
	if rest != "" {
		if parsed.serial, err = strconv.Atoi(strings.TrimLeft(rest, ".-")); err != nil {
			return apiVersion{}, false
		}
	}
	return parsed, true
}

func isSeparator(c byte) bool { return c == '-' || c == '_' }

// cutRun splits s after its leading bytes from low to high.
func cutRun(s string, low, high byte) (run, rest string) {
	i := 0
	for i < len(s) && low <= s[i] && s[i] <= high {
		i++
	}
	return s[:i], s[i:]
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
