package stale

import (
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// InLiterals finds a file, a string or a number of the source that the output lacks. That is proof
// only against tsc, which drops no code, and whose source maps hold no copy of the source by default.
func InLiterals(fsys *files.FS, outputEntry, sourceEntry string) *Evidence {
	layout := entry.NewLayout(fsys, ".")
	output, written := parse(fsys, layout, outputEntry, true), parse(fsys, layout, sourceEntry, false)
	if output == nil || written == nil {
		return nil
	}
	outputOf := map[string]string{}
	for _, module := range output.Bundle.Sources {
		if name, ok := layout.Source(module.Path); ok && path.Ext(name) != ".tsx" { // JSX text is respaced
			outputOf[name] = module.Path
		}
	}
	for _, file := range written.Bundle.Sources {
		isCompiled := path.Ext(file.Path) == ".ts" && !strings.HasSuffix(file.Path, ".d.ts") && strings.HasPrefix(file.Path, path.Dir(sourceEntry)+"/")
		if name := entry.OutputOf(file.Path, sourceEntry, outputEntry); isCompiled && outputOf[file.Path] == "" && !fsys.IsFile(name) {
			return &Evidence{file.Top(), fmt.Sprintf("there is no %q for this file", name)}
		}
		if js.Of(file).Has("const", "enum") { // its unused members do vanish
			delete(outputOf, file.Path)
		}
	}
	present := map[string]bool{}
	literals(output, func(text string, _ ast.Node) { present[text] = true })
	var found *Evidence
	literals(written, func(text string, node ast.Node) {
		if found != nil || present[text] {
			return
		}
		// The bundler's own literals map to places that do not hold them.
		span := written.Bundle.Span(syntax.Start(node), syntax.End(node))
		if span.IsValid() && outputOf[span.File.Path] != "" && strings.Contains(span.Text(), text) {
			found = &Evidence{span, fmt.Sprintf("%q lacks this value", outputOf[span.File.Path])}
		}
	})
	return found
}

func parse(fsys *files.FS, layout *entry.Layout, name string, built bool) *program.Program {
	joined := bundle.Build(bundle.Options{Files: fsys, Layout: layout, Entry: name, Built: built, Modelled: func(string) bool { return false }})
	if joined.Script == nil || len(joined.Gaps) > 0 {
		return nil
	}
	parsed, _ := program.Parse(joined) // nil on failure, which proves nothing
	return parsed
}

func literals(p *program.Program, visit func(text string, node ast.Node)) {
	syntax.Inspect(p.Tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StringLiteral:
			if strings.ContainsAny(node.Literal, `"'`) { // goja also uses these nodes for plain keys
				visit(node.Value.String(), node)
			}
		case *ast.NumberLiteral:
			if len(node.Literal) > 1 { // compilers add and fold single digits
				visit(node.Literal, node)
			}
		case *ast.TemplateLiteral:
			for _, element := range node.Elements {
				if element.Parsed != "" {
					visit(element.Parsed.String(), node)
				}
			}
		}
		return true
	})
}
