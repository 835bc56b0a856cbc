package pulumi

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
)

// SDKReader reads generated SDKs. It parses a file once for as long as consecutive releases have it, and
// gives them the same symbols. It is safe for concurrent use.
type SDKReader struct {
	limits model.Limits
	cache  sdk.Cache
}

// NewSDKReader returns a reader that refuses code nested past the limits.
func NewSDKReader(limits model.Limits) *SDKReader { return &SDKReader{limits: limits} }

// Read returns the API of the SDK among a release's files, which are sorted by path, or nil if there
// is none. Of several SDKs it reads the one nearest the root.
func (r *SDKReader) Read(files []*model.File) (*model.API, error) {
	roots, err := findRoots(files)
	if err != nil || len(roots) == 0 {
		return nil, err
	}
	r.cache.Begin()
	for i, root := range roots {
		tree := &sdk.Tree{Root: root.folder, Files: root.files(files, roots), Limits: r.limits, Cache: &r.cache}
		plugin, err := r.plugin(tree, root.language)
		if err != nil {
			return nil, err
		}
		name, err := packageName(tree, root.language, plugin)
		if err != nil {
			return nil, err
		}
		tree.SetPackage(name)
		api, err := root.language.read(tree)
		if err != nil {
			return nil, err
		}
		if api == nil {
			continue
		}
		if source := cmp.Or(plugin.Str("server"), plugin.Str("pluginDownloadURL")); source != "" {
			api.Traits = model.Traits{{Key: model.TraitPluginSource, Value: source}}
		}
		for _, other := range roots[i+1:] {
			if other.certain {
				api.Warnings = append(api.Warnings, model.Warning{
					Path:    other.folder,
					Message: "this SDK was not read as an API, because the one in " + cmp.Or(root.folder, "the root") + " was",
				})
			}
		}
		return api, nil
	}
	return nil, nil
}

// plugin returns what an SDK's metadata says of its provider plugin, or nil.
func (r *SDKReader) plugin(tree *sdk.Tree, lang *language) (plugin *document.Node, err error) {
	file := tree.File(lang.metadata)
	if file == nil {
		return nil, nil
	}
	err = file.View(func(data []byte) error {
		// No symbol depends on the metadata, so a file that does not parse just says nothing.
		if parsed, err := document.Parse(file.Path, data, r.limits); err == nil {
			plugin = parsed.Root()
		}
		return nil
	})
	if lang.pluginKey != "" {
		plugin = plugin.Get(lang.pluginKey)
	}
	return plugin, err
}

var tokenUse = regexp.MustCompile(`(?:__pulumiType = |__self__\)\.__init__\(\s*|runtime\.invoke\()['"]([\w.:/-]+)`)

// firstToken returns the first token that a file registers or calls, if any. A provider's is its package's name.
func firstToken(file *model.File) (token string, err error) {
	err = file.View(func(src []byte) error {
		if !bytes.Contains(src, []byte("__pulumiType")) && !bytes.Contains(src, []byte("__props__")) && !bytes.Contains(src, []byte("runtime.invoke")) {
			return nil
		}
		if match := tokenUse.FindSubmatch(src); match != nil {
			token = string(match[1])
		}
		return nil
	})
	return token, err
}

// packageName returns the name that opens an SDK's tokens, which the IDs of its types need before any
// file is read: that in the provider's token, else in any other, else in the metadata or folder name.
func packageName(tree *sdk.Tree, lang *language, plugin *document.Node) (name string, err error) {
	probe := func(file *model.File) {
		if name == "" && err == nil && file != nil {
			name, err = firstToken(file)
			name, _, _ = strings.Cut(name, ":")
		}
	}
	for _, ext := range lang.extensions {
		probe(tree.File("provider" + ext))
	}
	for _, file := range tree.Files {
		if slices.Contains(lang.extensions, path.Ext(file.Path)) {
			probe(file)
		}
	}
	folder := strings.ReplaceAll(strings.TrimPrefix(path.Base(tree.Root), "pulumi_"), "_", "-")
	return cmp.Or(name, plugin.Str("name"), folder), err
}
