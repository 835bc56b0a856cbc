package main

import (
	"strings"
	"testing"

	"deltadoc/internal/corpus"
)

func TestUsesDecidesTheGateOnARealRelease(t *testing.T) {
	old, new := corpus.NPM(t, "@pulumi/azure", "6.30.0"), corpus.NPM(t, "@pulumi/azure", "6.31.0")
	t.Chdir(t.TempDir())
	for token, want := range map[string]int{"azure:mobile/networkSim:NetworkSim": exitGate, "azure:dns/aRecord:ARecord": exitDone} {
		write(t, "stack.json", `{"version": 3, "deployment": {"resources": [
			{"urn": "urn:pulumi:dev::app::pulumi:providers:azure::default", "type": "pulumi:providers:azure"},
			{"urn": "urn:pulumi:dev::app::`+token+`::mine", "type": "`+token+`", "outputs": {"key": "hunter2"}}]}}`)
		stdout, stderr, status := deltadoc(t, "diff", old, new, "--uses", "stack.json", "--fail-on", "breaking")
		if status != want || strings.Contains(stdout+stderr, "hunter2") || want == exitGate && !strings.Contains(stdout, token+"::mine") {
			t.Errorf("%s: exit %d\n%s%s", token, status, stdout, stderr)
		}
	}
}
