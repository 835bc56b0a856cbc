package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// gitCommand prepares git to run in dir. It runs no program that a repository's own config names, applies
// no replacement objects, and ignores the repository of a hook that deltadoc may be running in.
func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	safe := []string{"--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, "git", append(safe, args...)...)
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), repositoryVariable.MatchString), "LC_ALL=C")
	return cmd
}

var repositoryVariable = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|NAMESPACE|SHALLOW_FILE)=`)

// localGit is gitCommand with every transport off: a partial clone would otherwise fetch what it lacks,
// through programs that its config names.
func localGit(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := gitCommand(ctx, dir, args...)
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1")
	return cmd
}

// output runs a program and returns its standard output, even if it fails.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if err != nil {
		return out, programError(cmd, err, stderr.String())
	}
	return out, nil
}

func programError(cmd *exec.Cmd, err error, stderr string) error {
	program := cmd.Args[0]
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("this needs the %s program, which is not on PATH", program)
	}
	said := strings.Join(strings.Fields(stderr), " ")
	if said == "" {
		said = err.Error()
	}
	return fmt.Errorf("%s: %s", program, redact(said))
}
