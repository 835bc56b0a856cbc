package openapi

import (
	"cmp"
	"regexp"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// kubernetesKinds adds a resource for each definition that is a kind of object. Lists, options and
// statuses are kinds too, but have no object metadata.
func (s *spec) kubernetesKinds() {
	definitions := s.definitions()
	for definition := range definitions.Members() {
		kinds := definition.Get("x-kubernetes-group-version-kind")
		if kinds == nil || !hasObjectMeta(definition) {
			continue
		}
		for kind := range kinds.Elements() {
			at, group := definitions.With(definition), groupOf(kind)
			symbol := &model.Symbol{
				Key: model.Key{Kind: model.KindResource, ID: kindID(kind)}, Family: group + "/" + kind.Str("kind"),
				Module: group, Name: kind.Str("kind"), APIVersion: kind.Str("version"),
				Description: definition.Str("description"), Pos: at.Pos(),
			}
			if symbol.ID != "" && s.add(symbol) {
				symbol.Shape = s.schemas.Object(symbol, at)
			}
		}
	}
}

func hasObjectMeta(definition *document.Node) bool {
	metadata := definition.Get("properties").Get("metadata")
	return metadata != nil && strings.Contains(metadata.Canonical(), `ObjectMeta"`)
}

// kindID returns group/version/Kind, or "" if no kind is named.
func kindID(kind *document.Node) string {
	if kind.Str("kind") == "" {
		return ""
	}
	return groupOf(kind) + "/" + kind.Str("version") + "/" + kind.Str("kind")
}

func groupOf(kind *document.Node) string { return cmp.Or(kind.Str("group"), "core") }

var kubernetesName = regexp.MustCompile(`^(?:io\.k8s\.(?:api\.)?)([\w.-]+)\.(\w+)$`)

// splitKubernetesName splits a name such as io.k8s.api.apps.v1.DeploymentSpec into a module and a short name.
func splitKubernetesName(name string) (module, short string, ok bool) {
	match := kubernetesName.FindStringSubmatch(name)
	if match == nil {
		return "", "", false
	}
	return strings.ReplaceAll(match[1], ".", "/"), match[2], true
}
