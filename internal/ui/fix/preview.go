package fix

import (
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Diff returns the changes as a unified diff, with dir before each file's name and credentials masked.
func (p *Plan) Diff(dir string) string {
	if len(p.changes) == 0 {
		return ""
	}
	masker := p.masker()
	masked := func(file *source.File) string { return masker.Span(file.Span(0, len(file.Text))) }
	var out strings.Builder
	for _, name := range p.Files() {
		shown, changed := path.Join(dir, name), p.changes[name]
		out.WriteString(udiff.Unified(shown, shown, masked(changed.saved), masked(changed.fixed)))
	}
	return out.String()
}

// masker learns from all of the package: a manifest may repeat a value that only the code calls a password.
func (p *Plan) masker() *secret.Masker {
	masker := secret.NewMasker(nil)
	for _, changed := range p.changes {
		masker.LearnFile(changed.saved)
		masker.LearnValues(manifest.Parse(changed.saved).Root)
	}
	for name := range role.OwnFiles(p.disk, false) {
		// The files beside package.json are the manifests and the instructions.
		if p.changes[name] == nil && (role.IsProduct(name) || path.Dir(name) == "." && (path.Ext(name) == ".json" || name == "AGENTS.md")) {
			if file, err := p.disk.Peek(name); err == nil {
				masker.LearnFile(file)
			}
		}
	}
	return masker
}
