//go:build linux

package main

import (
	"fmt"
	"strings"
)

// row is one piece of work. Its commands are bash, and start in an empty folder in memory.
type row struct {
	name string
	// setup fetches what the row needs, and leaves its inputs in $WORK as old and new.
	setup string
	// prepare makes further inputs in $WORK.
	prepare        func(work string) error
	ours           string
	peerName, peer string
	target         target
}

// target is what a row must achieve. A zero member asks for nothing.
type target struct {
	ratio, seconds     float64
	memoryMB, outputMB float64
	lessMemory         bool
}

func (t target) met(ours, theirs result) bool {
	within := func(value, limit float64) bool { return limit == 0 || value <= limit }
	return theirs.seconds >= t.ratio*ours.seconds && within(ours.seconds, t.seconds) && within(ours.memoryMB, t.memoryMB) &&
		within(ours.outputMB, t.outputMB) && (!t.lessMemory || ours.memoryMB < theirs.memoryMB)
}

func (t target) String() string {
	var parts []string
	add := func(value float64, format string) {
		if value > 0 {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	add(t.ratio, "%g×")
	add(t.seconds, "%g s")
	add(t.memoryMB, "%g MB of memory")
	add(t.outputMB, "%g MB written")
	if t.lessMemory {
		parts = append(parts, "less memory")
	}
	return strings.Join(parts, ", ")
}

const (
	native = `pack @pulumi/azure-native@2.83.0 old; pack @pulumi/azure-native@2.87.0 new`
	azure  = `pack @pulumi/azure@6.30.0 old; pack @pulumi/azure@6.31.0 new`
	wheels = `cp "${DELTADOC_OLD_WHEEL:?}" old; cp "${DELTADOC_NEW_WHEEL:?}" new`
	github = `pack @octokit/openapi@22.0.0 a; pack @octokit/openapi@23.0.0 b
		tar xzOf a package/generated/api.github.com.json >old; tar xzOf b package/generated/api.github.com.json >new
		GOBIN=$TOOLS/bin go install github.com/oasdiff/oasdiff@v1.46.0`

	diff = `deltadoc diff "$WORK/old" "$WORK/new" -o out --format `
	// git exits with 1 when the trees differ.
	gitDiff = `; git diff --no-index a b >out || test $? = 1`
	tarGit  = `mkdir a b; tar xzf "$WORK/old" -C a & tar xzf "$WORK/new" -C b; wait $!` + gitDiff
	zipGit  = `unzip -q "$WORK/old" -d a & unzip -q "$WORK/new" -d b; wait $!` + gitDiff
)

var rows = []row{
	{
		name: "npm azure-native 2.83.0 → 2.87.0, patch", setup: native, ours: diff + "patch",
		peerName: "tar + git", peer: tarGit, target: target{ratio: 5},
	},
	{
		name: "npm azure-native 2.83.0 → 2.87.0, html", setup: native + "; tool diff2html-cli@5.2.15", ours: diff + "html",
		peerName: "tar + git + diff2html",
		peer:     tarGit + `; mv out patch; NODE_OPTIONS=--max-old-space-size=8192 diff2html -i file -F out -- patch`,
		target:   target{ratio: 5, memoryMB: 1000, outputMB: 50},
	},
	{
		name: "Python azure-native 1.12.0 → 1.13.0, patch", setup: wheels, ours: diff + "patch",
		peerName: "unzip + git", peer: zipGit, target: target{ratio: 10},
	},
	{
		name: "Python azure-native 1.12.0 → 1.13.0, json", setup: wheels, ours: diff + "json",
		peerName: "unzip + git", peer: zipGit, target: target{ratio: 2},
	},
	{
		name: "npm azure 6.30.0 → 6.31.0, text", setup: azure, ours: diff + "text",
		peerName: "tar + git", peer: tarGit, target: target{ratio: 2},
	},
	{
		name: "npm azure 6.30.0 → 6.31.0, patch", setup: azure + "; cp old old.tgz; cp new new.tgz", ours: diff + "patch",
		peerName: "npm diff", peer: `npm diff --diff="$WORK/old.tgz" --diff="$WORK/new.tgz" >out`,
	},
	{
		name: "GitHub's API 22.0.0 → 23.0.0, json", setup: github, ours: diff + "json",
		peerName: "oasdiff changelog", peer: `oasdiff changelog "$WORK/old" "$WORK/new" --allow-external-refs=false --format json >out`,
		target: target{ratio: 3, lessMemory: true},
	},
	{
		name:  "Terraform AWS provider, cold build",
		setup: `cp "${DELTADOC_CORPUS:?}/terraform/120_basic.json" schema.json; hugo version; tool pagefind@1.6.0`, prepare: writeSites,
		ours:     `deltadoc build --config "$WORK/deltadoc.yaml" -o out`,
		peerName: "Hugo + Pagefind", peer: `hugo --quiet --noBuildLock -s "$WORK/hugo" -d "$PWD/out"; pagefind --silent --site out`,
		target: target{ratio: 5},
	},
	{
		name: "npm random 4.16.0 → 4.21.1, text", setup: `pack @pulumi/random@4.16.0 old; pack @pulumi/random@4.21.1 new`, ours: diff + "text",
		target: target{seconds: 0.05},
	},
}
