package listing

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/summary"
)

var tags = regexp.MustCompile(`<[^>]*>`)

// outline returns the text of items, a line each, indented by depth.
func outline(items []Item, indent string) []string {
	var lines []string
	for _, item := range items {
		line := item.HTML
		var below []string
		for _, fold := range item.Folds {
			line += " [" + fold.Title + "]"
			below = append(below, outline(fold.Items, indent+"  ")...)
		}
		lines = append(append(lines, indent+strings.TrimSpace(tags.ReplaceAllString(line, ""))), below...)
	}
	return lines
}

func TestRepeatedChangesShareALine(t *testing.T) {
	var changes []model.Change
	add := func(c model.Change) {
		c.Severity = model.Compatible
		changes = append(changes, c)
	}
	for _, name := range []string{"A", "B", "C", "D"} {
		add(model.Change{Rule: "resource-added", Symbol: "toy:sky:" + name, Message: "Added."})
		add(model.Change{Rule: "field-added", Symbol: "toy:sky:" + name, Field: "tail", Message: "Has a tail."})
	}
	for _, v := range []string{"v1", "v2"} {
		add(model.Change{Rule: "field-added", Symbol: "toy:sky/" + v + ":E", Family: "toy:sky:E", APIVersion: v, Field: "bow", Message: "Has a bow."})
	}
	add(model.Change{Rule: "api-version-added", Message: "v2 came.", Reaches: []string{"GET /kites/{id}:fly"}})
	want := []string{
		"[Resource added 4]", "  toy:sky:A Added.", "  toy:sky:B Added.", "  toy:sky:C Added.", "  toy:sky:D Added.",
		"[API version added 1]", "  v2 came. [Reaches 1: GET /kites/{id}:fly]", "    GET /kites/{id}:fly",
		"[Field added 6]", "  Has a tail. [4 symbols: A, B, C, …]",
		"    toy:sky:A Has a tail.", "    toy:sky:B Has a tail.", "    toy:sky:C Has a tail.", "    toy:sky:D Has a tail.",
		"  toy:sky:E Has a bow. [2 API versions: v1, v2]", "    toy:sky/v1:E Has a bow.", "    toy:sky/v2:E Has a bow.",
	}
	if diff := cmp.Diff(want, outline(new(Changes).Section(summary.Sections(changes)[0], 5), "")); diff != "" {
		t.Error(diff)
	}
	few := (&Changes{Badges: true}).Section(summary.Sections(changes[:2])[0], 5)
	if diff := cmp.Diff([]string{"compatible toy:sky:A Added.", "compatible toy:sky:A Has a tail."}, outline(few, "")); diff != "" {
		t.Error(diff)
	}
}

func TestListKeepsToItsBudgetAndLosesNothing(t *testing.T) {
	const budget = 1000
	var rules []Item
	seen := 0
	for range 40 {
		items := make([]Item, 500)
		for i := range items {
			items[i] = Item{HTML: fmt.Sprintf("<b>%d</b>", i), Numbered: func(int) { seen++ }}
		}
		rules = append(rules, Item{Folds: []Fold{{Items: items, Shown: 100}}})
	}
	page := string(NewWriter(new(output.Memory)).List(rules, len(rules), budget))
	if n := strings.Count(page, "<"); n > budget*5/4 || strings.Count(page, "<b>0</b>") != len(rules) || seen != 20_000 {
		t.Errorf("the page has %d tags and the start of %d lists, and %d items were written", n, strings.Count(page, "<b>0</b>"), seen)
	}
}
