package source

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

const tagPrefix = "refs/tags/"

// gitRefs maps the full names of refs to the objects that they finally point at.
type gitRefs map[string]string

// parseGitRefs reads what git show-ref and git ls-remote print.
func parseGitRefs(out []byte) gitRefs {
	refs := gitRefs{}
	for line := range strings.Lines(string(out)) {
		// The line for what a tag points at, marked ^{}, follows the tag's own.
		if fields := strings.Fields(line); len(fields) == 2 {
			refs[strings.TrimSuffix(fields[1], "^{}")] = fields[0]
		}
	}
	return refs
}

// tags returns the short names of the tags that filter selects, sorted.
func (r gitRefs) tags(filter func(string) bool) (tags []string) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if tag, ok := strings.CutPrefix(name, tagPrefix); ok && filter(tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// floating returns the full names of tags such as v2 on the commit of v2.1.0, which move on with each release.
func (r gitRefs) floating() map[string]bool {
	floating := map[string]bool{}
	for name, commit := range r {
		for end, c := range name {
			if c == '.' && r[name[:end]] == commit {
				floating[name[:end]] = true
			}
		}
	}
	return floating
}

// repository is a git repository on this machine: the user's own, or the cache's copy of a remote one.
type repository struct{ dir string }

func (r repository) refs(ctx context.Context) (gitRefs, error) {
	if _, err := os.Stat(r.dir); err != nil {
		return nil, errors.New("there is no such repository")
	}
	cmd := localGit(ctx, r.dir, "show-ref", "--dereference")
	out, err := output(cmd)
	// Status 1 only says that there are no refs.
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, err
	}
	return parseGitRefs(out), nil
}

// refPaths returns the files and folders that change when a ref does.
func (r repository) refPaths(ctx context.Context) (paths []string) {
	out, _ := output(localGit(ctx, r.dir, "rev-parse", "--git-path", "HEAD", "--git-path", "refs", "--git-path", "packed-refs", "--git-path", "reftable"))
	for line := range strings.Lines(string(out)) {
		paths = append(paths, under(r.dir, strings.TrimRight(line, "\r\n")))
	}
	return paths
}

// commit returns the commit that a revision names, or "".
func (r repository) commit(ctx context.Context, revision string) string {
	out, _ := output(localGit(ctx, r.dir, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}"))
	return strings.TrimSpace(string(out))
}

func (o *Opener) resolveGit(ctx context.Context, address string, q query) ([]Ref, error) {
	spec, err := parseGitSpec(address, q.baseDir)
	if err != nil {
		return nil, err
	}
	refs, err := o.gitRefsFor(ctx, spec, q)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", spec.label(spec.ref), err)
	}
	return refs, nil
}

func (o *Opener) gitRefsFor(ctx context.Context, spec gitSpec, q query) ([]Ref, error) {
	filter, err := spec.tagFilter(q)
	if err != nil {
		return nil, err
	}
	repo := repository{dir: under(q.baseDir, spec.repo)}
	// listed is what a remote has now, and nil if none was asked.
	var listed gitRefs
	if spec.remote {
		if repo, listed, err = o.mirror(ctx, spec, filter); err != nil {
			return nil, err
		}
	}
	if !spec.remote && o.options.Consulted != nil {
		for _, path := range repo.refPaths(ctx) {
			o.consult(path)
		}
	}
	held, err := repo.refs(ctx)
	if err != nil {
		return nil, err
	}
	newRef := func(name, tag, commit string) Ref {
		return Ref{
			Label:       spec.label(name),
			Vanished:    tag != "" && listed != nil && listed[tagPrefix+tag] == "",
			NameVersion: versionIn(tag),
			origin:      &revision{repo: repo, commit: commit, subdir: spec.subdir},
		}
	}
	if filter == nil {
		if tag := strings.TrimPrefix(spec.ref, tagPrefix); held[tagPrefix+tag] != "" {
			return []Ref{newRef(spec.ref, tag, held[tagPrefix+tag])}, nil
		}
		if commit := repo.commit(ctx, spec.ref); commit != "" {
			return []Ref{newRef(spec.ref, "", commit)}, nil
		}
		if spec.remote && o.options.Offline {
			return nil, errOffline
		}
		return nil, errors.New("the repository has no such tag, branch or commit; a shallow clone may need git fetch first")
	}
	var refs []Ref
	floating := held.floating()
	for _, tag := range held.tags(filter) {
		if !floating[tagPrefix+tag] || slices.Contains(q.built, spec.label(tag)) {
			refs = append(refs, newRef(tag, tag, held[tagPrefix+tag]))
		}
	}
	if err := q.checkNoneLost(refs, spec.labelPrefix(), spec.labelSuffix(), filter); err != nil || len(refs) > 0 {
		return refs, err
	}
	return nil, q.nothingMatches("tag with a version", spec.remote && o.options.Offline)
}
