package schemas

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"deltadoc/internal/build"
	"deltadoc/internal/build/config"
	"deltadoc/internal/corpus"
	"deltadoc/internal/ingest"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/source/sourcetest"
	"deltadoc/internal/model"
	"deltadoc/internal/site/sitetest"
)

func open(t testing.TB, spec string) *model.Release {
	t.Helper()
	return sourcetest.NewOpener(t)(spec).Release
}

func load(t testing.TB, spec string) *model.API {
	t.Helper()
	release := open(t, spec)
	return read(t, release.Container, textsOf(t, release.Files))
}

func textsOf(t testing.TB, files []*model.File) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, file := range files {
		if ext := path.Ext(file.Path); ext == ".json" || ext == ".yaml" {
			data, err := file.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			texts[file.Path] = string(data)
		}
	}
	return texts
}

// realReleases visits each real release's files by name: the corpus's, and each document of two npm packages.
func realReleases(t *testing.T, visit func(name string, texts map[string]string)) {
	for _, name := range []string{
		"azure-rest", "kubernetes/33.1.0.json", "kubernetes/34.1.0.json", "gateway-api/1.0.0", "gateway-api/1.2.0", "gateway-api/1.5.1",
		"cloudformation/1.0.0", "cloudformation/1.74.0", "terraform/basic.json", "terraform/110_basic.json", "terraform/120_basic.json",
		"terraform/functions.json", "terraform/nested_attributes.json",
	} {
		visit(name, textsOf(t, open(t, corpus.Path(t, name)).Files))
	}
	for _, p := range []struct{ name, version, documents string }{
		{"@readme/oas-examples", "8.2.2", ".0/|.1/"},
		{"@octokit/openapi-webhooks", "11.0.0", "generated/api.github.com.json"},
		{"@octokit/openapi-webhooks", "12.1.0", "generated/api.github.com.json"},
	} {
		files := slices.DeleteFunc(slices.Clone(open(t, corpus.NPM(t, p.name, p.version)).Files), func(file *model.File) bool {
			return !slices.ContainsFunc(strings.Split(p.documents, "|"), func(part string) bool { return strings.Contains(file.Path, part) })
		})
		if len(files) == 0 {
			t.Fatalf("%s has no documents", p.name)
		}
		for name, text := range textsOf(t, files) {
			visit(p.version+"/"+name, map[string]string{path.Base(name): text})
		}
	}
}

func TestRealDocumentsEqualTheirRespelling(t *testing.T) {
	realReleases(t, func(name string, texts map[string]string) {
		t.Run(name, func(t *testing.T) {
			original := read(t, model.Folder, texts)
			// One sample is a title and nothing else.
			if len(original.Symbols) == 0 && !strings.HasSuffix(name, "/title.json") || len(original.Gaps) > 0 {
				t.Errorf("%d symbols, gaps %+v", len(original.Symbols), original.Gaps)
			}
			expectSame(t, original, read(t, model.Folder, texts))
			for file, text := range texts {
				texts[file] = respell(t, file, text)
			}
			respelled := read(t, model.Folder, texts)
			if len(respelled.Symbols) != len(original.Symbols) || len(respelled.Gaps) > 0 {
				t.Errorf("respelled, %d symbols become %d, gaps %+v", len(original.Symbols), len(respelled.Symbols), respelled.Gaps)
			}
			expectSame(t, original, respelled)
		})
	})
}

// respell writes YAML as JSON and JSON as YAML, with the members of each object in reverse order.
// The file keeps its name, since references hold it.
func respell(t *testing.T, name, text string) string {
	file, err := document.Parse(name, []byte(text), model.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	var documents []string
	for _, root := range file.Roots {
		if reverse(root); !file.Whole {
			documents = append(documents, root.Indented())
			continue
		}
		data, err := yaml.Dump(yamlNode(root))
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, "---\n"+string(data))
	}
	return strings.Join(documents, "\n")
}

func reverse(n *document.Node) {
	if n.Kind == document.Object {
		slices.Reverse(n.Items)
	}
	for i := range n.Items {
		reverse(&n.Items[i])
	}
}

func yamlNode(n *document.Node) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Value()}
	switch n.Kind {
	case document.String:
		out.Tag = "!!str"
	case document.Array:
		out = &yaml.Node{Kind: yaml.SequenceNode}
	case document.Object:
		out = &yaml.Node{Kind: yaml.MappingNode}
	}
	for i := range n.Items {
		if n.Kind == document.Object {
			out.Content = append(out.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Items[i].Key})
		}
		out.Content = append(out.Content, yamlNode(&n.Items[i]))
	}
	return out
}

func TestRealDocumentsBuildASite(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), fs.ModePerm); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var packages []string
	realReleases(t, func(name string, texts map[string]string) {
		name = strings.NewReplacer("/", "-", ".", "-").Replace(name)
		packages = append(packages, fmt.Sprintf("  - {name: %s, releases: [{source: %[1]s, version: 1.0.0}]}\n", name))
		for file, text := range texts {
			write(filepath.Join(name, file), text)
		}
	})
	slices.Sort(packages)
	write("deltadoc.yaml", "packages:\n"+strings.Join(packages, ""))
	c, err := config.Load(filepath.Join(dir, "deltadoc.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := build.SiteFolder(t.Context(), quiet, c, filepath.Join(dir, "public")); err != nil {
		t.Fatal(err)
	}
	sitetest.Crawl(t, filepath.Join(dir, "public"))
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"terraform/120_basic.json", "kubernetes/34.1.0.json", "azure-rest", "gateway-api/1.5.1"} {
		b.Run(name, func(b *testing.B) {
			release := open(b, corpus.Path(b, name))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()}).Read(release, nil, ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
