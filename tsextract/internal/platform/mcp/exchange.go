package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// An exchange is one HTTP request, and what a route has done about it so far.
type exchange struct {
	request, response goja.Value
	decided           int // how many of the run's Decisions came before it
	// isServed says that the SDK has been given it to answer, and mayBeAnswered that some other code may answer it.
	isServed, mayBeAnswered bool
	// hasReturned says that what runs now was left to a timer or an event, which a real response may have cancelled.
	hasReturned bool
	// isBodyRead says that a middleware has read the request to its end.
	isBodyRead bool
	// lacksBody says that the route has asked the SDK about a body which no middleware has parsed.
	lacksBody bool
	// heads counts the statuses that the route has sent, and isRefused says that one is an error.
	heads     int
	isRefused bool
	// lacksMember says that the route has looked in the request for something that a middleware may put there.
	lacksMember bool
}

// send calls a route, and returns what that returns.
func (l *loader) send(route sandbox.Handover, request goja.Value) goja.Value {
	e := &exchange{request: request, response: l.Unknown("node:http.ServerResponse()"), decided: len(l.Decisions), isBodyRead: l.bodies[route.Function] == parsed}
	l.exchange, l.AsUnknown(e.response).IsExtended = e, !isPlainRoute(route)
	defer func() { e.hasReturned = true }()
	for _, flag := range []string{"headersSent", "writableEnded"} {
		l.Must(nil, l.Object(e.response).Set(flag, false))
	}
	if isPlainRoute(route) {
		return l.Call(route.Function, goja.Undefined(), request, e.response)
	}
	if l.isRevisiting && l.bodies[route.Function] == unread {
		l.Set(l.Object(request), "body", goja.Undefined())
	}
	l.OnMiss(l.Object(request), func(_ goja.Value, key string) {
		isOurs := strings.HasPrefix(key, "_") || key == "then"
		e.lacksMember = e.lacksMember || !isOurs && suggest.Nearest(key, l.Object(request).GetOwnPropertyNames()) == ""
	})
	return l.Call(route.Function, goja.Undefined(), request, e.response, l.VM.ToValue(func() { e.mayBeAnswered = true }))
}

// preparing are the methods of a response that send nothing.
var preparing = []string{"on", "once", "setHeader"}

// watchExchange sees each call of an unknown function.
func (l *loader) watchExchange(callee *sandbox.Unknown, arguments []goja.Value) {
	l.watchExpress(callee, arguments)
	e := l.exchange
	switch {
	case e == nil:
	case strings.HasPrefix(callee.Path, sdk2Node) && strings.HasSuffix(callee.Path, "()"): // toNodeHandler(handler)(request, response)
		l.passToSDK(arguments, strings.Contains(callee.Path, "toNodeHandler"))
	case callee.Parent == l.AsUnknown(e.response):
		l.watchResponse(callee.Path[strings.LastIndex(callee.Path, ".")+1:], arguments)
	default:
		e.mayBeAnswered = e.mayBeAnswered || slices.ContainsFunc(arguments, func(argument goja.Value) bool { return l.Object(argument) != nil })
	}
}

func (l *loader) watchResponse(method string, arguments []goja.Value) {
	e := l.exchange
	e.mayBeAnswered = e.mayBeAnswered || !slices.Contains(preparing, method)
	if (method == "writeHead" || method == "status") && len(arguments) > 0 && goja.IsNumber(arguments[0]) {
		e.isRefused = e.isRefused || arguments[0].ToInteger() >= 400
	}
	if method != "writeHead" {
		return
	}
	e.heads++
	if e.heads > 1 && !e.hasReturned && !l.hasGuessed() {
		l.refuse(nil, model.Refusal{
			Kind: model.Throws, Span: l.Callee(), Unsure: true,
			Message: "Node will throw here: this response has been given a status already", Help: "return after the first answer",
		})
	}
	l.Must(nil, l.Object(e.response).Set("headersSent", true))
}

// passToSDK looks at the call of a function of the SDK that takes Node's request and response. It may only check them.
func (l *loader) passToSDK(arguments []goja.Value, answers bool) {
	e := l.exchange
	if e == nil {
		return
	}
	r := model.Refusal{Kind: model.Throws, Span: l.Callee(), Unsure: true}
	switch {
	case len(arguments) > 0 && arguments[0] == e.response:
		r.Message, r.Help = "no request gets an answer: the MCP SDK is given the response where it takes the request", "pass the request, then the response"
	case answers && e.isBodyRead && slices.Contains(arguments, e.response) && !l.mentions("rawBody") && (len(arguments) < 3 || goja.IsUndefined(arguments[2])):
		r.Message, r.Help = "every request fails: a middleware has read its body, and the MCP SDK is not given that", "pass request.body as the third argument"
	case answers && len(arguments) > 2 && arguments[0] == e.request && arguments[1] != e.response && (arguments[2] == e.response || goja.IsUndefined(arguments[1])):
		r.Message, r.Help = "no request gets an answer: the MCP SDK is not given the response as its second argument", "pass the request, then the response"
	case e.isServed && answers && slices.Contains(arguments, e.response):
		r.Message, r.Help = "one request is passed to the MCP SDK twice, and its second answer throws", "pass it once"
	}
	e.isServed = e.isServed || answers
	if r.Message != "" {
		l.refuse(nil, r)
	}
}

// hasGuessed reports whether the latest request has gone a way that rests on an unknown value. The SDK's own
// checks let a local client pass.
func (l *loader) hasGuessed() bool {
	return slices.ContainsFunc(l.Decisions[l.exchange.decided:], func(tested *sandbox.Unknown) bool { return !strings.HasPrefix(tested.Path, sdk2Node) })
}

// isDropped reports whether the latest request has surely not reached the SDK, as a real one would not have.
func (l *loader) isDropped(route sandbox.Handover) bool {
	return !l.exchange.isServed && isEndpoint(route) && !l.hasGuessed() && !l.hasMiddleware(route)
}

// checkAnswered is for a route that has run to its end.
func (l *loader) checkAnswered(route sandbox.Handover) {
	r := model.Refusal{Kind: model.Throws, Span: l.Function(route.Function, nil).Span, Unsure: true}
	switch e := l.exchange; {
	case !l.isDropped(route):
		return
	case !e.mayBeAnswered:
		r.Message = "this route ends without answering a client's first request, or passing it to the MCP SDK"
		r.Help = "end it with await transport.handleRequest(request, response)"
	case e.isRefused && e.lacksBody:
		r.Message, r.Help = "this route refuses a client's first request: no middleware has parsed its body", "put app.use(express.json()) before it"
	default:
		return
	}
	l.refuse(nil, r)
}

// checkListening looks for routes to which no request can come.
func (l *loader) checkListening(routes []sandbox.Handover) {
	if slices.ContainsFunc(routes, takesResponse) && !l.isImported && !l.UsesAbsentPackage() && !l.mentions("listen") && !l.mentions("export") {
		l.refuse(nil, model.Refusal{
			Kind: model.Throws, Span: l.Code.Servers[0].Span, Unsure: true,
			Message: "the HTTP server never listens, so no client can reach it", Help: `call listen(port, "127.0.0.1") on it`,
		})
	}
}

// isInitializeRequest takes a body that the code has got in some unknown way for a client's first.
func (l *loader) isInitializeRequest(call goja.FunctionCall) goja.Value {
	if e := l.exchange; e != nil && goja.IsUndefined(call.Argument(0)) && goja.IsUndefined(l.Get(e.request, "body")) {
		e.lacksBody = true
		return l.VM.ToValue(false)
	}
	return l.VM.ToValue(l.Text(call.Argument(0), "method") != "ping")
}
