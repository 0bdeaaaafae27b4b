// Package mcp starts an MCP server and asks it what it offers, as a client would.
//
// The SDK is a stand-in unless the package inlines it. Either one reports the calls of its public
// methods, which give each definition its place in the source, and keeps its state in the same
// fields, which say what is finally served.
package mcp

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/explore"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/browser"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/startup"
)

// Host returns the loader for servers. Version gives a dependency's version, or else its range.
// IsImported says that the entry is a module for other code to call, rather than a command.
func Host(version func(dependency string) string, isImported bool) explore.Host {
	return explore.Host{
		Platform:     model.MCP,
		Command:      true,
		Packages:     slices.Concat([]string{sdk1, sdk2, sdk2Node, sdk2Core, fastMCP}, routeAdapters, startup.Packages),
		Dependencies: startup.Parsers,
		Foundations:  []string{sdk1, sdk2, fastMCP, "zod"},
		Registrars:   slices.Concat(registryMethods, fastMCPMethods, []string{"registerToolTask", "setRequestHandler"}),
		IsSite:       isSite,
		Observed: []program.Class{
			{Marker: "setToolRequestHandlers", Methods: registryMethods},
			{Marker: "assertCanSetRequestHandler", Methods: []string{"setRequestHandler", "connect"}},
		},
		Run: func(recorder *record.Recorder) {
			l := &loader{
				Recorder: recorder, version: version, isImported: isImported,
				served: map[place]bool{}, byProtocol: map[*goja.Object]*server{},
			}
			l.Provide(l.provideSDK)
			l.Provide(l.provideFastMCP)
			l.Provide(l.provideRouteAdapter)
			startup.Install(l.Process)
			if l.isInPage() {
				browser.Install(l.Realm, l.Unknown("document.modelContext"), browser.Unset(l.Program.Program))
			}
			l.SetGlobal(program.ObserveHook, l.observeInlined)
			l.load()
		},
	}
}

var registryMethods = []string{"tool", "registerTool", "prompt", "registerPrompt", "resource", "registerResource"}

// isSite leaves out the many other things that are called tool or prompt, and handlers that list nothing.
func isSite(call *ast.CallExpression) bool {
	switch syntax.LastName(call.Callee) {
	case "tool", "prompt", "resource":
		_, isMethod := call.Callee.(*ast.DotExpression)
		return isMethod && len(call.ArgumentList) > 1
	case "setRequestHandler":
		method, _ := syntax.Text(call.ArgumentList[0])
		return method == "tools/list" || strings.HasPrefix(syntax.LastName(call.ArgumentList[0]), "ListToolsRequestSchema")
	}
	return true
}

// A loader is the client during one run.
type loader struct {
	*record.Recorder
	version    func(dependency string) string
	isImported bool

	standIns
	servers    []*server // in the order of creation
	byProtocol map[*goja.Object]*server
	served     map[place]bool
	// answeredStdin says that a server was made for a message on standard input, whatever its transport.
	answeredStdin bool
}

// settleTime is how long a client is taken to wait before it asks. Timers that come later are upkeep.
const settleTime = time.Second

func (l *loader) load() {
	exports := l.Load()
	l.Advance(settleTime)
	l.CheckRejections()
	if !l.isServing() {
		l.Drain()
		l.knock(exports)
	}
	servers := l.serving()
	// Once a client has its answers, a failed check of some service takes nothing away from them.
	if l.Failure != nil && l.Failure.Cause == model.Undetermined && slices.ContainsFunc(servers, (*server).wasReady) {
		l.Failure = nil
	}
	for _, s := range servers {
		l.survey(s)
	}
	l.revisit()
	switch {
	case l.Failure != nil, len(l.Code.Definitions)+len(l.Code.Gaps) > 0:
	case len(servers) == 0:
		l.Failure = &sandbox.Failure{Cause: model.Undetermined, Message: "it ends without creating an MCP server", Span: l.Program.Bundle.Sources[0].Top()}
	default:
		l.Gap(servers[0].span, "this server offers nothing under default settings, so what it offers otherwise is not checked")
	}
}

// isInPage reports whether the server's client is another tab or an extension.
func (l *loader) isInPage() bool {
	return slices.ContainsFunc(l.Program.Bundle.Imports, func(imported model.Import) bool { return imported.Specifier == "@mcp-b/transports" })
}

func (l *loader) isServing() bool { return slices.ContainsFunc(l.servers, (*server).offersAnything) }

// serving returns the servers that have a client or, if none has, all of them.
func (l *loader) serving() []*server {
	// An inlined SDK's Client has the same base class.
	all := slices.DeleteFunc(slices.Clone(l.servers), func(s *server) bool { return l.Get(s.protocol, "_clientInfo").ToBoolean() })
	if connected := slices.DeleteFunc(slices.Clone(all), func(s *server) bool { return s.transport == nil }); len(connected) > 0 {
		return connected
	}
	return all
}
