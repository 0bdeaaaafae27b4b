package outline

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// Definers are the kit's functions that make a tool without registering it.
var Definers = []string{"defineTool", "defineServerTool", "defineZodTool"}

func isDefinition(expression ast.Expression) bool {
	call, ok := expression.(*ast.CallExpression)
	return ok && slices.Contains(Definers, syntax.LastName(call.Callee))
}

// discard notes the definitions in an expression whose value is dropped.
func (a *App) discard(expression ast.Expression) {
	if sequence, ok := expression.(*ast.SequenceExpression); ok {
		for _, step := range sequence.Sequence {
			a.discard(step)
		}
	} else if isDefinition(expression) {
		a.Discarded[expression] = true
	}
}

// keep notes the variables of one declaration that hold a definition, unless it is exported.
func (a *App) keep(declaration []*ast.Binding) {
	for _, binding := range declaration {
		if _, isVariable := binding.Target.(*ast.Identifier); isVariable && isDefinition(binding.Initializer) && !isExported(a.parsed.Span(declaration[0].Target)) {
			a.holders = append(a.holders, binding)
		}
	}
}

// discardUnused finds the holders that nothing reads. The bundler has given each variable a name that
// no inner one shadows, but only a file's text has its exports and its markup.
func (a *App) discardUnused() {
	exports := map[*source.File][]string{}
	for _, holder := range a.holders {
		written := a.parsed.Span(holder.Target)
		if !written.IsValid() || a.mentions[holder.Target.(*ast.Identifier).Name] > 1 {
			continue
		}
		file := written.File
		if _, known := exports[file]; !known {
			exports[file] = listedExports(file.Text)
		}
		mayBeInMarkup := !role.IsScript(file.Path) && strings.Count(file.Text, written.Text()) > 1
		a.Discarded[holder.Initializer] = !mayBeInMarkup && !slices.Contains(exports[file], written.Text())
	}
}

// isExported takes the first name of a declaration.
func isExported(first source.Span) bool {
	if !first.IsValid() {
		return true // for all that is known
	}
	const space = " \t\r\n"
	before := strings.TrimRight(first.File.Text[:first.Start], space)
	for _, keyword := range []string{"const", "let", "var"} {
		if rest, ok := strings.CutSuffix(before, keyword); ok {
			return strings.HasSuffix(strings.TrimRight(rest, space), "export")
		}
	}
	return true
}

var (
	exportList = lazy.Regexp(`\bexport\s*\{[^}]*\}`)
	word       = lazy.Regexp(`[\pL\pN_$]+`)
)

func listedExports(text string) []string {
	return word().FindAllString(strings.Join(exportList().FindAllString(text, -1), " "), -1)
}
