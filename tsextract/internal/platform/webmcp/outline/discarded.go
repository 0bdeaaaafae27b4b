package outline

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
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

// discardUnread notes the definition that goes to a variable which nothing reads. Only a file's tokens have
// its exports and its markup.
func (a *App) discardUnread(binding *ast.Binding) {
	if !isDefinition(binding.Initializer) {
		return
	}
	variable, written := a.parsed.Symbols().Of(binding.Target), a.parsed.Span(binding.Target)
	if variable == nil || len(variable.References) > 0 || !written.IsValid() {
		return
	}
	code, name := js.Of(written.File), written.Text()
	isExported := slices.ContainsFunc(code.Exports(), func(exported js.Export) bool { return exported.Local == name })
	isDefault := code.At(written.Start).Is("export", "default") // the bundler has made the variable
	a.Discarded[binding.Initializer] = !isExported && !isDefault && js.First(code.Containing(name, js.Markup)).Kind() == js.None
}
