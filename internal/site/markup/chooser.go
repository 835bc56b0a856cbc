package markup

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
)

// A language is one that Pulumi's examples come in. Its ID is the one that the per-language names use.
type language struct{ id, label string }

// languages is keyed by the word after a code fence.
var languages = map[string]language{
	"typescript": {"nodejs", "TypeScript"},
	"ts":         {"nodejs", "TypeScript"},
	"python":     {"python", "Python"},
	"go":         {"go", "Go"},
	"csharp":     {"dotnet", "C#"},
	"java":       {"java", "Java"},
	"yaml":       {"yaml", "YAML"},
	"hcl":        {"hcl", "HCL"},
}

// groupChoosers removes the chooser markers. Between them, each run of fences in different languages becomes a chooser.
func (t *tree) groupChoosers() {
	if !bytes.Contains(t.source, []byte(markerPrefix)) {
		return
	}
	t.groupChoosersIn(t.root)
	for _, item := range find[*ast.ListItem](t.root) {
		t.groupChoosersIn(item)
	}
}

func (t *tree) groupChoosersIn(parent ast.Node) {
	inside := false
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		if marker := t.marker(node); marker != "" {
			inside = marker == chooserStart
			remove(node)
		} else if fences, spoken := t.alternatives(node); inside && len(fences) > 1 {
			next = fences[len(fences)-1].NextSibling()
			makeChooser(fences, spoken)
		}
		node = next
	}
}

// marker returns the chooser marker that node consists of, if any.
func (t *tree) marker(node ast.Node) string {
	if node.Type() != ast.TypeBlock {
		return ""
	}
	if text := string(bytes.TrimSpace(node.Lines().Value(t.source))); text == chooserStart || text == chooserEnd {
		return text
	}
	return ""
}

// alternatives returns the run of fences that starts at node and repeats no language.
func (t *tree) alternatives(node ast.Node) (fences []ast.Node, spoken []language) {
	for ; node != nil; node = node.NextSibling() {
		fence, ok := node.(*ast.FencedCodeBlock)
		if !ok {
			break
		}
		lang, ok := languages[string(fence.Language(t.source))]
		if !ok || slices.Contains(spoken, lang) {
			break
		}
		fences, spoken = append(fences, fence), append(spoken, lang)
	}
	return fences, spoken
}

// makeChooser shows the first fence. The theme's script switches between them, and without it all are shown.
func makeChooser(fences []ast.Node, spoken []language) {
	chooser := &element{open: `<div class="chooser"><div class="choices" role="group" aria-label="Language">`, close: "</div>\n"}
	fences[0].Parent().InsertBefore(fences[0].Parent(), fences[0], chooser)
	for i, lang := range spoken {
		pressed, class := "false", "choice"
		if i == 0 {
			pressed, class = "true", "choice chosen"
		}
		chooser.open += `<button type="button" value="` + lang.id + `" aria-pressed="` + pressed + `">` + lang.label + "</button>"
		panel := &element{open: `<div class="` + class + `" data-label="` + lang.label + `">`, close: "</div>"}
		panel.AppendChild(panel, fences[i])
		chooser.AppendChild(chooser, panel)
	}
	chooser.open += "</div>"
}
