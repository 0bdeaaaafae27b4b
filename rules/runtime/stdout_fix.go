package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// logToStandardError is the fix for console.log("ready") on a stdio server. A call that prints what it
// is given, as in console.log(text), may also serve a command's real output, so it needs consent.
func logToStandardError(call source.Span, syntax *analyzers.SyntaxFacts) []rule.Fix {
	if !call.IsValid() {
		return nil
	}
	method := syntax.Tokens(call.File).At(call.Start)
	if method.Starts("console", ".") {
		method = method.Skip(2)
	}
	if !method.Is("log", "info", "debug") || !method.Skip(-2).Starts("console", ".") || !method.Next().Is("(") {
		return nil
	}
	message := method.Skip(2).Kind()
	return []rule.Fix{{
		Title: "write to standard error", Kind: rule.Overwrite, Safe: message == js.String || message == js.Template,
		Edits: []source.Edit{{Span: method.Span(), Text: "error"}},
	}}
}
