// Package config reads the files in which users give settings: deltadoc.yaml and accept files.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
)

// Config is deltadoc.yaml, a stored format: a key keeps its meaning in every later release.
type Config struct {
	Title             string       `key:"title"`
	BaseURL           string       `key:"baseURL"`
	Content           string       `key:"content"`
	Theme             string       `key:"theme"`
	Packages          []Package    `key:"packages"`
	PyPIIndex         string       `key:"pypiIndex"`
	Limits            model.Limits `key:"limits"`
	SizeLimit         int64        `key:"sizeLimit"`
	FailOverSizeLimit bool         `key:"failOverSizeLimit"`

	// File is the config's path as the user gave it.
	File string
	Line int
}

// Package is one package of a site.
type Package struct {
	Name        string     `key:"name,required"`
	Releases    []Release  `key:"releases,required"`
	Compare     [][]string `key:"compare"`
	Order       []string   `key:"order"`
	Prereleases bool       `key:"prereleases"`
	Include     []string   `key:"include"`
	RefRoot     string     `key:"refRoot"`
	LinkBase    string     `key:"linkBase"`
	Line        int
}

// Release is a source of one release or more.
type Release struct {
	Source  string `key:"source,required,short"`
	Version string `key:"version"`
	Date    Date   `key:"date"`
	Line    int
}

// Load reads and checks a config.
func Load(path string) (*Config, error) {
	c := &Config{File: path, Limits: model.DefaultLimits(), SizeLimit: output.PagesLimit}
	if err := decodeFile(path, c); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; write one with \"deltadoc init\", or name another with --config", err)
	} else if err != nil {
		return nil, err
	}
	return c, c.check()
}

// Dir is the folder that the config's paths are relative to.
func (c *Config) Dir() string { return filepath.Dir(c.File) }

// Path resolves one of the config's paths. An empty path stays empty.
func (c *Config) Path(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir(), path)
}

// Inputs returns the paths and globs that the config names, and itself. A remote source matches no file.
func (c *Config) Inputs() []string {
	inputs := []string{c.File, c.Path(c.Content), c.Path(c.Theme)}
	for _, p := range c.Packages {
		inputs = append(inputs, c.Path(p.RefRoot))
		for _, release := range p.Releases {
			inputs = append(inputs, c.Path(release.Source))
		}
	}
	return slices.DeleteFunc(inputs, func(path string) bool { return path == "" })
}

// Errorf returns an error that names a line of the config.
func (c *Config) Errorf(line int, format string, args ...any) error {
	return errorAt(c.File, line, format, args...)
}

func (c *Config) check() error {
	if len(c.Packages) == 0 && c.Content == "" {
		return c.Errorf(c.Line, `nothing to build; add "packages" or "content"`)
	}
	if err := checkLimits(c.Limits); err != nil {
		return c.Errorf(0, "%w", err)
	}
	if !webAddress(c.BaseURL) {
		return c.Errorf(0, "baseURL must be an http or https address without credentials, such as https://example.com/docs/")
	}
	for _, folder := range [][2]string{{"content", c.Content}, {"theme", c.Theme}} {
		if info, err := os.Stat(c.Path(folder[1])); folder[1] != "" && (err != nil || !info.IsDir()) {
			return c.Errorf(0, "%s: %q is not a folder", folder[0], filepath.Base(folder[1]))
		}
	}
	lines := map[string]int{}
	for _, p := range c.Packages {
		if line, taken := lines[p.Name]; taken {
			return c.Errorf(p.Line, "package %q is already on line %d; list all its releases there", p.Name, line)
		}
		lines[p.Name] = p.Line
		if !webAddress(p.LinkBase) {
			return c.Errorf(p.Line, "linkBase must be an http or https address without credentials")
		}
		for _, pair := range p.Compare {
			if len(pair) != 2 || pair[0] == pair[1] {
				return c.Errorf(p.Line, "compare: [%s] is not two versions; write compare: [[1.0.0, 2.0.0]]", strings.Join(pair, ", "))
			}
		}
	}
	return nil
}

// webAddress reports whether an optional address may be published.
func webAddress(address string) bool {
	u, err := url.Parse(address)
	return address == "" || (err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil)
}
