package source

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// npm reaches a registry through the user's own npm program, run in dir so that a project's .npmrc counts.
type npm struct{ dir string }

// These keep anything from npm that it would take for an option, a path or a git address, which it would build.
var (
	npmName    = regexp.MustCompile(`^(@\w[\w.~-]*/[\w.~-]+|[A-Za-z0-9][\w.~-]*)$`)
	npmVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$`)
	npmTag     = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)
	npmTarball = regexp.MustCompile(`(?i)\.(tgz|tar|tar\.gz)$`)
)

func (npm) scheme() string { return "npm" }

func (npm) cacheKey(name string) string { return name }

func (npm) parse(name, versions string) (selection, error) {
	if !npmName.MatchString(name) || npmTarball.MatchString(name) || npmTarball.MatchString(versions) {
		return selection{}, errors.New("that is no npm package; write npm:NAME@VERSION")
	}
	exact := strings.TrimLeft(versions, "=v")
	if !npmVersion.MatchString(exact) {
		within, err := version.SemverRange(versions)
		if err == nil || !npmTag.MatchString(versions) {
			return selection{contains: within}, err
		}
		exact = versions
	}
	return selection{exact: exact, contains: func(v string) bool { return v == exact }}, nil
}

// npmView is what npm view prints of one version. Old entries are irregular, hence the loose types.
type npmView struct {
	Version    string `json:"version"`
	Versions   any    `json:"versions"`
	Time       any    `json:"time"`
	Deprecated any    `json:"deprecated"`
	User       any    `json:"_npmUser"`
	Dist       struct {
		Integrity    string `json:"integrity"`
		Shasum       string `json:"shasum"`
		Attestations any    `json:"attestations"`
	} `json:"dist"`
}

func (n npm) list(ctx context.Context, name string, wanted selection, _ []*published) ([]*published, error) {
	fields := []string{"dist", "deprecated", "_npmUser"}
	if wanted.exact != "" {
		views, err := n.view(ctx, name+"@"+wanted.exact, append(fields, "time")...)
		if len(views) == 0 {
			return nil, err
		}
		return []*published{views[0].published(name, views[0].Time)}, nil
	}
	// npm repeats the package's lists for each version that it prints, so they are asked for apart.
	overview, err := n.view(ctx, name, "versions", "time")
	if len(overview) == 0 {
		return nil, err
	}
	const perCommandLine = 200
	var releases []*published
	for versions := range slices.Chunk(overview[0].selected(wanted), perCommandLine) {
		views, err := n.view(ctx, name+"@"+strings.Join(versions, " || "), fields...)
		if err != nil {
			return nil, err
		}
		for _, v := range versions {
			i := slices.IndexFunc(views, func(view npmView) bool { return view.Version == v })
			if i < 0 {
				return nil, fmt.Errorf("the registry lists version %s, but does not describe it", v)
			}
			releases = append(releases, views[i].published(name, overview[0].Time))
		}
	}
	return releases, nil
}

func (v npmView) selected(wanted selection) (versions []string) {
	listed, isList := v.Versions.([]any)
	if !isList {
		listed = []any{v.Versions}
	}
	for _, item := range listed {
		if text, _ := item.(string); npmVersion.MatchString(text) && wanted.contains(text) {
			versions = append(versions, text)
		}
	}
	return versions
}

func (v npmView) published(name string, times any) *published {
	hashes := map[string]string{"sha1": v.Dist.Shasum}
	for entry := range strings.FieldsSeq(v.Dist.Integrity) {
		algorithm, encoded, _ := strings.Cut(entry, "-")
		if sum, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			hashes[algorithm] = hex.EncodeToString(sum)
		}
	}
	// npm prints a user as "name <address>", and the address is not ours to publish.
	user, isText := v.User.(string)
	if !isText {
		user, _ = member(v.User, "name").(string)
	}
	user, _, _ = strings.Cut(user, "<")
	return &published{
		File:   "package.tgz",
		Digest: bestDigest(hashes),
		Info: model.ReleaseInfo{
			Name: name, Version: v.Version, Container: model.NPMTarball, Registry: "npm",
			Date:       normalDate(member(times, v.Version)),
			Deprecated: reason(v.Deprecated),
			Publisher:  strings.TrimSpace(user),
			Provenance: member(v.Dist.Attestations, "provenance") != nil,
		},
	}
}

func member(object any, name string) any {
	members, _ := object.(map[string]any)
	return members[name]
}

// view returns the fields of the versions that spec matches: none, if the registry has no such thing.
func (n npm) view(ctx context.Context, spec string, fields ...string) ([]npmView, error) {
	// With fewer than two fields present, npm would print bare values.
	out, err := n.run(ctx, append([]string{"view", spec, "name", "version"}, fields...)...)
	if errors.Is(err, errNotFound) {
		return nil, nil
	}
	if err != nil || len(out) == 0 {
		return nil, err
	}
	if out.Kind() != '[' {
		out = slices.Concat([]byte("["), out, []byte("]"))
	}
	var views []npmView
	if err := json.Unmarshal(out, &views, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, fmt.Errorf("cannot read what npm view printed: %w", err)
	}
	return views, nil
}

var errNotFound = errors.New("the registry does not have it")

func (n npm) run(ctx context.Context, args ...string) (jsontext.Value, error) {
	cmd := exec.CommandContext(ctx, "npm", append(args, "--json", "--ignore-scripts", "--no-update-notifier", "--loglevel=error")...)
	cmd.Dir = n.dir
	out, err := output(cmd)
	if err == nil {
		return out, nil
	}
	var failure struct {
		Error struct {
			Code    any    `json:"code"`
			Summary string `json:"summary"`
		} `json:"error"`
	}
	switch {
	case json.Unmarshal(out, &failure) != nil || failure.Error.Summary == "":
		return nil, err
	case failure.Error.Code == "E404":
		return nil, errNotFound
	}
	return nil, programError(cmd, err, failure.Error.Summary)
}
