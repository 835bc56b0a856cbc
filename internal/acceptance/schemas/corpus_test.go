package schemas

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/build"
	"deltadoc/internal/corpus"
	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

var quiet = build.Env{Progress: func(string) {}, Warn: func(string) {}}

func diff(t testing.TB, options build.DiffOptions) (*model.Report, error) {
	options.Limits = model.DefaultLimits()
	comparison, err := build.Diff(t.Context(), quiet, options)
	if err != nil {
		return nil, err
	}
	defer comparison.Close()
	return comparison.Report, nil
}

func mustDiff(t testing.TB, options build.DiffOptions) *model.Report {
	t.Helper()
	report, err := diff(t, options)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Gaps) > 0 {
		t.Fatalf("%d gaps, first %+v", len(report.Gaps), report.Gaps[0])
	}
	return report
}

func glob(t *testing.T, pattern string, want int) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) != want {
		t.Fatalf("%s: found %d, want %d: %v", pattern, len(paths), want, err)
	}
	return paths
}

// expectPairs compares what each named pair gives with the section of that name in an archive.
func expectPairs(t *testing.T, name string, got map[string]string) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil || len(archive.Files) != len(got) {
		t.Fatalf("%s does not have one section for each of the %d pairs: %v", name, len(got), err)
	}
	for i := range archive.Files {
		text, ok := got[archive.Files[i].Name]
		if !ok {
			t.Errorf("%s: no such pair", archive.Files[i].Name)
		}
		expect(t, &archive.Files[i], text)
	}
	save(t, name, archive)
}

func TestAzurePairs(t *testing.T) {
	dir := corpus.Path(t, "azure-openapi-diff")
	got := map[string]string{}
	for _, old := range glob(t, filepath.Join(dir, "old", "*.json"), 52) {
		name := filepath.Base(old)
		if report, err := diff(t, build.DiffOptions{Sources: []string{old, filepath.Join(dir, "new", name)}}); err != nil {
			got[name] = fmt.Sprintln("error", err)
		} else {
			got[name] = describe(api.Result{Changes: report.Changes, Gaps: report.Gaps}, nil)
		}
	}
	expectPairs(t, "testdata/corpus/azure-openapi-diff.txtar", got)
}

var crdifyProperty = regexp.MustCompile(`"property": *"\^\.([\w.]+)"`)

func TestCRDPairs(t *testing.T) {
	got := map[string]string{}
	for _, expected := range glob(t, filepath.Join(corpus.Path(t, "crdify"), "*", "expected.json"), 22) {
		dir := filepath.Dir(expected)
		report := mustDiff(t, build.DiffOptions{Sources: []string{filepath.Join(dir, "a.yaml"), filepath.Join(dir, "b.yaml")}})
		got[filepath.Base(dir)] = describe(api.Result{Changes: report.Changes}, nil)
		findings, err := os.ReadFile(expected)
		if err != nil || !json.Valid(findings) {
			t.Fatalf("%s: %v", expected, err)
		}
		matches := crdifyProperty.FindAllSubmatch(findings, -1)
		if named := strings.Count(string(findings), `"property"`); named != len(matches) {
			t.Errorf("%s names %d properties, of which %d were read", expected, named, len(matches))
		}
		for _, match := range matches {
			// crdify puts a new requirement on the parent, and deltadoc on the field.
			property := string(match[1])
			if !slices.ContainsFunc(report.Changes, func(c model.Change) bool {
				return c.Field == property || c.Rule == "requirement-added" && strings.HasPrefix(c.Field, property+".")
			}) {
				t.Errorf("%s: no change at %s", filepath.Base(dir), property)
			}
		}
	}
	expectPairs(t, "testdata/corpus/crdify.txtar", got)
}

func TestGitHubAPI(t *testing.T) {
	report := mustDiff(t, build.DiffOptions{
		Sources: []string{corpus.NPM(t, "@octokit/openapi", "22.0.0"), corpus.NPM(t, "@octokit/openapi", "23.0.0")},
		Include: []string{"api.github.com.json"},
	})
	counts, reached := map[string]int{}, map[string]bool{}
	for _, c := range report.Changes {
		counts[c.Rule]++
		for _, id := range append([]string{c.Symbol}, c.Reaches...) {
			reached[id] = reached[id] || c.Severity == model.Breaking || c.Severity == model.Caution
		}
	}
	if counts["operation-added"] != 155 || counts["operation-removed"] != 40 {
		t.Errorf("%d operations added and %d removed, want 155 and 40", counts["operation-added"], counts["operation-removed"])
	}
	// These include the 179 on which oasdiff also objects. If the number falls, compare the two again, as the manual's page does.
	operations := 0
	for id, hit := range reached {
		if hit && strings.Contains(id, " /") {
			operations++
		}
	}
	if operations != 207 {
		t.Errorf("breaking and caution changes reach %d operations, want 207", operations)
	}
	for id, want := range map[string]bool{
		"GET /repos/{owner}/{repo}/issues/{issue_number}/timeline": true,
		"POST /orgs/{org}/artifacts/metadata/storage-record":       true,
		"GET /rate_limit": true,
		// Its items became an allOf of the same schema and one more property.
		"GET /installation/repositories": false,
		// Two variants of its body became one that allows both.
		"POST /repos/{owner}/{repo}/issues/{issue_number}/labels": false,
		// An enum became a oneOf of its values.
		"GET /organizations/{org}/settings/billing/budgets": false,
	} {
		if reached[id] != want {
			t.Errorf("%s: reached by a breaking or caution change is %v, want %v", id, reached[id], want)
		}
	}
}

func TestAzureTreeHasOneFamilyPerResource(t *testing.T) {
	dir := corpus.Path(t, "azure-rest")
	var versions []string
	for _, s := range load(t, dir).Symbols {
		if s.Kind == model.KindResource && s.Family == "Microsoft.ContainerService/managedClusters" {
			versions = append(versions, s.APIVersion)
		}
	}
	if len(versions) != 24 {
		t.Errorf("managedClusters has %d API versions, want 24: %v", len(versions), versions)
	}
	report := mustDiff(t, build.DiffOptions{Sources: []string{dir}, APIVersions: &model.VersionPair{Old: "2021-08-01", New: "2021-09-01"}})
	if !slices.ContainsFunc(report.Changes, func(c model.Change) bool {
		return c.Rule == "field-added" && c.Field == "gmsaProfile" && slices.Contains(c.Reaches, "Microsoft.ContainerService/managedClusters@2021-09-01")
	}) {
		t.Errorf("gmsaProfile is not among the changes: %+v", report.Changes)
	}
}
