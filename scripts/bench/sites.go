//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// block is the part of a Terraform schema that a Markdown page shows.
type block struct {
	Attributes map[string]struct {
		Type               json.RawMessage
		Description        string
		Required, Computed bool
	}
	BlockTypes map[string]struct{ Block block } `json:"block_types"`
}

// writeSites writes, beside schema.json, a config for deltadoc and a Hugo site with one ready-made page
// per resource and data source. Hugo's layouts are as bare as they can be.
func writeSites(work string) error {
	data, err := os.ReadFile(filepath.Join(work, "schema.json"))
	if err != nil {
		return err
	}
	var schema struct {
		Providers map[string]struct {
			Resources map[string]struct{ Block block } `json:"resource_schemas"`
			Sources   map[string]struct{ Block block } `json:"data_source_schemas"`
		} `json:"provider_schemas"`
	}
	if err := json.Unmarshal(data, &schema); err != nil {
		return err
	}
	const head = `<!doctype html><html lang="en"><title>{{ .Title }}</title><body><h1>{{ .Title }}</h1>`
	files := map[string]string{
		"deltadoc.yaml":                     "packages: [{name: aws, releases: [{source: schema.json, version: 1.0.0}]}]\n",
		"hugo/hugo.toml":                    `disableKinds = ["taxonomy", "term", "rss", "sitemap"]`,
		"hugo/layouts/_default/single.html": head + `<main data-pagefind-body>{{ .Content }}</main></body></html>`,
		"hugo/layouts/_default/list.html":   head + `{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</body></html>`,
	}
	for _, provider := range schema.Providers {
		for folder, schemas := range map[string]map[string]struct{ Block block }{"resources": provider.Resources, "data": provider.Sources} {
			for name, s := range schemas {
				var page strings.Builder
				s.Block.write(&page, "Fields")
				files["hugo/content/"+folder+"/"+name+".md"] = "---\ntitle: " + name + "\n---\n" + page.String()
			}
		}
	}
	for name, content := range files {
		path := filepath.Join(work, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (b block) write(page *strings.Builder, title string) {
	fmt.Fprintf(page, "\n## %s\n\n", title)
	for _, name := range slices.Sorted(maps.Keys(b.Attributes)) {
		a := b.Attributes[name]
		usage := "optional"
		if a.Required {
			usage = "required"
		} else if a.Computed {
			usage = "computed"
		}
		fmt.Fprintf(page, "- `%s` (`%s`, %s) %s\n", name, strings.Join(strings.Fields(string(a.Type)), ""), usage, a.Description)
	}
	for _, name := range slices.Sorted(maps.Keys(b.BlockTypes)) {
		b.BlockTypes[name].Block.write(page, name)
	}
}
