package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// connectors are the functions that give a server its clients.
var connectors = []string{"connect", "serveStdio", "createMcpHandler"}

// checkConnected looks for a command that has no way to connect the server that it makes.
func (l *loader) checkConnected(s *server) {
	if s.transport != nil {
		return
	}
	// main().catch(console.error) leaves a process that ends without a word to its client.
	if slip := l.SureSlip(l.logged()); slip != nil && !l.hasFailed {
		l.refuse(s.protocol, model.Refusal{
			Kind: model.Throws, Span: slip.Span, Unsure: true,
			Message: "start-up fails before the server is connected: " + slip.Message, Help: "correct it: until then no client can connect",
		})
		return
	}
	if l.isImported || l.mayBeServedElsewhere() {
		return
	}
	hasWay := slices.ContainsFunc(connectors, l.mentions)
	// A way that is not taken counts for nothing once the code has run to its end, with nothing left open.
	hasEnded := len(l.Settings) == 0 && !l.UsesAbsentPackage() && len(l.Handovers()) == 0 && !l.hasFailed && !slices.ContainsFunc([]string{"setTimeout", "setInterval", "stdin", "export"}, l.mentions)
	if hasEnded || !l.mayConnect() {
		l.refuse(s.protocol, model.Refusal{
			Kind: model.Misuse, Span: s.span, Unsure: hasWay || !l.IsCertain() || l.mentions("export"),
			Message: "the server is never connected to a transport, so no client can reach it",
			Help:    "end with await server.connect(new StdioServerTransport())",
		})
	}
}

// checkStarted is for a command that ends without a server. Its tools may yet be inferred, which must not pass for a start.
func (l *loader) checkStarted() {
	if len(l.Program.Leads.Sites) > 0 && len(l.importsOfSDK()) > 0 && !l.isImported && !l.CalledUnknown && !l.mayBeServedElsewhere() && !l.mayConnect() {
		l.Code.Gaps = append(l.Code.Gaps, model.Gap{
			Cause: model.Undetermined, Span: l.Program.Bundle.Sources[0].Top(),
			Message: "no code that runs connects a server to a transport, so no client can reach one", Help: "call the function that starts the server",
		})
	}
}

// mayBeServedElsewhere reports whether code that was not read may connect a server: an absent package that has been
// called, or a module with a computed name.
func (l *loader) mayBeServedElsewhere() bool {
	return l.UsesAbsentPackage() && l.CalledUnknown || len(l.Wanted) > 0
}

// mayConnect reports whether code that may run names one of the connectors. An import or a main() that nothing calls does not.
func (l *loader) mayConnect() (may bool) {
	for _, statement := range l.Program.Statements() {
		syntax.Inspect(statement, func(node ast.Node) bool {
			if expression, ok := node.(ast.Expression); ok && slices.Contains(connectors, syntax.LastName(expression)) {
				may = may || !l.Program.Leads.IsDead(syntax.Start(node))
			}
			return !may
		})
	}
	return may
}

// logged returns the latest error that was printed, as itself or as text, or nil.
func (l *loader) logged() goja.Value {
	if l.LoggedError != nil {
		return l.LoggedError
	}
	if message := l.Get(l.LastRaised, "message"); goja.IsString(message) && slices.ContainsFunc(l.Log, func(line string) bool { return strings.Contains(line, message.String()) }) {
		return l.LastRaised
	}
	return nil
}
