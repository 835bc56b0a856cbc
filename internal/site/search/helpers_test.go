package search

import (
	"fmt"
	"net/url"
	"testing"

	"deltadoc/internal/diff/history"
	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/sitetest"
	"deltadoc/internal/site/theme"
)

func symbol(kind model.Kind, name, description string, fields ...model.Field) *model.Symbol {
	id := "toy:sky:" + name
	return &model.Symbol{
		Key: model.Key{Kind: kind, ID: id}, Family: id, Module: "sky", Name: name, Description: description,
		Shape: &model.Type{Kind: model.Object, Fields: fields},
	}
}

func resource(name, description string, fields ...model.Field) *model.Symbol {
	return symbol(model.KindResource, name, description, fields...)
}

func field(name, description string, nested ...model.Field) model.Field {
	return model.Field{Name: name, Description: description, Direction: model.Both, Type: &model.Type{Kind: model.Object, Fields: nested}}
}

func packageOf(name string, releases ...[]*model.Symbol) model.Package {
	var builder history.Builder
	for i, symbols := range releases {
		api := &model.API{Format: model.Pulumi, Symbols: symbols}
		api.Sort()
		builder.Add(model.ReleaseInfo{Version: fmt.Sprintf("%d.0.0", i+1)}, api)
	}
	return model.Package{Name: name, History: builder.History()}
}

func pageOf(path, text string) Page {
	page := markup.ParsePage(text, func(anchor string) string { return anchor })
	return Page{path, page.Title, page.Summary, page.Sections}
}

// writeSite writes search, and an empty page at each given path.
func writeSite(sink output.Sink, packages []model.Package, pages []Page, paths ...string) error {
	look, err := theme.New(theme.Options{Title: "Toys"})
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := look.Write(sink, theme.Page{Path: path}); err != nil {
			return err
		}
	}
	if err := Write(sink, look, packages, pages); err != nil {
		return err
	}
	return look.WriteAssets(sink)
}

func buildSite(t *testing.T, packages []model.Package, pages []Page, paths ...string) string {
	t.Helper()
	return sitetest.Build(t, func(sink output.Sink) error { return writeSite(sink, packages, pages, paths...) })
}

const settled = `#results[aria-busy="false"]`

// search opens the page of results and returns their names.
func search(b *sitetest.Browser, root, query string) []string {
	b.Open(root + "search.html?q=" + url.QueryEscape(query))
	b.WaitFor(settled)
	return b.Texts("#results a strong")
}

// firstNames returns the name of each query's best hit. The page of results must be open.
func firstNames(b *sitetest.Browser, queries []string) []string {
	names := make([]string, len(queries))
	for i, query := range queries {
		names[i] = sitetest.Eval[string](b, fmt.Sprintf(`searchQuery.ask(%q)
			.then(answer => searchHits.links(answer.results, 1, %[1]q, answer.terms))
			.then(links => links[0]?.querySelector("strong").textContent ?? "")`, query))
	}
	return names
}
