package summary

import (
	"fmt"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

func TestSectionsGroupRepeatedChanges(t *testing.T) {
	alias := func(token string, reaches ...string) model.Change {
		return model.Change{Rule: "alias-added", Severity: model.Compatible, New: token, Message: "Alias " + token + " was added.", Reaches: reaches}
	}
	removal := func(rule, version string) model.Change {
		return model.Change{Rule: rule, Severity: model.Breaking, Symbol: "toy:sky/" + version + ":Kite", Family: "toy:sky:Kite", APIVersion: version, Message: "Gone."}
	}
	var got []string
	for _, section := range Sections([]model.Change{
		alias("toy:sky/v2:Kite", "a", "b"), alias("toy:sky/v2:Reel", "b", "c"), alias("toy:air/v2:Kite", "d"),
		removal("field-removed", "v10"), removal("field-removed", "v2"), removal("resource-removed", "v1"),
	}) {
		for _, group := range section.Groups {
			for _, entry := range group.Entries {
				got = append(got, fmt.Sprint(group.Rule, " ", entry.Message, " ", entry.Subjects[0].Name, entry.Subjects[0].APIVersions, entry.Reaches()))
			}
		}
	}
	want := `resource-removed Gone. toy:sky/v1:Kite[] []
field-removed Gone. toy:sky:Kite[v2 v10] []
alias-added Alias toy:sky/v2:… was added. toy:sky/v2:Kite[] [a b c]
alias-added Alias toy:air/v2:Kite was added. toy:air/v2:Kite[] [d]`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestVerdict(t *testing.T) {
	breaking := []model.Change{{Rule: "field-removed", Severity: model.Breaking}}
	addition := []model.Change{{Rule: "field-added", Severity: model.Compatible}}
	for _, c := range []struct {
		new     string
		changes []model.Change
		gaps    []model.Gap
		want    string
	}{
		{"1.1.0", breaking, nil, " disagrees"},
		{"2.0.0", breaking, nil, " agrees"},
		{"1.0.1", addition, nil, " disagrees"},
		{"1.1.0", addition, nil, " agrees"},
		{"1.1.0", addition, []model.Gap{{}}, ""},
		{"nightly", breaking, nil, ""},
	} {
		r := &model.Report{API: model.Pulumi, Old: model.ReleaseInfo{Version: "1.0.0"}, New: model.ReleaseInfo{Version: c.new}, Changes: c.changes, Gaps: c.gaps}
		if got := Of(r).Verdict; !strings.Contains(got, c.want) || (c.want == "") != (got == "") {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestFileName(t *testing.T) {
	for _, c := range [][3]string{
		{"k-1.dist-info/RECORD", "k-2.dist-info/RECORD", "{k-1.dist-info → k-2.dist-info}/RECORD"},
		{"src/a.py", "src/b.py", "src/{a.py → b.py}"},
		{"src/a/k.py", "src/b/c/k.py", "src/{a → b/c}/k.py"},
		{"k.py", "src/k.py", "k.py → src/k.py"},
	} {
		if got := FileName(&model.FileChange{OldPath: c[0], Path: c[1]}); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}
