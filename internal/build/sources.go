package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/site/output"
)

// sourcesFile lets a later build notice a release that has vanished from its registry.
const sourcesFile = "sources.json"

// sourceList is a stored format.
type sourceList struct {
	FormatVersion int      `json:"formatVersion"`
	Sources       []string `json:"sources"`
}

func writeSources(sink output.Sink, sources []string) error {
	data, err := json.Marshal(sourceList{1, sources}, jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return sink.Write(sourcesFile, data)
}

func readSources(dir string) ([]string, error) {
	var list sourceList
	data, err := os.ReadFile(filepath.Join(dir, sourcesFile))
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s in the output folder: %w; delete it to build without knowing the earlier releases", sourcesFile, archive.Pathless(err))
	}
	return list.Sources, nil
}
