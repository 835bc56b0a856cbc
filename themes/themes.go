// Package themes embeds the built-in theme.
package themes

import (
	"embed"
	"io/fs"
)

//go:embed default
var files embed.FS

// Default returns the built-in theme: the folders templates and assets.
func Default() fs.FS {
	theme, err := fs.Sub(files, "default")
	if err != nil {
		panic(err) // Sub fails only on an invalid name.
	}
	return theme
}
