package source

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deltadoc/internal/ingest/archive"
)

// workTreeOf returns the nearest folder at or above dir that has a .git, or "".
func workTreeOf(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// gitIgnored returns the paths below dir that git ignores, and perhaps a remark for the reader. If git
// cannot say, that is an error: reading everything could publish a secret.
func gitIgnored(ctx context.Context, dir string) (ignored []string, remark string, err error) {
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, "", archive.Pathless(err)
	}
	top := workTreeOf(dir)
	if top == "" {
		return nil, "", nil
	}
	if top != dir && isIgnored(ctx, top, dir) {
		ignored, err = ignoredByName(ctx, top, dir)
		if len(ignored) > 0 {
			remark = fmt.Sprintf("Git ignores this whole folder. It was read except for what the ignore rules match by name inside it (%d left out).", len(ignored))
		}
	} else {
		ignored, err = listIgnored(ctx, top, dir, nil, nil)
	}
	if err != nil && !strings.Contains(err.Error(), "not a git repository") {
		return nil, "", fmt.Errorf("cannot tell which files git ignores: %w", err)
	}
	return ignored, remark, nil
}

// isIgnored reports whether git ignores dir as a whole, or all that is directly in it, and tracks nothing there.
func isIgnored(ctx context.Context, top, dir string) bool {
	// No rule for particular files matches a random name.
	if localGit(ctx, dir, "--work-tree="+top, "check-ignore", "--quiet", "--no-index", "--", rand.Text()).Run() != nil {
		return false
	}
	tracked, err := output(localGit(ctx, dir, "--work-tree="+top, "ls-files", "-z"))
	return err == nil && len(tracked) == 0
}

// listIgnored names the work tree itself, since the repository's config may name another.
func listIgnored(ctx context.Context, top, dir string, env, args []string) ([]string, error) {
	// Unlike --directory, a plain list has no case in which git stops short of an ignored file.
	cmd := localGit(ctx, dir, append([]string{"--work-tree=" + top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard"}, args...)...)
	cmd.Env = append(cmd.Env, env...)
	out, err := output(cmd)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

// ignoredByName handles a folder that is itself ignored, such as a build's output. The user named it, so
// it is read as a work tree of its own, under those rules from above that match a name at any depth.
func ignoredByName(ctx context.Context, top, dir string) ([]string, error) {
	env := []string{"GIT_DIR=" + filepath.Join(top, ".git"), "GIT_INDEX_FILE=" + filepath.Join(dir, rand.Text())}
	var args []string
	for above := dir; above != top; {
		above = filepath.Dir(above)
		rules, _ := os.ReadFile(filepath.Join(above, ".gitignore")) // Git too passes over one that it cannot read.
		args = slices.Concat(nameRules(string(rules)), args)
	}
	return listIgnored(ctx, dir, dir, env, args)
}

// nameRules returns as arguments the rules of an ignore file that name no path and do not match everything.
func nameRules(file string) (args []string) {
	for line := range strings.Lines(strings.TrimPrefix(file, "\uFEFF")) {
		rule := strings.TrimPrefix(strings.TrimRight(line, " \r\n"), "**/")
		if strings.Trim(rule, "*/") != "" && rule[0] != '#' && !strings.Contains(path.Clean(rule), "/") {
			args = append(args, "--exclude="+rule)
		}
	}
	return args
}
