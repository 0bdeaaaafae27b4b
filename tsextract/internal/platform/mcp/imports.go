package mcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

// checkImports refuses the subpaths and exports that the SDK lacks, all of which the stand-in provides.
func (l *loader) checkImports() {
	for _, imported := range l.Program.Bundle.Imports {
		if name := strings.TrimSuffix(imported.Specifier, ".js"); name != imported.Specifier && protocol.PackageOf(name) != nil && !imported.TypeOnly {
			l.refuseSubpath(imported.Import, fmt.Sprintf("write %q", name), false)
		}
	}
	for _, imported := range l.importsOfSDK() {
		name := npm.PackageName(imported.Specifier)
		recorded := protocol.PackageOf(name)
		admitted, isRange := npm.ParseRange(l.version(name))
		isRecorded := isRange && l.version(name) != "" && admitted.Allows(recorded.Version) // another release may have more
		switch {
		case recorded.Has(imported.Specifier + ".js"):
			if !recorded.Has(imported.Specifier) {
				l.refuseSubpath(imported, fmt.Sprintf("write %q", imported.Specifier+".js"), l.version("tsx") != "" || l.version("@types/bun") != "")
			} else if isRecorded {
				l.checkNames(imported, recorded)
			}
		case !isRecorded:
		case recorded.Has(imported.Specifier):
			l.checkNames(imported, recorded)
		case !strings.HasSuffix(imported.Specifier, ".json") && !strings.Contains(imported.Specifier, "/examples/"): // neither is recorded
			help := suggest.DidYouMean(imported.Specifier, recorded.Specifiers())
			if len(imported.Names) > 0 {
				help = cmp.Or(homeOf(imported.Names[0].Name, recorded), help)
			}
			l.refuseSubpath(imported, cmp.Or(help, "import from a module that the package has"), false)
		}
	}
}

// importsOfSDK returns every statement for a module that the bundle leaves to the stand-in.
func (l *loader) importsOfSDK() (found []js.Import) {
	for _, imported := range l.Program.Bundle.Imports {
		if imported.Target == "" && imported.Span.IsValid() && slices.Contains([]string{sdk1, sdk2, sdk2Node, sdk2Core}, npm.PackageName(imported.Specifier)) {
			found = append(found, js.Of(imported.Span.File).ImportsOf(imported.Specifier)...)
		}
	}
	return slices.DeleteFunc(found, func(imported js.Import) bool { return imported.TypeOnly })
}

// refuseSubpath is unsure where a runtime other than Node may guess the extension, and of an import that may be caught or not reached.
func (l *loader) refuseSubpath(imported js.Import, help string, mayGuess bool) {
	l.refuse(nil, model.Refusal{
		Kind: model.Misuse, Span: imported.Span, Help: help, Unsure: mayGuess || !imported.RunsOnLoad() || imported.IsCaught(),
		Message: fmt.Sprintf("Node will not find %q: the MCP SDK has no such module", imported.Specifier),
	})
}

func (l *loader) checkNames(imported js.Import, recorded *protocol.Package) {
	exports, isKnown := recorded.Exports(imported.Specifier)
	for _, name := range imported.Names {
		// The compiler erases a name that TypeScript uses only as a type. The bundle reads the others as members.
		isErased := strings.HasSuffix(imported.Span.File.Path, "ts") || strings.HasSuffix(imported.Span.File.Path, "tsx")
		if !isKnown || slices.Contains(exports, name.Name) || isErased && !l.Program.Uses(name.Name) {
			continue
		}
		l.refuse(nil, model.Refusal{
			Kind: model.Misuse, Span: name.Span,
			Message: fmt.Sprintf("%q does not export %q, so the server will not start", imported.Specifier, name.Name),
			Help:    cmp.Or(homeOf(name.Name, recorded), suggest.DidYouMean(name.Name, exports), "use what version "+recorded.Version+" has in its place"),
		})
	}
}

// homeOf says where to import a name from, or returns "".
func homeOf(name string, recorded *protocol.Package) string {
	for _, specifier := range recorded.Specifiers() {
		if exports, _ := recorded.Exports(specifier); slices.Contains(exports, name) {
			return fmt.Sprintf("import %s from %q", name, specifier)
		}
	}
	return ""
}
