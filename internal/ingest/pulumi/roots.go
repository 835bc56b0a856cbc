package pulumi

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"deltadoc/internal/ingest/pulumi/nodejs"
	"deltadoc/internal/ingest/pulumi/python"
	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// language is how the SDKs of one language are laid out and read.
type language struct {
	read       func(*sdk.Tree) (*model.API, error)
	extensions []string
	// metadata is the file that describes the plugin, under pluginKey if that is set.
	metadata, pluginKey string
}

var (
	pythonSDK = &language{read: python.Read, extensions: []string{".py"}, metadata: "pulumi-plugin.json"}
	nodeSDK   = &language{read: nodejs.Read, extensions: []string{".js", ".ts"}, metadata: "package.json", pluginKey: "pulumi"}
)

// root is a folder that may be the top of an SDK.
type root struct {
	// folder ends in a slash, or is empty.
	folder   string
	language *language
	// certain says that it holds the generator's utilities, which lie at the top and nowhere else.
	certain bool
}

// markers are the files that suggest a root, if they mention Pulumi.
var markers = map[string]root{
	"_utilities.py": {language: pythonSDK, certain: true},
	"utilities.py":  {language: pythonSDK, certain: true},
	"utilities.js":  {language: nodeSDK, certain: true},
	"utilities.ts":  {language: nodeSDK, certain: true},
	"provider.py":   {language: pythonSDK},
	"_inputs.py":    {language: pythonSDK},
	"provider.js":   {language: nodeSDK},
	"provider.ts":   {language: nodeSDK},
	"package.json":  {language: nodeSDK},
}

// findRoots lists the folders that may hold an SDK, likeliest first.
func findRoots(files []*model.File) ([]root, error) {
	roots, err := markedRoots(files, true)
	if err == nil && len(roots) == 0 {
		roots, err = likelyRoots(files)
	}
	slices.SortStableFunc(roots, func(a, b root) int {
		return cmp.Compare(strings.Count(a.folder, "/"), strings.Count(b.folder, "/"))
	})
	return roots, err
}

// likelyRoots lists the folders that may hold an SDK which lacks the generator's utilities.
func likelyRoots(files []*model.File) ([]root, error) {
	roots, err := markedRoots(files, false)
	if err != nil {
		return nil, err
	}
	found, err := rootByToken(files)
	if found != nil && !slices.Contains(roots, *found) {
		roots = append(roots, *found)
	}
	return roots, err
}

// probes bounds the files of other packages that are searched for a token. Nearly every file of an SDK has one.
const probes = 32

// rootByToken returns the root that follows from the first resource or function in the files, or nil.
func rootByToken(files []*model.File) (*root, error) {
	left := probes
	for _, file := range files {
		lang := languageOf(file.Path)
		if lang == nil || isDependency(file.Path) {
			continue
		}
		text, err := firstToken(file)
		if err != nil {
			return nil, err
		}
		if token, ok := shape.ParseToken(text, false); ok {
			folder, _ := path.Split(file.Path)
			if module := "/" + token.Module + "/"; strings.HasSuffix("/"+folder, module) {
				folder = folder[:len(folder)+1-len(module)]
			}
			return &root{folder: folder, language: lang}, nil
		}
		if left--; left == 0 {
			break
		}
	}
	return nil, nil
}

// languageOf returns the language of a file that may hold a token, or nil.
func languageOf(file string) *language {
	for _, lang := range [...]*language{pythonSDK, nodeSDK} {
		if slices.Contains(lang.extensions, path.Ext(file)) && !strings.HasSuffix(file, ".d.ts") && path.Base(file) != "__init__.py" {
			return lang
		}
	}
	return nil
}

func markedRoots(files []*model.File, certain bool) ([]root, error) {
	var roots []root
	seen := map[root]bool{}
	for _, file := range files {
		folder, base := path.Split(file.Path)
		candidate, marked := markers[base]
		candidate.folder = folder
		if !certain && path.Ext(base) == ".py" {
			// A Python package is known by its name too.
			if i := strings.Index("/"+folder, "/pulumi_"); i >= 0 {
				candidate, marked = root{folder: folder[:i+strings.IndexByte(folder[i:], '/')+1], language: pythonSDK}, true
			}
		}
		if !marked || candidate.certain != certain || seen[candidate] || isDependency(file.Path) {
			continue
		}
		err := file.View(func(src []byte) error {
			seen[candidate] = bytes.Contains(src, []byte("pulumi")) || sdk.Generated(src)
			return nil
		})
		if err != nil {
			return nil, err
		}
		if seen[candidate] {
			roots = append(roots, candidate)
		}
	}
	return roots, nil
}

// isDependency reports whether a path lies in another package that was installed into this one.
func isDependency(path string) bool {
	return strings.Contains(path, "node_modules/") || strings.Contains(path, "site-packages/")
}

// files returns a release's files below the root, without dependencies and SDKs further down, such as
// a compiled copy.
func (r root) files(all []*model.File, roots []root) []*model.File {
	files := slices.Clone(below(all, r.folder))
	nested := map[*model.File]bool{}
	for _, other := range roots {
		if other.certain && other.folder != r.folder && strings.HasPrefix(other.folder, r.folder) {
			for _, file := range below(files, other.folder) {
				nested[file] = true
			}
		}
	}
	return slices.DeleteFunc(files, func(f *model.File) bool { return nested[f] || isDependency(f.Path) })
}

func below(files []*model.File, folder string) []*model.File {
	files = files[sort.Search(len(files), func(i int) bool { return files[i].Path >= folder }):]
	return files[:sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i].Path, folder) })]
}
