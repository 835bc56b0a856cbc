package output

import (
	"fmt"
	"io/fs"
)

func checkPath(path string) error {
	if path == "." || !fs.ValidPath(path) {
		return fmt.Errorf("%q is not a path inside the site", path)
	}
	return nil
}

func errRewritten(path string) error {
	return fmt.Errorf("two different files would both be written to %s", path)
}
