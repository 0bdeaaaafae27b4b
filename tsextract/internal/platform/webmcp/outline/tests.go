package outline

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Test reads a test file's tokens. Tests are never evaluated.
func Test(file *source.File) model.Test {
	code, test := js.Of(file), model.Test{Quoted: map[string]bool{}}
	for token := range code.Tokens() {
		switch {
		case token.Kind() == js.String:
			test.Quoted[token.Value()] = test.Quoted[token.Value()] || !token.Previous().Is("=") || !token.IsUnused()
		case token.Is("invokeTool", "invokeWebMCPTool", "waitForWebMCPTool") && token.Next().Is("("):
			if !token.Is("invokeTool") {
				test.BridgeUse = test.BridgeUse.Or(token.Span())
			}
			if name := toolNamedBy(token); name.Kind() == js.String && name.Next().Is(",", "}", ")") {
				test.Invocations = append(test.Invocations, model.Mention{Name: name.Value(), Span: name.Span()})
			}
		}
	}
	// Such a test expects a tool to be missing, or defines its own.
	if test.Quoted["not_registered"] || code.Says("not registered", "description") || js.First(code.Containing("not registered", js.Pattern)).Kind() != js.None {
		test.Invocations = nil
	}
	return test
}

// toolNamedBy returns the "a" of waitForWebMCPTool(page, "a") or invokeTool({ toolName: "a" }).
func toolNamedBy(callee js.Token) js.Token {
	for i, argument := range callee.Next().Items() {
		if callee.Is("waitForWebMCPTool") && i == 1 {
			return argument
		}
		if argument.Starts("{", "toolName", ":") {
			return argument.Skip(3)
		}
	}
	return js.Token{}
}
