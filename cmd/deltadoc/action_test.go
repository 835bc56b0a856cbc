package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"deltadoc/internal/corpus"
	"deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/must"
)

// runner runs the shell steps of action.yml as GitHub would, in the current folder.
type runner struct {
	root, temp string
	// values are those of the expressions that the action uses.
	values map[string]string
}

var expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)

func (r *runner) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string { return r.values[match[4:len(match)-3]] })
}

// holds evaluates comparisons with literals, joined by && and ||.
func (r *runner) holds(condition string) bool {
	return condition == "" || slices.ContainsFunc(strings.Split(condition, " || "), func(all string) bool {
		return !slices.ContainsFunc(strings.Split(all, " && "), func(comparison string) bool {
			parts := strings.Fields(comparison)
			return (r.values[parts[0]] == strings.Trim(parts[2], "'")) != (parts[1] == "==")
		})
	})
}

func (r *runner) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.temp, name))
	return string(data)
}

// run returns the name of the step that fails, with its exit status, or "".
func (r *runner) run(t *testing.T, inputs map[string]string) string {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Name, ID, If, Run string
				Env               map[string]string
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(r.root, "action.yml"))
	must.OK(t, err)
	must.OK(t, yaml.Unmarshal(data, &action))
	r.values = map[string]string{"github.event.pull_request.number": "7"}
	for name, input := range action.Inputs {
		if r.values["inputs."+name] = r.expand(input.Default); inputs[name] != "" {
			r.values["inputs."+name] = inputs[name]
		}
	}
	archivetest.Write(t, r.temp, "summary=", "gh.log=")
	for _, step := range action.Runs.Steps {
		if step.Run == "" || !r.holds(step.If) {
			continue
		}
		if expression.MatchString(step.Run) {
			t.Errorf("%s puts an expression into its script", step.Name)
		}
		archivetest.Write(t, r.temp, "output=")
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+r.root, "RUNNER_TEMP="+r.temp, "GITHUB_JOB=gate", "GITHUB_REPOSITORY=example/kite",
			"GITHUB_PATH="+r.temp+"/path", "GITHUB_OUTPUT="+r.temp+"/output", "GITHUB_STEP_SUMMARY="+r.temp+"/summary",
			"PATH="+strings.ReplaceAll(r.file("path"), "\n", ":")+r.temp+":"+os.Getenv("PATH"))
		for name, value := range step.Env {
			cmd.Env = append(cmd.Env, name+"="+r.expand(value))
		}
		out, err := cmd.CombinedOutput()
		if t.Logf("%s: %s", step.Name, out); err != nil {
			return step.Name + ": " + err.Error()
		}
		for line := range strings.Lines(r.file("output")) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			r.values["steps."+step.ID+".outputs."+name] = value
		}
	}
	return ""
}

// fakeGH logs its arguments, and lists the comment IDs in the file "comments", without which it fails.
const fakeGH = `gh*=#!/bin/sh
echo "$*" >> "$RUNNER_TEMP/gh.log"
case "$*" in *--paginate*) cat "$RUNNER_TEMP/comments" ;; esac`

func TestTheActionsShellSteps(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		corpus.Skip(t, "bash is not on PATH")
	}
	root, err := filepath.Abs("../..")
	must.OK(t, err)
	r := &runner{root: root, temp: archivetest.Write(t, t.TempDir(), fakeGH)}
	t.Chdir(t.TempDir())
	tagSchema(t, "v1.0.0", "Kite")
	tagSchema(t, "v1.1.0", "Reel")
	archivetest.Write(t, ".", "accept $(x).yaml=[{rule: resource-removed, symbol: 'toy:sky:Kite', reason: Retired.}]", `my stack.json={"deployment": {}}`)
	succeed(t, "init")
	if failed := r.run(t, nil); failed != "" {
		t.Fatal(failed)
	}
	_, err = os.Stat("public/index.html")
	must.OK(t, err)

	const gate = "Apply the gate: exit status "
	for _, c := range []struct{ input, value, comments, failed, summary, gh string }{
		{input: "comment", value: "true", failed: gate + "1", summary: "toy:sky:Kite", gh: "--paginate"},
		{input: "comment", value: "true", comments: "\n", failed: gate + "1", gh: "--silent repos/example/kite/issues/7/comments --field body=@"},
		{input: "comment", value: "true", comments: "11\n12\n", failed: gate + "1", gh: "PATCH repos/example/kite/issues/comments/12 "},
		{input: "accept", value: "accept $(x).yaml", summary: "Retired."},
		{input: "uses", value: "my stack.json\n\n", summary: "my stack.json"},
		{input: "fail-on", value: "flags, caution", failed: gate + "1"},
		{input: "new", value: "gone.json", failed: gate + "2"},
	} {
		if c.comments != "" {
			archivetest.Write(t, r.temp, "comments="+c.comments)
		}
		inputs := map[string]string{"old": "git:.@HEAD^1:schema.json", "new": "schema.json"}
		inputs[c.input] = c.value
		failed := r.run(t, inputs)
		if log := r.file("gh.log"); failed != c.failed || !strings.Contains(r.file("summary"), c.summary) || !strings.Contains(log, c.gh) || c.gh == "" && log != "" {
			t.Errorf("%+v: failed with %q\nsummary: %s\ngh: %s", c, failed, r.file("summary"), log)
		}
	}
}
