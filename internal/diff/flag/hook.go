package flag

import (
	"path"
	"strings"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
)

// hooks returns the npm scripts that run at installation, by themselves or through one that does.
// See https://docs.npmjs.com/cli/using-npm/scripts#life-cycle-operation-order.
func (p *pair) hooks(all []declaration) map[claim]bool {
	type script struct{ path, name string }
	scripts := map[script][]declaration{}
	var due []script
	for _, d := range all {
		if d.Kind != manifest.Script {
			continue
		}
		s := script{d.path, d.Name}
		scripts[s] = append(scripts[s], d)
		switch d.Name {
		case "preinstall", "install", "postinstall":
			due = append(due, s)
		case "preprepare", "prepare", "postprepare":
			// These run for a folder or a git dependency, and not for a tarball.
			if p.new.Container != model.NPMTarball {
				due = append(due, s)
			}
		}
	}
	hooks := map[claim]bool{}
	for ; len(due) > 0; due = due[1:] {
		for _, d := range scripts[due[0]] {
			hooks[claimOf(d)] = true
			words := shellWords(d.Value)
			for i := 1; i < len(words); i++ {
				if runner := words[i-1]; runner == "run" || runner == "run-script" || runner == "npm" || runner == "yarn" || runner == "pnpm" {
					due = append(due, script{d.path, "pre" + words[i]}, script{d.path, words[i]}, script{d.path, "post" + words[i]})
				}
			}
		}
		delete(scripts, due[0])
	}
	return hooks
}

func shellWords(command string) []string {
	return strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()\"'", r) })
}

// hookTargets flags the changed files that an install script names, since the script itself may be as it was.
func (p *pair) hookTargets(all []declaration, hooks map[claim]bool) []model.Flag {
	var flags []model.Flag
	for _, d := range all {
		if !hooks[claimOf(d)] {
			continue
		}
		for _, word := range shellWords(d.Value) {
			for _, suffix := range []string{"", ".js", "/index.js"} {
				if file := p.changed(path.Join(path.Dir(d.path), word+suffix)); file != nil && file.Path != d.path {
					flags = append(flags, model.Flag{Signal: model.SignalInstallScript, Path: file.Path, Line: firstChangedLine(file),
						Message: "This file is new or changed, and the " + quote(d.Name) + " script runs it at installation."})
				}
			}
		}
	}
	return flags
}
