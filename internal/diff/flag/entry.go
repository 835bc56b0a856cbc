package flag

import (
	"path"
	"strings"

	"deltadoc/internal/model"
)

// entries flags files for their name, mode or type.
func (p *pair) entries() ([]model.Flag, error) {
	var flags []model.Flag
	modesCount := !allExecutable(p.new)
	if !modesCount && !allExecutable(p.old) {
		flags = append(flags, model.Flag{Signal: model.SignalExecutable,
			Message: "Every file is now marked executable, as some file systems do, so modes no longer tell which ones are programs."})
	}
	for i := range p.files {
		file := &p.files[i]
		if file.New == nil {
			continue
		}
		raise := func(signal model.Signal, message string) {
			flags = append(flags, model.Flag{Signal: signal, Path: file.Path, Line: firstChangedLine(file), Message: message})
		}
		if signal, why := runsByName(file.Path); why != "" && !p.onlyRespelled(file) {
			raise(signal, why)
		}
		switch {
		case file.NewMode == model.Symlink:
			if err := file.New.View(func(target []byte) error {
				if leavesRelease(file.Path, string(target)) {
					raise(model.SignalArchive, "This link leads out of the release, to files that were not compared.")
				}
				return nil
			}); err != nil {
				return nil, err
			}
		case file.Binary:
			what, err := describeBinary(file.New)
			if err != nil {
				return nil, err
			}
			if what != "" {
				raise(model.SignalExecutable, "This "+what+" is new or changed, and no diff can show what it does.")
			}
		case modesCount && file.NewMode == model.Executable && file.OldMode != model.Executable:
			raise(model.SignalExecutable, "This file is newly marked executable, so it can be run as a program.")
		}
	}
	return flags, nil
}

// allExecutable recognises a release packed on a file system that marks every file executable.
func allExecutable(release *model.Release) bool {
	const enoughToTell = 10
	marked := 0
	for _, file := range release.Files {
		if file.Mode == model.Executable {
			marked++
		}
	}
	return marked >= enoughToTell && marked == len(release.Files)
}

// onlyRespelled reports whether a file merely moved with its versioned folder.
func (p *pair) onlyRespelled(file *model.FileChange) bool {
	return file.Old != nil && len(file.Edits) == 0 && !file.Binary && p.version.Turns([]byte(file.Old.Path), []byte(file.Path))
}

// runsByName says why a file of this name runs without being imported, if it does.
func runsByName(file string) (signal model.Signal, why string) {
	dir, name := path.Split(file)
	module, _, _ := strings.Cut(name, ".")
	if module == "__init__" {
		module = path.Base(dir)
	}
	switch extension := path.Ext(name); {
	case extension == ".pth":
		return model.SignalStartupFile, "Python reads a .pth file at every start and runs its import lines, whether or not the package is used."
	case (module == "sitecustomize" || module == "usercustomize") && importable[extension]:
		return model.SignalStartupFile, "Python imports " + module + " at every start, whether or not the package is used."
	case name == "binding.gyp":
		return model.SignalInstallScript, "npm builds binding.gyp at installation, which can run any command."
	case strings.HasSuffix(dir, ".data/scripts/"):
		return model.SignalExecutable, "This script is new or changed, and is installed as a command on the user's PATH."
	}
	return "", ""
}

var importable = setOf(".py .pyc .so .pyd")

func leavesRelease(link, target string) bool {
	target = strings.ReplaceAll(target, `\`, "/")
	resolved := path.Join(path.Dir(link), target)
	return path.IsAbs(target) || strings.Contains(target, ":") || resolved == ".." || strings.HasPrefix(resolved, "../")
}
