package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

var kite = page("kite", model.KindResource, "kite:sky:Kite")

// inputNames selects the names of a page's own inputs.
const inputNames = "#inputs > .fields > li > .sig > a:first-child"

// byID selects a row, whose id holds characters that mean something in a selector.
func byID(id string) string { return `[id="` + id + `"]` }

func TestPickersKeepTheirStateInTheAddress(t *testing.T) {
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, inFolder(t, example(t)))+kite)
	wantTexts(t, b, inputNames, "shape", "span", "maxAltitude", "tail")

	choose(b, "release", "1.1.0")
	choose(b, "api", "v20250301")
	address := b.URL()
	if !strings.HasSuffix(address, "?release=1.1.0&api=v20250301") {
		t.Errorf("the address is %s", address)
	}
	wantTexts(t, b, inputNames, "span", "lineLength", "shape", "tail")

	sitetest.Eval[bool](b, "history.back(), true")
	b.WaitFor(byID("inputs.maxAltitude"))

	openFamily(b, address)
	wantTexts(t, b, inputNames, "span", "lineLength", "shape", "tail")
	b.Follow(byID("inputs.tail") + " .type a")
	b.WaitFor("#view[data-ready]")
	wantTexts(t, b, "#fields > .fields > li > .sig > a:first-child", "length", "branches")
}

func TestMissingViewIsExplained(t *testing.T) {
	b := sitetest.NewBrowser(t)
	root := sitetest.FileURL(t, inFolder(t, example(t)))
	for address, want := range map[string]string{
		kite + "?release=9":                   "This site has no release 9. This is 2.0.0.",
		kite + "?release=1.0.0&api=v20260201": "Release 1.0.0 does not have API version v20260201. This is default.",
		kite + "?api=v20250901preview":        "This is release 1.2.0. The newest to have this is 2.0.0.",
		page("kite", model.KindResource, "kite:ground:Peg") + "?release=2.0.0": "Release 2.0.0 does not have this. This is 1.2.0.",
	} {
		openFamily(b, root+address)
		wantTexts(t, b, ".notice[role=status]", want)
	}
}

func TestRecursiveTypeOpensByKeyboard(t *testing.T) {
	sitetest.EachHost(t, inFolder(t, example(t)), func(t *testing.T, root string) {
		b := sitetest.NewBrowser(t)
		openFamily(b, root+kite)
		id := "inputs.tail"
		for range 3 {
			sitetest.Eval[bool](b, `document.querySelector('`+byID(id)+` > details > summary').focus(), true`)
			b.Press(kb.Enter)
			id += ".branches"
			b.WaitFor(byID(id))
		}
		b.Click(".expand")
		b.WaitFor(byID("inputs.shape:type"))
	})
}

func TestLinksFindAField(t *testing.T) {
	b := sitetest.NewBrowser(t)
	root := sitetest.FileURL(t, inFolder(t, example(t)))
	alert := page("forecast", model.KindOperation, "POST /alerts")
	for address, want := range map[string]string{
		kite + "#inputs.tail.branches.branches.length":                               "inputs.tail.branches.branches.length",
		kite + route.View{Field: "tail.reflective"}.Query():                          "inputs.tail.reflective",
		kite + route.View{Release: "1.0.0", Field: "lineLength"}.Query():             "inputs.lineLength",
		alert + route.View{Field: "wind.least", In: "response 201"}.Query():          "response-201:body.wind.least",
		alert + route.View{Field: "wind.least", In: "request body"}.Query():          "request:body.wind.least",
		kite + route.View{Release: "2.0.0", Field: "altitude", In: "output"}.Query(): "outputs.altitude",
	} {
		openFamily(b, root+address)
		if got := sitetest.Eval[string](b, `[...document.querySelectorAll(".target")].filter((e) => e.checkVisibility()).map((e) => e.id).join()`); got != want {
			t.Errorf("%s goes to %q, want %q", address, got, want)
		}
	}
	openFamily(b, root+kite+route.View{Field: "lineLength"}.Query())
	wantTexts(t, b, ".target", "lineLength integer input removed in 2.0.0")
}

func TestReadOnlyFieldIsNotInTheRequest(t *testing.T) {
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, inFolder(t, example(t)))+page("forecast", model.KindOperation, "POST /alerts"))
	b.WaitFor(byID("response-201:body.id"))
	b.WaitFor(byID("request:body.field"))
	names := " > details > .fields > li > .sig > a:first-child"
	wantTexts(t, b, byID("request:body")+names, "field", "wind")
	wantTexts(t, b, byID("response-201:body")+names, "field", "id", "wind")
}

func TestMatrixAndComparison(t *testing.T) {
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, inFolder(t, example(t)))+kite+"?old=v20250301&new=v20260201")
	wantTexts(t, b, ".matrix tr", "Field default v20250301 v20251101 v20260201",
		"Inputs", "lineLength ● ~ −", "maxAltitude ● + ●", "shape ● ● ● ~", "span ● ● ● ●", "tail ● ● ● ●", "Outputs", "altitude ● ● ● ●")
	b.WaitFor(".differences")
	wantTexts(t, b, ".differences tbody tr",
		"lineLength Inputs removed integer", "maxAltitude Inputs added integer", "shape Inputs changed required",
		"shape Inputs changed one of: sled one of: box", "tail.reflective Inputs added boolean")

	choose(b, "new", "v20250301")
	choose(b, "oldRelease", "1.0.0")
	b.Wait(`document.querySelector("#compare [role=status]")?.textContent === "No fields differ from v20250301 in 1.0.0 to v20250301 in 2.0.0."`)
	if want := "old=v20250301&new=v20250301&oldRelease=1.0.0"; !strings.Contains(b.URL(), want) {
		t.Errorf("the address %s lacks %s", b.URL(), want)
	}
}

func TestNamesFollowTheLanguage(t *testing.T) {
	url := sitetest.Serve(t, inFolder(t, example(t))) + kite
	b := sitetest.NewBrowser(t)
	openFamily(b, url)
	choose(b, "language", "python")
	wantTexts(t, b, inputNames, "shape", "span", "max_altitude", "tail")
	openFamily(b, url+"?release=1.0.0")
	wantTexts(t, b, inputNames, "span", "line_length", "shape", "tail")
	choose(b, "language", "wire")
	wantTexts(t, b, inputNames, "span", "lineLength", "shape", "tail")
}

func TestSchemeSwitchIsRemembered(t *testing.T) {
	root := sitetest.Serve(t, inFolder(t, example(t)))
	b := sitetest.NewBrowser(t)
	background := func() string { return sitetest.Eval[string](b, "getComputedStyle(document.body).backgroundColor") }
	b.SetDark(true)
	b.Open(root + route.Home)
	dark := background()
	b.SetDark(false)
	if background() == dark {
		t.Error("the page does not follow the system")
	}
	b.Click("#scheme")
	openFamily(b, root+kite)
	if got := background(); got != dark {
		t.Errorf("after the switch the background is %s, want %s", got, dark)
	}
}

func TestDefaultViewNeedsNoScript(t *testing.T) {
	b := sitetest.NewBrowser(t)
	b.DisableScripts()
	b.Open(sitetest.FileURL(t, inFolder(t, example(t))) + kite)
	wantTexts(t, b, inputNames, "shape", "span", "maxAltitude", "tail")
	wantTexts(t, b, "main button, main select")
	b.Follow(byID("inputs.tail") + " .type a")
	wantTexts(t, b, "#fields > .fields > li > .sig > a:first-child", "length", "branches", "reflective")
}

func TestMarkupInNamesStaysText(t *testing.T) {
	b := sitetest.NewBrowser(t)
	root := sitetest.FileURL(t, inFolder(t, project(t, fixture(t, "names"))))
	const name = `"><img src=x>.#%`
	noMarkup := func() {
		if n := sitetest.Eval[int](b, `document.querySelectorAll("img, u, body script").length`); n > 0 {
			t.Errorf("%s has %d elements from the input", b.URL(), n)
		}
	}
	for _, path := range []string{route.Home, route.Package("toy"), route.Module("toy", "<u>")} {
		b.Open(root + path)
		noMarkup()
	}
	resource := root + page("toy", model.KindResource, "toy:<u>:<img src=x>")
	openFamily(b, resource+route.View{Release: "<img src=x>", Field: name}.Query()+"&oldRelease=1.0.0")
	wantTexts(t, b, ".target > .sig > a:first-child", name)
	b.WaitFor(".differences")
	b.Click(".expand")
	b.WaitFor(byID("inputs.lower:type"))
	choose(b, "language", "dotnet")
	noMarkup()

	for field, want := range map[string]string{"lower": "The lower one.", "upper": "The upper one."} {
		openFamily(b, resource)
		b.Follow(byID("inputs."+field) + " .type a")
		wantTexts(t, b, ".about", want)
	}
}

// Fields past what a page holds are in a pack, where a link still finds them.
func TestDeepInlineFieldsLoadOnDemand(t *testing.T) {
	const depth = 40
	block := `{"attributes": {"end": {"type": "string", "optional": true}}}`
	for range depth {
		block = fmt.Sprintf(`{"block_types": {"in": {"nesting_mode": "single", "block": %s}}}`, block)
	}
	dir := inFolder(t, project(t, map[string]string{
		"deltadoc.yaml": oneRelease("schema.json"),
		"schema.json":   `{"format_version": "1.0", "provider_schemas": {"toy": {"resource_schemas": {"toy_kite": {"block": ` + block + `}}}}}`,
	}))
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, dir)+page("toy", model.KindResource, "toy_kite")+"#inputs"+strings.Repeat(".in", depth)+".end")
	wantTexts(t, b, ".target > .sig > a:first-child", "end")
}

func TestPagesAreAccessible(t *testing.T) {
	root := sitetest.Serve(t, inFolder(t, load(t, demo)))
	b := sitetest.NewBrowser(t)
	for name, path := range map[string]string{"home": route.Home, "package": route.Package("kite"), "module": route.Module("kite", "ground")} {
		b.Open(root + path)
		b.Audit(name)
	}
	for name, path := range map[string]string{
		"resource":  kite + "?old=v20250301&field=tail.length",
		"removed":   page("kite", model.KindResource, "kite:ground:Reel"),
		"type":      page("kite", model.KindType, "kite:sky:Shape"),
		"operation": page("forecast", model.KindOperation, "GET /fields/{name}/forecast"),
	} {
		openFamily(b, root+path)
		b.Audit(name)
	}
}
