package flag

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
)

// declaration is an entry of one of a release's manifests.
type declaration struct {
	manifest.Entry
	path string
	line int
}

// declarations reads the manifests that an installer would, with a flag for each that does not parse.
func declarations(release *model.Release) (all []declaration, unread []model.Flag, err error) {
	for _, file := range release.Files {
		if !manifest.Known(file.Path) || file.Mode == model.Symlink || !installerReads(release.Container, file.Path) {
			continue
		}
		if err := file.View(func(data []byte) error {
			entries, err := manifest.Read(file.Path, data)
			if err != nil {
				unread = append(unread, model.Flag{Signal: model.SignalDependency, Path: file.Path,
					Message: "This manifest does not parse, so its dependencies and scripts were not checked: " + quote(err.Error()) + "."})
			}
			lines := lineCounter{src: data}
			for _, entry := range entries {
				all = append(all, declaration{entry, file.Path, lines.at(entry.Offset)})
			}
			return nil
		}); err != nil {
			return nil, nil, err
		}
	}
	if release.API != nil && !slices.ContainsFunc(all, func(d declaration) bool { return d.Kind == manifest.PluginSource }) {
		for _, source := range release.API.Traits.Values(model.TraitPluginSource) {
			all = append(all, declaration{Entry: manifest.Entry{Kind: manifest.PluginSource, Value: source}})
		}
	}
	return all, unread, nil
}

// installerReads tells a package's own manifests from those of its examples, tests and vendored code.
func installerReads(container model.Container, file string) bool {
	dir, name := path.Split(file)
	packaged := container == model.Wheel || container == model.Sdist || container == model.NPMTarball
	own := dir == "" || !packaged && !slices.ContainsFunc(strings.Split(dir, "/"), isSampleFolder)
	switch name {
	case "pulumi-plugin.json", "pulumiplugin.json":
		return true
	case "package.json", "npm-shrinkwrap.json":
		return own || container == model.NPMTarball && isBundled(dir)
	case "METADATA", "PKG-INFO", "entry_points.txt":
		return dir == "" || strings.HasSuffix(dir, "-info/") && (container != model.Wheel || strings.Count(dir, "/") == 1)
	case "setup.py", "setup.cfg", "pyproject.toml":
		return own && container != model.Wheel && container != model.NPMTarball
	}
	return file == "requirements.txt"
}

func isSampleFolder(name string) bool {
	return slices.Contains([]string{"test", "tests", "testdata", "fixtures", "example", "examples", "docs"}, name)
}

// isBundled reports whether dir is the root of a package inside node_modules.
func isBundled(dir string) bool {
	parent := path.Dir(path.Clean(dir))
	if strings.HasPrefix(path.Base(parent), "@") {
		parent = path.Dir(parent)
	}
	return path.Base(parent) == "node_modules"
}

// manifests flags the declarations that the old release did not make.
func (p *pair) manifests() ([]model.Flag, error) {
	before, _, err := declarations(p.old)
	if err != nil {
		return nil, err
	}
	after, unread, err := declarations(p.new)
	if err != nil {
		return nil, err
	}
	flags := slices.DeleteFunc(unread, func(f model.Flag) bool { return p.changed(f.Path) == nil })
	known := map[claim]bool{}
	for _, d := range before {
		for _, c := range p.implied(d) {
			known[c] = true
		}
	}
	hooks := p.hooks(after)
	for _, d := range after {
		if c := claimOf(d); !known[c] {
			if signal, message := describe(d, hooks[c]); message != "" {
				known[c] = true
				flags = append(flags, model.Flag{Signal: signal, Path: d.path, Line: d.line, Message: message})
			}
		}
	}
	return slices.Concat(mergeBuildSteps(flags), lostPluginSource(before, after), p.hookTargets(after, hooks)), nil
}

// claim is what makes two declarations the same for a reviewer. A new version range is no new dependency.
type claim struct {
	kind              manifest.Kind
	path, name, value string
}

func claimOf(d declaration) claim {
	c := claim{kind: d.Kind, name: d.Name, value: d.Value}
	switch {
	case d.Kind.IsDependency() && !d.Remote:
		c.value = ""
	case d.Kind == manifest.Script || d.Kind == manifest.BuildStep:
		c.path = d.path
	}
	return c
}

// implied returns the claims that hold nothing new after an old declaration.
func (p *pair) implied(d declaration) []claim {
	c := claimOf(d)
	respelled := c
	respelled.value = string(p.version.Apply([]byte(c.value)))
	claims := []claim{c, respelled}
	if d.Kind == manifest.Dependency {
		c.kind = manifest.Extra
		claims = append(claims, c)
	}
	return claims
}

// describe says why a new declaration matters, and returns no message for one that does not.
func describe(d declaration, runsAtInstall bool) (model.Signal, string) {
	switch {
	case d.Kind == manifest.Development || d.Kind == manifest.Script && !runsAtInstall:
		return "", ""
	case d.Kind.IsDependency() && d.Remote:
		return model.SignalDependency, "The dependency " + quote(strings.TrimSpace(d.Name+" "+d.Value)) +
			" comes from an address of its own, outside the registry's checks."
	case d.Kind == manifest.Dependency:
		return model.SignalDependency, "New dependency " + quote(d.Name) + ". Its code is installed too, and was not compared."
	case d.Kind == manifest.Extra:
		return model.SignalDependency, "New optional dependency " + quote(d.Name) + ". Its code is installed on request, and was not compared."
	case d.Kind == manifest.Script:
		return model.SignalInstallScript, "The " + quote(d.Name) + " script is new or changed, and runs at installation: " + quote(d.Value) + "."
	case d.Kind == manifest.BuildStep:
		return model.SignalInstallScript, "New or changed code runs when the package is installed from source: " + quote(d.Value) + "."
	case d.Kind == manifest.Command:
		return model.SignalExecutable, "The entry point " + quote(d.Name) + " is new or changed, and installs a command or plug-in: " + quote(cmp.Or(d.Value, d.Name)) + "."
	}
	return model.SignalPluginSource, newPluginSource(d.Value)
}

// mergeBuildSteps keeps one flag for all the new statements of a setup.py.
func mergeBuildSteps(flags []model.Flag) []model.Flag {
	seen := map[string]bool{}
	return slices.DeleteFunc(flags, func(f model.Flag) bool {
		if f.Signal != model.SignalInstallScript || path.Base(f.Path) != "setup.py" {
			return false
		}
		repeat := seen[f.Path]
		seen[f.Path] = true
		return repeat
	})
}
