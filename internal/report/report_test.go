package report

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"deltadoc/internal/model"
)

func render(t *testing.T, r *model.Report, options Options) (text, markdown string) {
	t.Helper()
	var a, b strings.Builder
	if WriteText(&a, r, options) != nil || WriteMarkdown(&b, r, options) != nil {
		t.Fatal("writing failed")
	}
	return a.String(), b.String()
}

// filled returns a report with s in every place that an input can fill.
func filled(s string) *model.Report {
	release := model.ReleaseInfo{Name: s, Version: s, Source: s, Yanked: s}
	change := model.Change{Rule: "field-removed", Severity: model.Breaking, Symbol: s, Message: s, Reaches: []string{s}, Accepted: s, UsedAt: []string{s}}
	return &model.Report{
		Old: release, New: release, API: model.Pulumi,
		Changes: []model.Change{change, {Rule: "alias-added", Severity: model.Compatible, New: s, Message: s}},
		Files:   []model.FileChange{{Path: s, OldPath: s + "2", Basis: s}},
		Flags:   []model.Flag{{Signal: model.SignalArchive, Message: s}},
		Gaps:    []model.Gap{{Path: s, Symbol: s, Reason: s}, {Reason: s}},
		Steps:   []model.Step{{Module: s, Status: model.Added, Old: s, New: s, Changes: []model.Change{change}}},
	}
}

func TestTextFromAnInputStaysText(t *testing.T) {
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	tags := func(markdown string) (structure, outsideCode string) {
		var page bytes.Buffer
		if err := github.Convert([]byte(markdown), &page); err != nil {
			t.Fatal(err)
		}
		outsideCode = regexp.MustCompile(`<code>.*?</code>`).ReplaceAllString(page.String(), "")
		return fmt.Sprint(regexp.MustCompile(`<[^>]*>`).FindAllString(outsideCode, -1)), outsideCode
	}
	plainText, plainMarkdown := render(t, filled("x"), Options{})
	want, _ := tags(plainMarkdown)
	for _, s := range []string{
		"<img src=x>", "[a](b)", "![a](b)", "`", "a`` <b> `", "*a* _b_ ~c~", "a_b_c _d_e_ f__g__", "a\n# b", "a\r\n\r\nb", "1. a", "- a", "---", "    a", "> a", `a\`,
		"https://example.com", "www.example.com", "a@example.com", "@team", "#12", "`@team", "\x1b[31ma", "\x9b31m", "a\u202eb", "\u009b",
	} {
		text, markdown := render(t, filled(s), Options{})
		if strings.ContainsAny(text, "\x1b\r\u202e\u009b") || !utf8.ValidString(text) || strings.Count(text, "\n") != strings.Count(plainText, "\n") {
			t.Errorf("%q steers the terminal:\n%q", s, text)
		}
		if got, outside := tags(markdown); got != want || strings.Contains(outside, "@") || strings.Contains(outside, "#12") {
			t.Errorf("%q is markup:\n%s", s, markdown)
		}
	}
}

func TestALongReportIsCutAndCounted(t *testing.T) {
	r := &model.Report{API: model.Pulumi}
	for i := range 5000 {
		name := fmt.Sprint("toy:sky:", strings.Repeat("Kite", 150), i)
		r.Changes = append(r.Changes, model.Change{Rule: fmt.Sprint("rule-", i%5), Severity: model.Severities[i%4], Symbol: name, Message: fmt.Sprint("Message ", i%700)})
		r.Files = append(r.Files, model.FileChange{Path: name, Status: model.Changed})
	}
	text, markdown := render(t, r, Options{})
	if lines := strings.Count(text, "\n"); lines > maxLines || lines < maxLines*3/4 || len(markdown) > maxComment {
		t.Errorf("%d lines of text and %d bytes of Markdown", lines, len(markdown))
	}
	for _, want := range []string{"Breaking changes (1,250)", "rule-4 (250)", "to read (5,000)", "--all"} {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if all, _ := render(t, r, Options{All: true}); strings.Count(all, "toy:sky:") != 10_000 {
		t.Errorf("--all names %d changes and files, want 10000", strings.Count(all, "toy:sky:"))
	}
}

func TestWhatFailsAGateSurvivesTheCut(t *testing.T) {
	r := &model.Report{API: model.Pulumi}
	for i := range 1000 {
		r.Changes = append(r.Changes, model.Change{Rule: "resource-removed", Severity: model.Breaking, Symbol: fmt.Sprint("Kite", i), Message: fmt.Sprint(i), Accepted: "Meant."})
	}
	r.Changes[999].Accepted = ""
	if text, _ := render(t, r, Options{}); !strings.Contains(text, "Kite999") || !strings.Contains(text, "1,000 breaking (999 accepted)") {
		t.Errorf("got\n%s", text)
	}
}

func TestAnOpenFileNamesItsRepeats(t *testing.T) {
	repeated := []model.Fold{model.FoldRepeated}
	r := &model.Report{Files: []model.FileChange{{Path: "a"}, {Path: "b", Folds: repeated, SameAs: "a"}, {Path: "c", Folds: repeated, SameAs: "a"}}}
	if text, _ := render(t, r, Options{}); !strings.Contains(text, "a +0 −0 (same edit in b, c)") {
		t.Errorf("got\n%s", text)
	}
}

func TestColorIsOptional(t *testing.T) {
	plain, _ := render(t, filled("x"), Options{})
	colored, _ := render(t, filled("x"), Options{Color: true})
	if !strings.Contains(colored, "\x1b[1;31mBreaking changes") || regexp.MustCompile("\x1b.*?m").ReplaceAllString(colored, "") != plain {
		t.Errorf("coloured report:\n%q", colored)
	}
}
