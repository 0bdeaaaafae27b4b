package outline

import (
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// An App is the outline of one bundle. The fields are as in model.Site.
type App struct {
	Invocations, Outdated []model.Mention
	Preconfirmed          []source.Span
	// Discarded holds the calls of Definers whose result nothing can reach.
	Discarded map[ast.Expression]bool
	// Gaps are the tools that are made in ways which no run shows.
	Gaps []model.Gap

	parsed      *program.Program
	onNavigator source.Span
	onDocument  bool
}

// Of outlines the package's own code.
func Of(parsed *program.Program) *App {
	app := &App{parsed: parsed, Discarded: map[ast.Expression]bool{}}
	for _, statement := range parsed.Statements() {
		if parsed.IsOwn(statement) {
			syntax.Inspect(statement, app.visit)
		}
	}
	if app.onNavigator.IsValid() && !app.onDocument {
		app.Outdated = append(app.Outdated, model.Mention{Name: "navigator.modelContext", Span: app.onNavigator})
	}
	return app
}

func (a *App) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.CallExpression:
		a.visitCall(n)
	case *ast.DotExpression:
		if n.Identifier.Name == "modelContext" && syntax.LastName(n.Left) == "navigator" {
			a.onNavigator = a.onNavigator.Or(a.parsed.Span(n))
		} else if n.Identifier.Name == "modelContext" {
			a.onDocument = true
		}
	case *ast.ExpressionStatement:
		a.discard(n.Expression)
	case *ast.Binding:
		a.discardUnread(n)
	case *ast.StringLiteral:
		a.visitText(n, n.Literal)
	case *ast.TemplateLiteral:
		var text strings.Builder
		for _, element := range n.Elements {
			text.WriteString(element.Literal)
		}
		a.visitText(n, text.String())
	}
	return true
}

func (a *App) visitCall(call *ast.CallExpression) {
	var first ast.Expression
	if len(call.ArgumentList) > 0 {
		first = call.ArgumentList[0]
	}
	switch name := syntax.LastName(call.Callee); name {
	case "invokeTool":
		if options, ok := first.(*ast.ObjectLiteral); ok {
			a.visitInvocation(options)
		}
	case "provideContext", "clearContext", "unregisterTool":
		// An optional call is how code copes with both versions of the API.
		if method, ok := call.Callee.(*ast.DotExpression); ok && syntax.LastName(method.Left) == "modelContext" {
			a.Outdated = append(a.Outdated, model.Mention{Name: name, Span: a.parsed.Span(&method.Identifier)})
		}
	case "setAttribute":
		if attribute, _ := syntax.Text(first); attribute == "toolname" {
			a.gap(call, "this makes a tool of a form at run time, so the tool is not checked")
		}
	case "provideExperimentalWebMcpForms":
		a.gap(call, "Angular makes tools of signal forms at run time, so those are not checked")
	}
}

func (a *App) visitInvocation(options *ast.ObjectLiteral) {
	for _, property := range options.Value {
		key, _, value := syntax.Property(property)
		if tool, ok := syntax.Text(value); ok && key == "toolName" {
			a.Invocations = append(a.Invocations, model.Mention{Name: tool, Span: a.parsed.Span(value)})
		}
		if flag, ok := value.(*ast.BooleanLiteral); ok && flag.Value && key == "confirmed" {
			a.Preconfirmed = append(a.Preconfirmed, a.parsed.Span(value))
		}
	}
}

func (a *App) visitText(node ast.Node, text string) {
	_, rest, hasForm := strings.Cut(text, "<form")
	isForm := hasForm && strings.Contains(rest, "toolname") || strings.Contains(text, " toolname=") && strings.Contains(text, " tooldescription=")
	if !isForm && !site.CallsBrowser(text) {
		return
	}
	switch at := a.parsed.Span(node); {
	case at.IsValid() && js.TokenAt(at).IsUnused():
	case isForm:
		a.gap(node, "this text holds a form that is a tool, and markup in a string is not checked")
	case strings.HasPrefix(strings.TrimLeft(text, "'\";! \t\r\n"), "(") || at.IsValid() && injectsScripts(js.Of(at.File)):
		a.gap(node, "this text holds a script that registers tools, and code in a string is not checked")
	}
}

// injectsScripts tells a file that puts a script on a page from one that shows a sample of code.
func injectsScripts(code *js.File) bool {
	for maker := range code.Find("createElement", "(") {
		if maker.Skip(2).Value() == "script" {
			return true
		}
	}
	return code.Says("<script") || code.Has("<", "script") || code.Has("<", "Script") || code.Has("useHead", "(") || code.Has("injectScript", "(")
}

func (a *App) gap(node ast.Node, message string) {
	a.Gaps = append(a.Gaps, model.Gap{Cause: model.Undetermined, Message: message, Span: a.parsed.Span(node)})
}
