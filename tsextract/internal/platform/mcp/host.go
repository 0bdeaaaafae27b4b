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
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/explore"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/browser"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/startup"
)

// Host returns the loader for servers. Version gives a dependency's version, or else its range.
// IsImported says that the entry is a module for other code to call, rather than a command.
func Host(version func(dependency string) string, isImported bool) explore.Host {
	go sdkGlue() // compiled while the code is bundled
	withFolders := frameworksWithFolders(version)
	return explore.Host{
		Platform:     model.MCP,
		Command:      true,
		Packages:     slices.Concat([]string{sdk1, sdk2, sdk2Node, sdk2Core, fastMCP, apps}, routeAdapters, startup.Packages, frameworkPackages()),
		MayBePage:    isImported,
		Dependencies: startup.Parsers,
		Foundations:  []string{sdk1, sdk2, fastMCP, "zod"},
		Leads:        func(*program.Program) lead.Rules { return lead.Rules{IsSite: isSite, IsRemoval: isRemoval} },
		Unserved:     unusedListeners,
		Observed: []program.Class{
			{Marker: "setToolRequestHandlers", Methods: registryMethods},
			{Marker: "assertCanSetRequestHandler", Methods: []string{"setRequestHandler", "connect"}},
		},
		Run: func(tour *reach.Tour) {
			l := &loader{
				Recorder: tour.Recorder, tour: tour, withFolders: withFolders, version: version, isImported: isImported,
				served: map[place]bool{}, byProtocol: map[*goja.Object]*server{},
			}
			l.soFar, l.bodies = map[*sandbox.Unknown]body{}, map[goja.Value]body{}
			l.Provide(l.provideSDK)
			l.Provide(l.provideFastMCP)
			l.Provide(l.provideRouteAdapter)
			l.Provide(l.provideApps)
			tour.Collect, tour.Complete, l.OnUnknownCall = l.collect, l.complete, l.callUnknown
			l.RegistersNothing = func(callee *sandbox.Unknown) bool { return frameworkOf(npm.PackageName(callee.Module)) != nil }
			l.installFrameworkGlobals()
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
	switch name := syntax.LastName(call.Callee); name {
	case "tool", "prompt", "resource":
		_, isMethod := call.Callee.(*ast.DotExpression)
		_, hasOptions := call.ArgumentList[0].(*ast.ObjectLiteral)
		_, isSpread := call.ArgumentList[0].(*ast.SpreadElement)
		return isMethod && (len(call.ArgumentList) > 1 || (hasOptions || isSpread) && name == "tool" && !isImport(call.Callee))
	case "of", "toLayer": // the handlers of Effect's tools
		method, isMethod := call.Callee.(*ast.DotExpression)
		_, isTable := call.ArgumentList[0].(*ast.ObjectLiteral)
		return isMethod && isTable && strings.Contains(strings.ToLower(syntax.LastName(method.Left)), "toolkit")
	case "setRequestHandler":
		method, _ := syntax.Text(call.ArgumentList[0])
		return method == "tools/list" || strings.HasPrefix(syntax.LastName(call.ArgumentList[0]), "ListToolsRequestSchema")
	default:
		return slices.Contains(registryMethods, name) || slices.Contains(fastMCPMethods, name) || name == "registerToolTask" || appHelpers[name] != ""
	}
}

// isRemoval tells the SDK's handle.remove() and FastMCP's server.removeTool(name).
func isRemoval(call *ast.CallExpression) bool {
	name := syntax.LastName(call.Callee)
	return name == "remove" && len(call.ArgumentList) == 0 || name == "removeTool"
}

// isImport reports whether a method is really a function of an absent package, such as the AI SDK's tool.
func isImport(callee ast.Expression) bool {
	return strings.HasPrefix(syntax.LastName(callee.(*ast.DotExpression).Left), "import_")
}

// A loader is the client during one run.
type loader struct {
	*record.Recorder
	inference
	withFolders []framework // those that the package depends on
	tour        *reach.Tour
	version     func(dependency string) string
	isImported  bool

	standIns
	servers    []*server // in the order of creation
	byProtocol map[*goja.Object]*server
	served     map[place]bool
	// answeredStdin says that a server was made for a message on standard input, whatever its transport.
	answeredStdin bool
	// hasFailed says that start-up did not run to its end.
	hasFailed bool
}

// settleTime is how long a client is taken to wait before it asks. Timers that come later are upkeep.
const settleTime = time.Second

func (l *loader) load() {
	exports := l.Load()
	l.Advance(settleTime)
	l.CheckRejections()
	if l.Failure == nil && !l.isServing() {
		l.loadFolders()
	}
	if !l.isServing() {
		l.Drain()
		l.knock(exports)
	}
	servers := l.serving()
	l.hasFailed = l.Failure != nil
	// Once a client has its answers, a failed check of some service takes nothing away from them.
	if l.Failure != nil && l.Failure.Cause == model.Undetermined && slices.ContainsFunc(servers, (*server).wasReady) {
		if slip := l.SureSlip(l.Failure.Error); slip != nil {
			l.refuse(nil, model.Refusal{
				Kind: model.Throws, Span: slip.Span, Unsure: true,
				Message: "start-up fails just after the server is connected: " + slip.Message, Help: "correct it: an error that nothing catches ends the process",
			})
		}
		l.Failure = nil
	}
	for _, s := range servers {
		l.survey(s)
	}
	l.revisit()
	l.addInferred()
	switch {
	case l.Failure != nil, len(l.Code.Definitions)+len(l.Code.Gaps) > 0:
	case len(servers) == 0:
		l.checkStarted()
		l.Failure = &sandbox.Failure{
			Cause: model.Undetermined, IsIdle: true, Message: "it ends without creating an MCP server", Span: l.Program.Bundle.Sources[0].Top(),
			Help: `name the file that starts the server under "entries" in weavetab-lint.json`,
		}
	case !l.Program.Tolerant:
		l.Gap(servers[0].span, "this server offers nothing under default settings, so what it offers otherwise is not checked")
	}
}

// isInPage reports whether the server's client is another tab or an extension.
func (l *loader) isInPage() bool {
	return slices.ContainsFunc(l.Program.Bundle.Imports, func(imported model.Import) bool { return imported.Specifier == "@mcp-b/transports" })
}

func (l *loader) isServing() bool {
	return len(l.inferred) > 0 || slices.ContainsFunc(l.servers, (*server).offersAnything)
}

// allServers leaves out an inlined SDK's clients, which have the same base class.
func (l *loader) allServers() []*server {
	return slices.DeleteFunc(slices.Clone(l.servers), func(s *server) bool { return l.Get(s.protocol, "_clientInfo").ToBoolean() })
}

// serving returns the servers that have a client or, if none has, all of them.
func (l *loader) serving() []*server {
	all := l.allServers()
	if connected := slices.DeleteFunc(slices.Clone(all), func(s *server) bool { return s.transport == nil }); len(connected) > 0 {
		return connected
	}
	return all
}
