package search

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

const hostile = `<img src=x onerror="alert(1)">Trap`

var (
	kitePage = route.Family("toy", model.Key{Kind: model.KindResource, ID: "toy:sky:Kite"})
	boxPage  = route.Family("toy", model.Key{Kind: model.KindResource, ID: "toy:sky:BoxKite"})
)

func toySite(t *testing.T) string {
	kite := resource("Kite", strings.Repeat("It soars over the meadow. ", 50),
		field("spec", "", field("reelLength", "")), field("tailSize", "Measured in furlongs."))
	kite.Aliases = []string{"toy:air/v1:Glider"}
	symbols := []*model.Symbol{
		kite, symbol(model.KindType, "Kite", ""), symbol(model.KindFunction, "getKite", ""),
		resource("BoxKite", "Made by GitHub.\n<!--Start PulumiCodeChooser -->\n```go\nzeppelin\n```\n<!--End PulumiCodeChooser -->"),
		symbol(model.KindType, "KiteTailSize", ""), resource("IsOn", ""), resource("IpMode", ""), resource("IPMode", ""), resource("Größe", "日本の凧です。"), resource(hostile, hostile),
		resource("Writer", ""), resource("TrainedSkyWriter", ""), resource("Lark", ""), resource("SkyLark", ""),
		resource("VeryLongNameOfManyWords", ""), resource("Other", "Has a very long name of many words."),
	}
	for i := range 40 {
		rule := resource(fmt.Sprintf("KiteRule%d", i), "Kite kite kite.")
		versioned := *kite
		versioned.APIVersion = fmt.Sprintf("v%d0401", 2000+i)
		versioned.ID = "toy:sky/" + versioned.APIVersion + ":Kite"
		symbols = append(symbols, rule, &versioned)
	}
	old := []*model.Symbol{resource("Balloon", ""), resource("BoxKite", "", field("ballast", ""))}
	packages := []model.Package{packageOf("toy", old, symbols), packageOf("sea", []*model.Symbol{symbol(model.KindFunction, "surfKite", "")})}
	pages := []Page{pageOf("docs/launch.html", "# Launching\n\nRun.\n\n## In a storm\n\nWait for the thunder to pass.")}
	return buildSite(t, packages, pages, kitePage, boxPage)
}

func TestQueries(t *testing.T) {
	root := sitetest.FileURL(t, toySite(t))
	b := sitetest.NewBrowser(t)
	search(b, root, "")
	for want, queries := range map[string][]string{
		"BoxKite": {"box kite", "boxkite", "box_kite", "BOXKITE", "kite box", "boxk", "github", "ballast", "made by git"},
		"Kite": {
			"kite", "Kite.tailSize", "toy:sky:Kite", "toy:sky/kite:Kite", "toy:sky/v20310401:Kite",
			"kites", "sky.Kite", "Kite.spec.reelLength", "toy:sky:Kite.tailSize", "reelLength", "spec.reelLength", "Glider", "toy:air/v1:Glider", "the meadow", "furlongs", "kite v20310401", "kte", "meadwo soars",
		},
		"Balloon":      {"balloon", "ballon", "bakloon", "abllOon", "xballoon", "alloon", "ballooon"},
		"IpMode":       {"IpMode", "toy:sky:IpMode"},
		"IPMode":       {"IPMode", "toy:sky:IPMode"},
		"Größe":        {"größe", "GROSSE", "凧", "日本の凧"},
		"Launching":    {"launch", "thunder", "run storm"},
		"KiteTailSize": {"tailSize", "tail_size", "tail size"},
		"Writer":       {"sky writer", "SkyWriter", "toy.sky.Writer", "pulumi_toy.sky.v20310401.Writer"},
		"SkyLark":      {"sky lark", "SkyLark"},
		"sky":          {"sky"},
		"sea":          {"sea"},
		"IsOn":         {"is on", "is"},
		"":             {"zeppelin", "PulumiCodeChooser", "bxllxon", "kite zeppelin", "?!"},
	} {
		for i, got := range firstNames(b, queries) {
			if got != want {
				t.Errorf("%q finds %q first, want %q", queries[i], got, want)
			}
		}
	}
	for text, want := range cuts {
		if got := sitetest.Eval[string](b, fmt.Sprintf(`searchWords.cut(%s).map(w => w.join("-")).join(" ")`, appendString(nil, text))); got != want {
			t.Errorf("the script cuts %q into %q, want %q", text, got, want)
		}
	}
}

func TestPageOfResults(t *testing.T) {
	root := sitetest.Serve(t, toySite(t))
	b := sitetest.NewBrowser(t)
	want := func(selector string, texts ...string) {
		t.Helper()
		b.WaitFor(settled)
		if got := b.Texts(selector); !slices.Equal(got, texts) {
			t.Errorf("%s: %s shows %q, want %q", b.URL(), selector, got, texts)
		}
	}
	if names := search(b, root, "kite"); !slices.Equal(names[:2], []string{"Kite", "Kite"}) || slices.Contains(names[2:], "Kite") {
		t.Errorf("the resource and the type are not first, once each: %q", names)
	}
	want("#status", "46 results")
	b.Click("#more")
	b.Wait(`document.querySelectorAll("#results a").length === 46`)
	sitetest.Eval[bool](b, `{ const kind = document.querySelector("[name=kind]"); kind.value = "function"; kind.dispatchEvent(new Event("change")) }`)
	want("#results strong", "surfKite", "getKite")
	b.Open(b.URL() + "&package=toy")
	want("#results strong", "getKite")

	for query, address := range map[string]string{"reel_length": kitePage + "?field=spec.reelLength", "thunder": "docs/launch.html#in-a-storm"} {
		search(b, root, query)
		if got := sitetest.Eval[string](b, `document.querySelector("#results a").href`); got != root+address {
			t.Errorf("%q leads to %s, want %s", query, got, address)
		}
	}
	search(b, root, "tailSize")
	want("#results strong", "KiteTailSize", "Kite")
	search(b, root, "ballon")
	want("#results .badge", "resource", "removed")
	want("#status", "1 result, allowing for a typo")
	search(b, root, hostile)
	want("#results strong", hostile)

	search(b, root, "VeryLongNameOfManyWords")
	want("#results strong", "VeryLongNameOfManyWords")
	b.Click("#more")
	want("#results strong", "VeryLongNameOfManyWords", "Other")
}

func TestSuggestionsWorkByKeyboardFromADeepPage(t *testing.T) {
	sitetest.EachHost(t, toySite(t), func(t *testing.T, root string) {
		b := sitetest.NewBrowser(t)
		b.Open(root + kitePage)
		b.Press("/box ki")
		b.Wait(`document.querySelector("#suggestions strong")?.textContent === "BoxKite"`)
		b.Press(kb.ArrowDown)
		// A second answer to the same query must leave the choice alone.
		sitetest.Eval[bool](b, `window.first = document.querySelector("#suggestions a"), document.activeElement.dispatchEvent(new Event("focus"))`)
		b.Wait(`!first.isConnected`)
		b.Leave(func() { b.Press(kb.Enter) })
		if b.URL() != root+boxPage {
			t.Errorf("the suggestion led to %s", b.URL())
		}
		b.Press("/a/b")
		b.WaitFor("#suggestions a")
		b.Press(kb.Escape)
		b.WaitFor("#suggestions[hidden]")
		b.Leave(func() { b.Press(kb.Enter) })
		if b.URL() != root+"search.html?q=a%2Fb" {
			t.Errorf("Enter led to %s", b.URL())
		}
	})
}

func TestSearchIsAccessible(t *testing.T) {
	root := sitetest.FileURL(t, toySite(t))
	b := sitetest.NewBrowser(t)
	search(b, root, "kite")
	b.Audit("search")
	b.Open(root + kitePage)
	b.Press("/kite")
	b.WaitFor("#suggestions strong")
	b.Press(kb.ArrowDown)
	b.Audit("suggestions")
}

// invented returns resources with distinct made-up names, enough to give the table a level of branches.
func invented(count int) []*model.Symbol {
	random := rand.New(rand.NewPCG(3, 4))
	word := func() string {
		letters := []byte{byte('A' + random.IntN(26))}
		for range 3 + random.IntN(4) {
			letters = append(letters, byte('a'+random.IntN(26)))
		}
		return string(letters)
	}
	symbols := make([]*model.Symbol, count)
	for i := range symbols {
		symbols[i] = resource(word()+word(), "Common "+word(), field(word(), ""))
	}
	return symbols
}

func TestEveryTypoIsForgivenInALargeIndex(t *testing.T) {
	symbols := invented(4000)
	b := sitetest.NewBrowser(t)
	search(b, sitetest.FileURL(t, buildSite(t, []model.Package{packageOf("toy", symbols)}, nil)), "common")
	if status, depth := b.Text("#status"), sitetest.Eval[int](b, "searchTable.root().then(root => root.depth)"); status != "4,000 results" || depth < 2 {
		t.Errorf("%s at depth %d", status, depth)
	}
	for _, s := range []*model.Symbol{symbols[0], symbols[1999], symbols[3999]} {
		name := strings.ToLower(s.Name)
		queries := []string{name, name + "0"}
		for i := range len(name) - 1 {
			before, rest := name[:i], name[i:]
			queries = append(queries, before+rest[1:], before+"0"+rest, before+"0"+rest[1:], before+rest[1:2]+rest[:1]+rest[2:])
		}
		for i, got := range firstNames(b, queries) {
			if got != s.Name {
				t.Errorf("%q finds %q first, want %q", queries[i], got, s.Name)
			}
		}
	}
}

func TestIndexIsStable(t *testing.T) {
	packages := []model.Package{packageOf("toy", invented(2000))}
	write := func(text string) *output.Memory {
		site := &output.Memory{}
		if err := writeSite(site, packages, []Page{pageOf("docs/a.html", "# A\n\n"+text)}); err != nil {
			t.Fatal(err)
		}
		return site
	}
	site := write("Run.")
	changed := slices.DeleteFunc(write("Run through the meadow.").Paths(), func(path string) bool { return site.File(path) != nil })
	if len(changed) == 0 || len(changed) > 12 {
		t.Errorf("two more words changed %d of %d files", len(changed), len(site.Paths()))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if string(write("Run.").File(route.SearchIndex)) != string(site.File(route.SearchIndex)) {
		t.Error("one core writes another index")
	}
}
