package flag

import (
	"regexp"
	"slices"

	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

const thePlugin = "The provider plugin, which gets the cloud credentials, "

func newPluginSource(address string) string {
	return thePlugin + "is now downloaded from " + quote(address) + "."
}

// lostPluginSource flags a return to Pulumi's default address, where the same name may be another plugin.
func lostPluginSource(before, after []declaration) []model.Flag {
	isSource := func(d declaration) bool { return d.Kind == manifest.PluginSource && d.Value != "" }
	i := slices.IndexFunc(before, isSource)
	if i < 0 || slices.ContainsFunc(after, isSource) {
		return nil
	}
	return []model.Flag{{Signal: model.SignalPluginSource, Path: before[i].path,
		Message: thePlugin + "now comes from the default address, not from " + quote(before[i].Value) + "."}}
}

var (
	versionNumber = regexp.MustCompile(`/v?\d+\.\d+\.\d+[-+.\w]*`)
	// beforeAddress are the tokens between a name and its value, in an assignment or a function that returns it.
	beforeAddress = setOf("( ) : = return")
)

// pluginSource records the address that follows its name in an SDK's code, which is the one that the
// engine is given when a program runs.
func (s *stream) pluginSource() {
	ahead := s.scanner
	t := ahead.NextCode()
	for t.Kind == syntax.Newline || beforeAddress[string(s.text(t))] {
		t = ahead.NextCode()
	}
	if address, ok := syntax.Unquote(s.lang, s.text(t)); ok && address != "" {
		s.add(model.SignalPluginSource, versionNumber.ReplaceAllString(address, "/"), s.base+int(t.Start), newPluginSource(address))
	}
}
