package model

// The signals.
const (
	SignalInstallScript Signal = "install-script"
	SignalStartupFile   Signal = "startup-file"
	SignalDependency    Signal = "dependency"
	SignalExecutable    Signal = "executable"
	SignalEncodedBlob   Signal = "encoded-blob"
	SignalDynamicCode   Signal = "dynamic-code"
	SignalCapability    Signal = "capability"
	SignalNetworkHost   Signal = "network-host"
	SignalHiddenText    Signal = "hidden-text"
	SignalArchive       Signal = "archive"
	SignalPluginSource  Signal = "plugin-source"
	SignalPublisher     Signal = "publisher"
	SignalProvenance    Signal = "provenance"
)

// Check says what one signal looks for.
type Check struct {
	Signal Signal
	// Subject completes "Checked for ...".
	Subject string
	// Registry marks a check that needs both releases to come from a registry.
	Registry bool
}

// Checks lists every signal, in the order in which flags are reported.
func Checks() []Check {
	return []Check{
		{Signal: SignalInstallScript, Subject: "new or changed code that runs at installation"},
		{Signal: SignalStartupFile, Subject: "files that Python runs at every start"},
		{Signal: SignalDependency, Subject: "dependencies that are new or have moved to a URL"},
		{Signal: SignalExecutable, Subject: "new or changed binaries, entry points and executable modes"},
		{Signal: SignalEncodedBlob, Subject: "long encoded data in code"},
		{Signal: SignalDynamicCode, Subject: "new uses of eval, exec and their kin"},
		{Signal: SignalCapability, Subject: "first imports of process, network or file access"},
		{Signal: SignalNetworkHost, Subject: "new network hosts in code"},
		{Signal: SignalHiddenText, Subject: "bidirectional or invisible characters in code"},
		{Signal: SignalArchive, Subject: "duplicate, escaping or unrecorded archive entries"},
		{Signal: SignalPluginSource, Subject: "a changed download address of the provider plugin"},
		{Signal: SignalPublisher, Subject: "a new publisher", Registry: true},
		{Signal: SignalProvenance, Subject: "lost provenance", Registry: true},
	}
}
