package source

import (
	"regexp"

	"deltadoc/internal/text"
)

// absolutePath captures what precedes a path, and the path's last element.
var absolutePath = regexp.MustCompile(`(^|[\s'"(=]|file://)(?:[A-Za-z]:)?(?:[/\\][^/\\\s'"][^/\\'":]*)*[/\\]([^/\\\s'"]+)`)

// redact removes credentials and the folders of absolute paths from what another program or server said.
func redact(said string) string {
	return absolutePath.ReplaceAllString(text.WithoutCredentials(said), "$1$2")
}
