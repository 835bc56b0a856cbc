package text

import "regexp"

var (
	// userInfo runs to the last "@" before the path, since a password may hold one.
	userInfo = regexp.MustCompile(`(://)[^/\s]*@`)
	urlQuery = regexp.MustCompile(`(://[^\s?'"]*)\?[^\s'"]*`)
)

// WithoutCredentials removes the user, password and query of each URL in s, any of which may be a credential.
func WithoutCredentials(s string) string {
	return urlQuery.ReplaceAllString(userInfo.ReplaceAllString(s, "$1"), "$1")
}
