package sitetest

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"deltadoc/internal/parallel"
)

const maxReported = 20

// Crawl fails the test for each broken link or anchor in the site in dir, and for whatever would keep a page from
// working on some host: a link from the host's root, a load from another host, inline script or style, a repeated ID,
// or a file that is not a regular one.
func Crawl(t testing.TB, dir string) {
	t.Helper()
	problems, err := crawl(os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	if len(problems) > 0 {
		t.Errorf("%d problems in the site:\n%s", len(problems), strings.Join(problems[:min(len(problems), maxReported)], "\n"))
	}
}

// A page is what the crawler keeps of an HTML file.
type page struct {
	path     string
	ids      map[string]bool
	links    []link
	problems []string
	// root is the absolute path of the site's root, on a page that is served at any address.
	root string
}

type link struct{ path, fragment string }

func crawl(site fs.FS) ([]string, error) {
	var pages []*page
	var problems []string
	files := map[string]*page{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
		case !entry.Type().IsRegular():
			problems = append(problems, name+": not a regular file")
		default:
			files[name] = &page{path: name}
			if path.Ext(name) == ".html" {
				pages = append(pages, files[name])
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(pages) == 0 {
		problems = append(problems, "the site has no pages")
	}
	if err := parallel.For(len(pages), func(i int) error { return pages[i].read(site) }); err != nil {
		return nil, err
	}
	for _, p := range pages {
		for _, l := range p.links {
			if target := files[l.path]; target == nil {
				p.report("broken link to %s", l.path)
			} else if l.fragment != "" && target.ids != nil && !target.ids[l.fragment] {
				p.report("broken anchor %s#%s", l.path, l.fragment)
			}
		}
		problems = append(problems, slices.Compact(p.problems)...)
	}
	return problems, nil
}

func (p *page) report(format string, args ...any) {
	p.problems = append(p.problems, p.path+": "+fmt.Sprintf(format, args...))
}

func (p *page) read(site fs.FS) error {
	data, err := fs.ReadFile(site, p.path)
	if err != nil {
		return err
	}
	p.ids = map[string]bool{}
	tokens := html.NewTokenizer(bytes.NewReader(data))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			p.readTag(tokens.Token())
		}
	}
	return nil
}

func (p *page) readTag(tag html.Token) {
	has := func(key, value string) bool {
		return slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == key && strings.Contains(a.Val, value) })
	}
	if tag.Data == "style" || tag.Data == "script" && !has("src", "") && !has("type", "json") {
		p.report("inline <%s>", tag.Data)
	}
	for _, attr := range tag.Attr {
		switch {
		case attr.Key == "id":
			if p.ids[attr.Val] {
				p.report("repeated ID %s", attr.Val)
			}
			p.ids[attr.Val] = true
		case attr.Key == "style" || strings.HasPrefix(attr.Key, "on"):
			p.report("inline %s attribute", attr.Key)
		case attr.Key == "data-root" && p.path == "404.html":
			p.root = attr.Val
		case attr.Key == "href" || attr.Key == "src" || attr.Key == "action":
			p.addLink(attr.Val, tag.Data == "a" || has("rel", "canonical"))
		case attr.Key == "content" && has("http-equiv", "refresh"):
			_, address, _ := strings.Cut(attr.Val, "url=")
			p.addLink(address, false)
		}
	}
}

func (p *page) addLink(address string, mayLeave bool) {
	u, err := url.Parse(address)
	if err != nil {
		p.report("%v", err)
		return
	}
	target := p.path
	switch {
	case u.Scheme != "" || u.Host != "":
		if !mayLeave || !slices.Contains([]string{"http", "https", "mailto"}, u.Scheme) {
			p.report("refers to %s", address)
		}
		return
	case p.root != "" && strings.HasPrefix(u.Path, p.root):
		target = u.Path[len(p.root):]
	case strings.HasPrefix(u.Path, "/"):
		p.report("%s does not work under a sub-path", address)
		return
	case u.Path != "":
		target = path.Join(path.Dir(p.path), u.Path)
	}
	p.links = append(p.links, link{target, u.Fragment})
}
