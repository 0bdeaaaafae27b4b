package mcp

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// maxRoutes bounds the routes that clients are sent to.
const maxRoutes = 12

// revisit sends two clients, one after the other, to each HTTP route, for the stand-in to see whether
// they are given the same server or transport. All else that their requests bring about is dropped.
func (l *loader) revisit() {
	if len(l.Code.Servers) == 0 || l.Code.Servers[0].SDK == 0 || l.Failure != nil || !servesHTTP(l.Program) {
		return
	}
	gaps, settings := l.Code.Gaps, maps.Clone(l.Settings)
	l.isRevisiting = true
	routes := slices.DeleteFunc(l.Handovers(), func(h sandbox.Handover) bool { return len(requestsFor(h)) == 0 })
	for _, route := range routes[:min(len(routes), maxRoutes)] {
		for _, request := range requestsFor(route) {
			l.visit(route, request)
			l.visit(route, request)
		}
	}
	l.checkListening(routes)
	l.Code.Gaps, l.Settings, l.isRevisiting = gaps, settings, false
	for _, r := range l.refusals {
		if (r.Kind == model.Shared || r.Kind == model.Throws) && r.Span.IsValid() {
			l.Code.Servers[0].Refusals = append(l.Code.Servers[0].Refusals, r.Refusal)
		}
	}
}

func servesHTTP(code *program.Compiled) bool {
	return mentions(code, "HTTPServerTransport") || mentions(code, "SSEServerTransport") || mentions(code, "toNodeHandler")
}

// unusedListeners finds where a server that has set up no route would listen for HTTP.
func unusedListeners(run *reach.Tour) (offsets []int) {
	isRoute := func(h sandbox.Handover) bool { return len(requestsFor(h)) > 0 }
	if run.Code.Servers[0].SDK == 0 || !servesHTTP(run.Program) || slices.ContainsFunc(run.Handovers(), isRoute) {
		return nil
	}
	for _, statement := range run.Program.Statements() {
		syntax.Inspect(statement, func(node ast.Node) bool {
			if call, isCall := node.(*ast.CallExpression); isCall && syntax.LastName(call.Callee) == "listen" && run.Program.IsOwn(call) {
				offsets = append(offsets, syntax.Start(call))
			}
			return true
		})
	}
	return offsets
}

// visit makes one request, and ends it.
func (l *loader) visit(route sandbox.Handover, o opening) {
	before := len(l.Handovers())
	request := l.newRequest(o.method, o.path)
	if _, hasEnded := l.open(route, request); hasEnded && o == streamable {
		l.checkAnswered(route)
	}
	isServed := l.exchange.isServed
	l.noteSlip(route, l.aside(func() {
		for _, listener := range l.Handovers()[before:] {
			if event := listener.Call.Arguments[0]; goja.IsString(event) && (event.String() == "close" || event.String() == "finish") {
				l.Call(listener.Function, goja.Undefined())
			}
		}
		l.Advance(0)
	}))
	session := l.Get(request, "_session")
	if session.ToBoolean() || isServed && o == streamable {
		l.followUp(route, o, session)
	}
	if isServed && isPlainRoute(route) && o == streamable { // a client then asks for a stream of events
		l.followUp(route, opening{"GET", o.path}, session)
	}
}

// followUp makes a client's further request, which must reach the transport of its session, if it has one.
func (l *loader) followUp(route sandbox.Handover, o opening, session goja.Value) {
	request := l.Object(l.newRequest(o.method, o.path))
	headers := l.Object(l.Get(request, "headers"))
	l.Set(headers, "mcp-session-id", session)
	l.Set(headers, "mcp-protocol-version", protocolVersion)
	l.Set(request, "body", l.ParseJSON(`{"jsonrpc":"2.0","id":1,"method":"ping"}`))
	l.Set(request, "_followsUp", l.VM.ToValue(true))
	// Unknown code may find the session's id where this run cannot: new Headers(request.headers).get("mcp-session-id").
	for _, holder := range []*goja.Object{request, headers} {
		l.Watch(holder, func(callee *sandbox.Unknown) {
			if !strings.HasPrefix(callee.Path, sdk2Node) {
				l.Set(request, "_isLent", l.VM.ToValue(true))
			}
		})
	}
	failure := l.aside(func() {
		l.Await(l.send(route, request))
		l.Advance(0)
	})
	l.noteSlip(route, failure)
	// A setting may hold a token to check, and the stand-in passes no message to a wrapper that would keep the session.
	if o.method == streamable.method && failure == nil && l.exchange.isRefused && l.isDropped(route) &&
		!l.Get(request, "_isLent").ToBoolean() && !l.readsSettings() && !l.mentions("onmessage") {
		l.refuse(nil, model.Refusal{
			Kind: model.Shared, Span: l.Function(route.Function, nil).Span, Unsure: true,
			Message: "this route refuses a client's second request: it finds no session for it",
			Help:    "give the transport a sessionIdGenerator, and keep it under its id in onsessioninitialized",
		})
	}
}

// open sends a route a client's first request. It returns the failure of making a server for it, unless
// that is the code's own fault, which it notes. Any other failure may be that of the request, which is made up.
// It also reports whether the route has run to its end, with no error.
func (l *loader) open(route sandbox.Handover, request goja.Value) (_ *sandbox.Failure, hasEnded bool) {
	l.LoggedError, l.LastRaised, l.isUnconnected = nil, nil, false
	failure := l.aside(func() {
		answer := l.send(route, request)
		body := l.Call(l.Get(l.VM.Get("Buffer"), "from"), l.VM.Get("Buffer"), l.VM.ToValue(initialize))
		for _, event := range [][]goja.Value{{l.VM.ToValue("data"), body}, {l.VM.ToValue("end")}, {l.VM.ToValue("close")}} {
			l.Advance(settleTime)
			l.Call(l.Get(request, "emit"), request, event...)
		}
		l.Advance(settleTime)
		promise := sandbox.AsPromise(answer)
		hasEnded = l.LastRaised == nil && (promise == nil || promise.State() == goja.PromiseStateFulfilled)
		if promise != nil && promise.State() == goja.PromiseStateRejected {
			l.Await(answer)
		}
	})
	if logged := l.logged(); failure == nil && logged != nil && (l.isUnconnected || len(l.servers) == 0 || l.SureSlip(logged) != nil) { // catch (error) { console.error(error); ... }
		failure = l.Describe(logged)
	}
	if failure == nil && l.LastRaised != nil && !l.exchange.isServed && l.slipOf(route, l.Describe(l.LastRaised)) != nil { // route().catch(() => response.destroy())
		failure = l.Describe(l.LastRaised)
	}
	if failure == nil || !failure.Span.IsValid() {
		return nil, hasEnded && failure == nil
	}
	slip, when := l.slipOf(route, failure), " before its server is connected"
	switch {
	case l.isUnconnected || l.isInFactory(failure.Span):
	case slip != nil:
		when = ""
	default:
		return nil, false
	}
	if len(l.servers) == 0 || l.readsSettings() && slip == nil {
		return failure, false
	}
	cause := failure.Message
	if slip != nil {
		cause = slip.Message
	}
	l.refuse(nil, model.Refusal{
		Kind: model.Throws, Span: failure.Span, Unsure: true,
		Message: "a request over HTTP fails" + when + ": " + cause, Help: "correct it: until then no client can connect",
	})
	return nil, false
}

// noteSlip looks at a failure, which may be nil, that comes after a client's first request has had its answer.
func (l *loader) noteSlip(route sandbox.Handover, failure *sandbox.Failure) {
	if slip := l.slipOf(route, failure); slip != nil {
		l.refuse(nil, model.Refusal{
			Kind: model.Throws, Span: slip.Span, Unsure: true, Message: "a request over HTTP fails: " + slip.Message, Help: "correct it: an error that nothing catches ends the process",
		})
	}
}

// slipOf returns nil unless a failure is surely the route's own fault, and not that of a request which is made up.
func (l *loader) slipOf(route sandbox.Handover, failure *sandbox.Failure) *sandbox.Slip {
	if failure == nil || !isEndpoint(route) || l.hasGuessed() {
		return nil
	}
	if slip := l.SureSlip(failure.Error); slip != nil && (!slip.IsOfMissing || !l.exchange.lacksMember && !l.hasMiddleware(route)) {
		return slip
	}
	return nil
}

// isInFactory reports whether a place is in a function that registers something.
func (l *loader) isInFactory(at source.Span) bool {
	return slices.ContainsFunc(l.Program.Leads.Functions, func(f *lead.Function) bool { return len(f.Sites) > 0 && l.Program.Span(f.Node).Contains(at) })
}

// readsSettings reports whether the code has read a variable for more than its address.
func (l *loader) readsSettings() bool {
	return slices.ContainsFunc(l.EnvReads, func(name string) bool { return !strings.HasSuffix(name, "PORT") && !strings.HasSuffix(name, "HOST") })
}
