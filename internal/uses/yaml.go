package uses

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
)

var (
	pulumiFile = regexp.MustCompile(`(?i)^((pulumi|main)\.ya?ml|pulumi\.json)$`)
	// tokenLike matches PACKAGE:NAME and PACKAGE:MODULE:NAME.
	tokenLike = regexp.MustCompile(`^[A-Za-z][\w-]*(:[\w./-]+){1,2}$`)
)

// unparsed returns err if the file is part of a program. A project's other YAML may be templates.
func unparsed(name string, err error) error {
	if pulumiFile.MatchString(path.Base(name)) {
		return err
	}
	return nil
}

func (u *Usage) readYAML(p *program, root *document.Node, name, place string) error {
	runtime := cmp.Or(root.Str("runtime"), root.Get("runtime").Str("name"))
	if slices.Contains([]string{"go", "dotnet", "java"}, runtime) && pulumiFile.MatchString(path.Base(name)) {
		return fmt.Errorf("%s: a %s program cannot be read; give a stack export instead", name, runtime)
	}
	if main := root.Get("main"); runtime != "" && main != nil && main.Text != "" && pulumiFile.MatchString(path.Base(name)) {
		u.leads = append(u.leads, lead{place, int(main.Line), `"main"`, filepath.Join(p.dir, path.Dir(name), main.Text)})
	}
	p.hasYAML = p.hasYAML || root.Get("resources") != nil || root.Get("variables") != nil
	u.collectTokens(root, place)
	return nil
}

// collectTokens takes every key and value that looks like a token. That finds resource types, each
// spelling of a function call, and a stack's configuration keys.
func (u *Usage) collectTokens(node *document.Node, file string) {
	for _, text := range []string{strings.TrimPrefix(node.Key, "fn::"), node.Text} {
		if tokenLike.MatchString(text) {
			u.written = append(u.written, token{text, fmt.Sprintf("%s:%d", file, node.Line)})
		}
	}
	for i := range node.Items {
		u.collectTokens(&node.Items[i], file)
	}
}
