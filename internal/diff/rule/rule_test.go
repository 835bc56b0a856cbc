package rule

import (
	"bytes"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

var update = flag.Bool("update", false, "rewrite the manual's page of rules")

func TestManualIsCurrent(t *testing.T) {
	const path = "../../../content/rules.md"
	var page bytes.Buffer
	if err := WriteMarkdown(&page); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(path); err != nil || !bytes.Equal(stored, page.Bytes()) {
		t.Errorf("content/rules.md is stale (%v); run go test ./internal/diff/rule -update", err)
	}
}

func TestRulesAreComplete(t *testing.T) {
	var text strings.Builder
	if err := WriteText(&text); err != nil {
		t.Fatal(err)
	}
	nounVerb := regexp.MustCompile(`^[a-z]+(-[a-z]+)*-[a-z]+ed$`)
	unknown := regexp.MustCompile(`\{(?:it|old|new|what)\}`)
	seen := map[string]bool{}
	for _, r := range All() {
		if !nounVerb.MatchString(r.ID) || seen[r.ID] {
			t.Errorf("%q is no NOUN-VERB of its own", r.ID)
		}
		seen[r.ID] = true
		if r.Explanation == "" || r.Example == "" || !strings.Contains(text.String(), r.ID+": "+r.verdict()+"\n  "+r.Explanation) {
			t.Errorf("%s is not explained", r.ID)
		}
		for _, c := range append(r.Cases, &r) {
			if c.Directions() == 0 || c.Message == "" || strings.Contains(unknown.ReplaceAllString(c.Message, ""), "{") {
				t.Errorf("%s %s: no severity, or a bad message %q", c.ID, c.When, c.Message)
			}
		}
	}
	for id := range strings.FieldsSeq(`resource-added resource-removed resource-renamed function-added function-removed
		operation-added operation-removed api-version-added api-version-removed field-added field-removed alias-added alias-removed`) {
		if !seen[id] {
			t.Errorf("the fixed ID %s is missing", id)
		}
	}
}

func TestSeverityIsTheWorseOfItsDirections(t *testing.T) {
	for _, tt := range []struct {
		rule *Rule
		dir  model.Direction
		want model.Severity
	}{
		{TypeWidened, model.Input, compatible},
		{TypeWidened, model.Output, breaking},
		{TypeWidened, model.Both, breaking},
		{TypeNarrowed, model.Both, breaking},
		{ReplacementAdded, model.Both, caution},
		{PresenceAdded, model.Both, compatible},
	} {
		if got := tt.rule.Severity(tt.dir); got != tt.want {
			t.Errorf("%s in %s = %s, want %s", tt.rule.ID, tt.dir, got, tt.want)
		}
	}
}

func TestSayLeavesBracesInWordsAlone(t *testing.T) {
	got := TypeChanged.Say(Words{It: "{new}", Old: "{", New: "}"})
	if want := "{new} changed from { to }"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
