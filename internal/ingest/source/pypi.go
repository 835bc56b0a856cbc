package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/version"
)

const (
	publicIndex = "https://pypi.org/simple/"
	simpleJSON  = "application/vnd.pypi.simple.v1+json"
	// maxDocumentBytes is many times the listing of the largest public project.
	maxDocumentBytes = 256 << 20
)

// pypi reaches a Python package index through its JSON simple API (PEP 691, 700 and 740).
type pypi struct {
	// index is without the credentials, which the client holds.
	index    *url.URL
	client   *client
	maxBytes int64
}

func (o *Opener) newPyPI() (*pypi, error) {
	index, err := url.Parse(strings.TrimSpace(cmp.Or(o.options.PyPIIndex, os.Getenv("PIP_INDEX_URL"), publicIndex)))
	if err != nil || index.Host == "" || index.Scheme != "https" && index.Scheme != "http" {
		return nil, errors.New("the PyPI index, from the config or PIP_INDEX_URL, is no http or https address")
	}
	client := newClient(*index, o.retry, o.progress)
	index.User = nil
	index.Path, index.RawPath = strings.TrimRight(index.Path, "/"), ""
	return &pypi{index: index, client: client, maxBytes: o.options.Limits.UnpackedBytes}, nil
}

var (
	pypiName   = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)
	separators = regexp.MustCompile(`[-_.]+`)
)

func normalName(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "-") }

func (*pypi) scheme() string { return "pypi" }

func (p *pypi) cacheKey(name string) string { return p.projectURL(name) }

func (p *pypi) projectURL(name string) string {
	return p.index.JoinPath(normalName(name) + "/").String()
}

func (*pypi) parse(name, versions string) (selection, error) {
	if !pypiName.MatchString(name) {
		return selection{}, errors.New("that is no PyPI project; write pypi:NAME@VERSION")
	}
	if exact := strings.TrimPrefix(versions, "=="); version.Valid(exact) {
		return selection{exact: exact, contains: func(v string) bool { return version.Canonical(v) == version.Canonical(exact) }}, nil
	}
	within, err := version.PEP440Range(versions)
	return selection{contains: within}, err
}

// pypiFile is one file in a project's listing.
type pypiFile struct {
	Name       string            `json:"filename"`
	URL        string            `json:"url"`
	Hashes     map[string]string `json:"hashes"`
	Yanked     any               `json:"yanked"`
	UploadTime any               `json:"upload-time"`
	Provenance string            `json:"provenance"`
}

func (p *pypi) list(ctx context.Context, name string, wanted selection, cached []*published) ([]*published, error) {
	var project struct {
		Files []pypiFile `json:"files"`
	}
	base, err := p.getJSON(ctx, p.projectURL(name), simpleJSON, &project)
	if errors.Is(err, errNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	groups := groupByVersion(name, project.Files, wanted)
	releases := make([]*published, len(groups))
	err = eachRequest(len(groups), func(i int) error {
		file := groups[i].files[0]
		address, err := base.Parse(file.URL)
		if err != nil {
			return fmt.Errorf("the index gives no valid address for %q", file.Name)
		}
		release := groups[i].published(normalName(name))
		release.url = address.String()
		if known := findVersion(cached, release.Info.Version); known != nil && known.Digest == release.Digest && known.Info.Publisher != "" {
			release.Info.Publisher = known.Info.Publisher
		} else if release.Info.Provenance {
			release.Info.Publisher = p.publisher(ctx, base, file.Provenance)
		}
		releases[i] = release
		return ctx.Err()
	})
	return releases, err
}

// publisher returns who an attestation says published a file, or "": a mirror may list attestations that
// it cannot serve, and the release is no less readable for that.
func (p *pypi) publisher(ctx context.Context, base *url.URL, reference string) string {
	var provenance struct {
		Bundles []struct {
			Publisher struct {
				Kind       string `json:"kind"`
				Repository string `json:"repository"`
			} `json:"publisher"`
		} `json:"attestation_bundles"`
	}
	address, err := base.Parse(reference)
	if err == nil {
		_, err = p.getJSON(ctx, address.String(), "application/vnd.pypi.integrity.v1+json, application/json", &provenance)
	}
	if err != nil || len(provenance.Bundles) == 0 {
		return ""
	}
	publisher := provenance.Bundles[0].Publisher
	return strings.TrimSpace(publisher.Kind + " " + publisher.Repository)
}

// getJSON decodes the document at address, and returns where it was found after any redirects.
func (p *pypi) getJSON(ctx context.Context, address, accept string, value any) (final *url.URL, err error) {
	err = p.client.get(ctx, address, http.Header{"Accept": {accept}}, func(response *http.Response) error {
		if strings.Contains(response.Header.Get("Content-Type"), "html") {
			return permanent{errors.New("it answers in HTML, but deltadoc needs the JSON simple API (PEP 691)")}
		}
		final = response.Request.URL
		if err := json.UnmarshalRead(io.LimitReader(response.Body, maxDocumentBytes), value); err != nil {
			return fmt.Errorf("cannot read its answer: %w", err)
		}
		return nil
	})
	return final, err
}

func (p *pypi) download(ctx context.Context, release *published, dir string) (string, error) {
	path := filepath.Join(dir, "archive")
	// Some servers mark a .tar.gz as gzip-encoded, and decoding that would change its hash.
	return path, p.client.get(ctx, release.url, http.Header{"Accept-Encoding": {"identity"}}, func(response *http.Response) error {
		file, err := os.Create(path)
		if err != nil {
			return permanent{cacheError(err)}
		}
		size, err := io.Copy(file, io.LimitReader(response.Body, p.maxBytes+1))
		err = cmp.Or(err, file.Close())
		if _, local := errors.AsType[*os.PathError](err); local {
			return permanent{cacheError(err)}
		}
		if size > p.maxBytes {
			return permanent{archive.PastLimit(fmt.Sprintf("the download is larger than %d bytes", p.maxBytes), "unpackedBytes")}
		}
		if err != nil {
			return err
		}
		return release.Digest.verify(path)
	})
}
