package source

import "regexp"

var (
	// userInfo runs to the last "@" before the path, since a password may hold one.
	userInfo = regexp.MustCompile(`(://)[^/\s]*@`)
	urlQuery = regexp.MustCompile(`(://[^\s?'"]*)\?[^\s'"]*`)
	// absolutePath captures what precedes a path, and the path's last element.
	absolutePath = regexp.MustCompile(`(^|[\s'"(=]|file://)(?:[A-Za-z]:)?(?:[/\\][^/\\\s'"][^/\\'":]*)*[/\\]([^/\\\s'"]+)`)
)

// redact removes credentials and the folders of absolute paths from what another program or server said.
func redact(text string) string {
	return absolutePath.ReplaceAllString(redactCredentials(text), "$1$2")
}

func redactCredentials(text string) string {
	return urlQuery.ReplaceAllString(userInfo.ReplaceAllString(text, "$1"), "$1")
}
