package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"deltadoc/internal/text"
)

// mirror brings what spec asks for into the cache's copy of a remote repository. Unless offline, it also
// returns the refs that the remote has now. Tags that it no longer has stay in the copy.
func (o *Opener) mirror(ctx context.Context, spec gitSpec, filter func(tag string) bool) (repository, gitRefs, error) {
	m, err := o.cache.mirrorOf(spec.repo)
	if err != nil {
		return repository{}, nil, err
	}
	lock := flock.New(m.dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return repository{}, nil, cacheError(err)
	}
	defer func() { _ = lock.Close() }() // The lock ends with the process at the latest.
	intact := m.intact()
	if o.options.Offline {
		if !intact {
			return repository{}, nil, errOffline
		}
		return m.repository, nil, nil
	}
	o.progress("Fetching %s", spec.label(spec.ref))
	listed, err := m.list(ctx)
	if err != nil {
		return repository{}, nil, err
	}
	if !intact {
		if err := m.create(ctx, listed); err != nil {
			return repository{}, nil, err
		}
	}
	err = m.update(ctx, listed, spec.ref, filter)
	if ctx.Err() == nil {
		err = errors.Join(err, writeRecord(m.dir+".seal", m.fingerprint()))
	}
	return m.repository, listed, err
}

// mirror is a bare repository in the cache. The remote's address is never written into it.
type mirror struct {
	repository
	remote string
}

func (c cache) mirrorOf(remote string) (mirror, error) {
	m := mirror{repository: repository{c.path("git", text.WithoutCredentials(remote))}, remote: remote}
	if m.dir == "" {
		return m, errNoCache
	}
	if err := os.MkdirAll(filepath.Dir(m.dir), 0o777); err != nil {
		return m, cacheError(err)
	}
	return m, nil
}

// list returns the refs that the remote has now.
func (m mirror) list(ctx context.Context) (gitRefs, error) {
	out, err := m.connect(ctx, "", "ls-remote", "--", m.remote, "HEAD", "refs/tags/*", "refs/heads/*")
	return parseGitRefs(out), err
}

// intact reports whether the repository is as the last fetch left it: neither damaged nor half-fetched.
func (m mirror) intact() bool {
	var sealed string
	return readRecord(m.dir+".seal", &sealed) && sealed == m.fingerprint()
}

func (m mirror) fingerprint() string {
	var parts []string
	// A file that cannot be read gives another fingerprint, which is all that matters here.
	_ = fs.WalkDir(os.DirFS(m.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sum, _ := hashFile(filepath.Join(m.dir, name))
			parts = append(parts, name, sum)
		}
		return nil
	})
	return hashName(parts...)
}

func (m mirror) create(ctx context.Context, listed gitRefs) error {
	const sha256Digits = 64
	if err := os.RemoveAll(m.dir); err != nil {
		return cacheError(err)
	}
	format := "sha1"
	for _, object := range listed {
		if len(object) == sha256Digits {
			format = "sha256"
		}
	}
	_, err := output(localGit(ctx, "", "init", "--quiet", "--bare", "--template=", "--object-format="+format,
		"--initial-branch="+remoteHead, m.dir))
	return err
}

// remoteHead is the branch that holds the remote's HEAD.
const remoteHead = "deltadoc-head"

var fullCommit = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// update fetches the selected refs without their history, or everything if ref can be found no other way.
func (m mirror) update(ctx context.Context, listed gitRefs, ref string, filter func(tag string) bool) error {
	held, err := m.refs(ctx)
	if err != nil {
		return err
	}
	var refspecs []string
	want := func(name, local string) bool {
		if listed[name] != "" && listed[name] != held[local] {
			refspecs = append(refspecs, "+"+name+":"+local)
		}
		return listed[name] != ""
	}
	switch {
	case filter != nil:
		for _, tag := range listed.tags(filter) {
			want(tagPrefix+tag, tagPrefix+tag)
		}
	case ref == "HEAD":
		want(ref, "refs/heads/"+remoteHead)
	case want(ref, ref), want(tagPrefix+ref, tagPrefix+ref), want("refs/heads/"+ref, "refs/heads/"+ref), held[tagPrefix+ref] != "":
	case strings.HasPrefix(ref, "refs/") && !strings.ContainsAny(ref, "~^"):
		refspecs = []string{"+" + ref + ":" + ref}
	case fullCommit.MatchString(ref) && (m.commit(ctx, ref) != "" || m.fetch(ctx, []string{ref + ":refs/commits/" + ref}, "--depth=1") == nil):
	default:
		// This is the depth that --unshallow stands for; unlike that option, it suits a whole repository too.
		return m.fetch(ctx, []string{"+HEAD:refs/heads/" + remoteHead, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"}, "--depth=2147483647")
	}
	return m.fetch(ctx, refspecs, "--depth=1")
}

func (m mirror) fetch(ctx context.Context, refspecs []string, depth string) error {
	if len(refspecs) == 0 {
		return nil
	}
	_, err := m.connect(ctx, strings.Join(refspecs, "\n")+"\n", "--git-dir="+m.dir, "-c", "fetch.unpackLimit=1", "fetch", "--quiet", "--stdin", depth,
		"--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules", "--", m.remote)
	return err
}

// connect runs a git command that talks to the remote, and gives up on a transfer that stalls for a minute.
// It runs in the cache, where no repository's config has a say.
func (m mirror) connect(ctx context.Context, input string, args ...string) ([]byte, error) {
	cmd := gitCommand(ctx, filepath.Dir(m.dir), append([]string{"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60"}, args...)...)
	cmd.Env = append(cmd.Env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(cmd.Dir))
	cmd.Stdin = strings.NewReader(input)
	return output(cmd)
}
