package api_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/diff/rule"
	"deltadoc/internal/ingest"
	"deltadoc/internal/model"
)

var update = flag.Bool("update", false, "rewrite what the cases expect")

// A fixture is one section of a file in testdata/cases. Its "old", "new" and "near" complete a "frame" from
// testdata/frames.txtar. Each of its "rules" must fire between old and new, one way or the other, and
// neither way between old and near. What follows "want:" is everything that is reported.
type fixture struct {
	parts map[string]string
	given string
	want  string
}

func parseFixture(text string) fixture {
	given, want, _ := strings.Cut(text, "want:\n")
	f := fixture{parts: map[string]string{}, given: given, want: want}
	var key string
	for line := range strings.Lines(given) {
		if !strings.HasPrefix(line, " ") {
			key, _, _ = strings.Cut(line, ":")
		}
		f.parts[key] += line[len(key)+len(": "):]
	}
	return f
}

var slot = regexp.MustCompile(`(?m)^( *)(.*)\$\$\n`)

func (f fixture) api(t *testing.T, part string) *model.API {
	t.Helper()
	for _, frame := range parseArchive(t, "testdata/frames.txtar").Files {
		if frame.Name == strings.TrimSpace(f.parts["frame"]) {
			return readSchema(t, slot.ReplaceAllStringFunc(string(frame.Data), func(line string) string {
				around := slot.FindStringSubmatch(line)
				return around[1] + around[2] + strings.ReplaceAll(strings.TrimSpace(f.parts[part]), "\n", "\n"+around[1]) + "\n"
			}))
		}
	}
	t.Fatalf("no frame %q", f.parts["frame"])
	return nil
}

func parseArchive(t *testing.T, path string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func file(path, text string) *model.File {
	return &model.File{Path: path, Mode: model.Regular, Blob: model.NewBlob([]byte(text))}
}

func readSchema(t *testing.T, text string) *model.API {
	t.Helper()
	return readFiles(t, model.SingleFile, file("schema.yaml", text))
}

// readFiles reads the API of a release. The files must be sorted by path.
func readFiles(t *testing.T, container model.Container, files ...*model.File) *model.API {
	t.Helper()
	release := &model.Release{ReleaseInfo: model.ReleaseInfo{Container: container}, Files: files}
	a, err := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()}).Read(release, nil, "")
	if err != nil || a == nil {
		t.Fatalf("no API was read: %v", err)
	}
	return a
}

// spell prints a result one change to a line.
func spell(result api.Result) string {
	var out strings.Builder
	line := func(indent string, c model.Change) {
		words := []string{string(c.Severity), c.Rule, c.Direction.String(), c.Symbol, c.In, c.Field}
		fmt.Fprintf(&out, "%s%s: %s", indent, strings.Join(strings.Fields(strings.Join(words, " ")), " "), c.Message)
		if len(c.Reaches) > 0 {
			fmt.Fprintf(&out, " %v", c.Reaches)
		}
		out.WriteByte('\n')
	}
	for _, c := range result.Changes {
		line("  ", c)
	}
	for _, step := range result.Steps {
		fmt.Fprintf(&out, "  step %s %s: %s to %s\n", step.Status, step.Module, step.Old, step.New)
		for _, c := range step.Changes {
			line("    ", c)
		}
	}
	for _, gap := range result.Gaps {
		fmt.Fprintf(&out, "  gap %s: %s\n", gap.Side, gap.Reason)
	}
	return out.String()
}

// run returns what the fixture's documents give, and the changes between old and new.
func (f fixture) run(t *testing.T) (string, []model.Change) {
	old, new := f.api(t, "old"), f.api(t, "new")
	if same := api.Compare(new, f.api(t, "new")); len(same.Changes) > 0 {
		t.Errorf("new differs from itself:\n%s", spell(same))
	}
	forward, back := api.Compare(old, new), api.Compare(new, old)
	got := "old to new\n" + spell(forward) + "new to old\n" + spell(back)
	fired := slices.Concat(forward.Changes, back.Changes)
	var nearby []model.Change
	if f.parts["near"] != "" {
		near := f.api(t, "near")
		miss := api.Compare(old, near)
		got += "old to near\n" + spell(miss)
		nearby = slices.Concat(miss.Changes, api.Compare(near, old).Changes)
	} else if f.parts["rules"] != "" {
		t.Error("no near miss")
	}
	for _, id := range strings.Fields(f.parts["rules"]) {
		byRule := func(c model.Change) bool { return c.Rule == id }
		if !slices.ContainsFunc(fired, byRule) {
			t.Errorf("%s does not fire", id)
		}
		if slices.ContainsFunc(nearby, byRule) {
			t.Errorf("%s fires on the near miss", id)
		}
	}
	return got, fired
}

func TestEveryRuleHasAFixtureAndANearMiss(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var covered []string
	var fired []model.Change
	for _, path := range paths {
		archive := parseArchive(t, path)
		for i, section := range archive.Files {
			f := parseFixture(string(section.Data))
			covered = append(covered, strings.Fields(f.parts["rules"])...)
			t.Run(section.Name, func(t *testing.T) {
				got, changes := f.run(t)
				fired = append(fired, changes...)
				archive.Files[i].Data = []byte(f.given + "want:\n" + got)
				if diff := cmp.Diff(f.want, got); diff != "" && !*update {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, r := range rule.All() {
		if !slices.Contains(covered, r.ID) {
			t.Errorf("no fixture names %s", r.ID)
		}
		for _, c := range r.Cases {
			if !slices.ContainsFunc(fired, saidBy(c)) {
				t.Errorf("no fixture has %s where %s", c.ID, c.When)
			}
		}
	}
}

// saidBy recognises the changes that have a rule's message and severity.
func saidBy(r *rule.Rule) func(model.Change) bool {
	const blank = "\x00"
	words := regexp.QuoteMeta(r.Say(rule.Words{It: blank, Old: blank, New: blank, What: blank}))
	message := regexp.MustCompile("(?i)" + strings.ReplaceAll(words, blank, ".*"))
	return func(c model.Change) bool {
		return c.Rule == r.ID && (c.Severity == r.Input || c.Severity == r.Output) && message.MatchString(c.Message)
	}
}
