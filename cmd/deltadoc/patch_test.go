package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/corpus"
	"deltadoc/internal/must"
)

// snapshot describes each file below dir by its content, and by whether it is a link or executable.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must.OK(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.TrimPrefix(path, dir)
		if target, err := os.Readlink(path); err == nil {
			files[name] = "link to " + target
			return nil
		}
		info, err := entry.Info()
		must.OK(t, err)
		data, err := os.ReadFile(path)
		files[name] = fmt.Sprint(info.Mode()&0o100, " ", string(data))
		return err
	}))
	return files
}

// applyAndCompare checks that git turns the tree old into the tree new with the patch.
func applyAndCompare(t *testing.T, patch, old, new string) {
	t.Helper()
	apply := exec.Command("git", "apply", "--whitespace=nowarn", "--allow-empty")
	apply.Dir, apply.Stdin = old, strings.NewReader(patch)
	apply.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(old), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v\n%s\n%.3000s", err, out, patch)
	}
	if diff := cmp.Diff(snapshot(t, new), snapshot(t, old)); diff != "" {
		t.Fatalf("the patched tree differs (-want +got):\n%.3000s", diff)
	}
}

func randomTree(t *testing.T, random *rand.Rand) string {
	dir := t.TempDir()
	names := []string{"a.py", "sub/b", "with space.txt", "größe.py", `quo"te\`, "tab\tname", "a#b?.py", "new\nline", "trailing ", "bad\xff", "swap", "-dash", fmt.Sprintf("k-%d.dist-info/M", random.IntN(2))}
	pieces := []string{"a\n", "b\n", "\n", "c\r\n", "-- x\n", "\\ y\n", "@@\n", "d", "\xff", "\r", "class K:\n", "    z\n"}
	for _, name := range names {
		if name == "swap" && random.IntN(2) == 0 {
			name = "swap/inner"
		}
		var content strings.Builder
		for range random.IntN(3) * random.IntN(20) {
			content.WriteString(pieces[random.IntN(len(pieces))])
		}
		path := filepath.Join(dir, name)
		must.OK(t, os.MkdirAll(filepath.Dir(path), 0o755))
		switch random.IntN(8) {
		case 0:
		case 1:
			must.OK(t, os.Symlink(fmt.Sprint("target", random.IntN(2)), path))
		case 2:
			must.OK(t, os.WriteFile(path, []byte(content.String()), 0o755))
		case 3:
			for range random.IntN(2) * random.IntN(200) {
				content.WriteByte(byte(random.Uint32()))
			}
			write(t, path, content.String()+"\x00")
		default:
			write(t, path, content.String())
		}
	}
	return dir
}

func TestGitAppliesPatchesOfArbitraryTrees(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		old, new := randomTree(t, random), randomTree(t, random)
		applyAndCompare(t, succeed(t, "diff", old, new, "--format", "patch"), old, new)
	}
}

func TestPatchOfARealReleaseIsAsShortAsGits(t *testing.T) {
	var tarballs, trees []string
	for _, version := range []string{"6.30.0", "6.31.0"} {
		tarball, dir := corpus.NPM(t, "@pulumi/azure", version), t.TempDir()
		must.OK(t, exec.Command("tar", "xzf", tarball, "-C", dir, "--strip-components=1").Run())
		tarballs, trees = append(tarballs, tarball), append(trees, dir)
	}
	changedLines := func(patch string) int {
		return strings.Count(patch, "\n+") + strings.Count(patch, "\n-") - 2*strings.Count(patch, "\n+++ ")
	}
	// git exits with 1 when the trees differ.
	gits, _ := exec.Command("git", "diff", "--no-index", "--no-renames", trees[0], trees[1]).Output()
	ours := succeed(t, "diff", tarballs[0], tarballs[1], "--format", "patch")
	if got, limit := changedLines(ours), changedLines(string(gits))*105/100; got > limit {
		t.Errorf("%d changed lines, want at most %d", got, limit)
	}
	applyAndCompare(t, ours, trees[0], trees[1])
}
