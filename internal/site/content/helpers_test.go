package content

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/theme"
)

func folderOf(files map[string]string) fs.FS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			folder[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return folder
}

func family(kind model.Kind, id, name string) *model.Family {
	shape := &model.Type{Kind: model.Object, Fields: []model.Field{{Name: "tailSize", Type: &model.Type{Kind: model.Number}}}}
	runs := []model.Run{{Symbol: &model.Symbol{Shape: shape}}}
	return &model.Family{Key: model.Key{Kind: kind, ID: id}, Name: name, Members: []*model.Member{
		{ID: id, Runs: runs}, {ID: strings.Replace(id, "sky", "sky/v1", 1) + "1", APIVersion: "v1", Runs: runs},
	}}
}

var toy = []model.Package{{Name: "toy", History: &model.History{
	Releases: []model.ReleaseInfo{{Version: "1.0.0"}},
	Families: []*model.Family{
		family(model.KindResource, "toy:sky:Kite", "Kite"), family(model.KindType, "toy:sky:Kite", "Kite"),
		family(model.KindResource, "toy:sky:Reel", "Reel"), family(model.KindResource, "toy:sea:Reel", "Reel"),
		family(model.KindOperation, "GET /kites/{id}", "getKite"),
	},
}}}

// writeSite writes the content and the theme's assets.
func writeSite(sink output.Sink, files map[string]string) (*Content, Home, error) {
	c, err := Load(folderOf(files))
	if err != nil {
		return nil, Home{}, err
	}
	look, err := theme.New(theme.Options{Title: "Toys", Nav: c.Nav()})
	if err != nil {
		return nil, Home{}, err
	}
	home, err := c.Write(sink, look, toy)
	if err != nil {
		return nil, Home{}, err
	}
	return c, home, look.WriteAssets(sink)
}

func wantIn[T ~string | ~[]byte](t *testing.T, text T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("no %s in\n%s", part, text)
		}
	}
}
