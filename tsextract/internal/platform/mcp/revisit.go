package mcp

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// maxRoutes bounds the routes that clients are sent to.
const maxRoutes = 12

// revisit sends two clients, one after the other, to each HTTP route, for the stand-in to see whether
// they are given the same server or transport. All else that their requests bring about is dropped.
func (l *loader) revisit() {
	if len(l.Code.Servers) == 0 || l.Code.Servers[0].SDK == 0 || l.Failure != nil || !l.mentions("HTTPServerTransport") && !l.mentions("SSEServerTransport") {
		return
	}
	gaps, settings := l.Code.Gaps, maps.Clone(l.Settings)
	l.isRevisiting = true
	routes := slices.DeleteFunc(l.Handovers(), func(h sandbox.Handover) bool { return len(requestsFor(h)) == 0 })
	for _, route := range routes[:min(len(routes), maxRoutes)] {
		for _, request := range requestsFor(route) {
			l.visit(route.Function, request)
			l.visit(route.Function, request)
		}
	}
	l.Code.Gaps, l.Settings, l.isRevisiting = gaps, settings, false
	for _, r := range l.refusals {
		if r.Kind == model.Shared && r.Span.IsValid() {
			l.Code.Servers[0].Refusals = append(l.Code.Servers[0].Refusals, r.Refusal)
		}
	}
}

// An opening is the request with which a client of one transport begins.
type opening struct{ method, path string }

var streamable, eventStream = opening{"POST", "/mcp"}, opening{"GET", "/sse"}

// requestsFor returns the openings that may reach a function, which are none unless it is a route.
func requestsFor(route sandbox.Handover) []opening {
	label := ""
	if first := route.Call.Arguments[0]; goja.IsString(first) {
		label = first.String()
	}
	switch method := calledMethod(route); {
	case method == "get" && strings.Contains(label, "sse"):
		return []opening{{eventStream.method, label}}
	case (method == "post" || method == "all") && (label == "" || label == "/" || strings.Contains(label, "mcp")):
		return []opening{streamable}
	case method == "createServer" || method == "serve" || label == "request":
		return []opening{streamable, eventStream}
	default:
		return nil
	}
}

func calledMethod(handover sandbox.Handover) string {
	path := strings.TrimSuffix(handover.Call.Path, "()")
	return path[strings.LastIndex(path, ".")+1:]
}

// visit makes one request, and ends it.
func (l *loader) visit(route goja.Value, o opening) {
	l.aside(func() {
		before, request := len(l.Handovers()), l.newRequest(o.method, o.path)
		emit := func(arguments ...goja.Value) {
			l.Call(l.Get(request, "emit"), request, arguments...)
			l.Advance(0)
		}
		l.Call(route, goja.Undefined(), request, l.Unknown("a response"), l.VM.ToValue(sandbox.Nothing))
		l.Advance(0)
		emit(l.VM.ToValue("data"), l.Call(l.Get(l.VM.Get("Buffer"), "from"), l.VM.Get("Buffer"), l.VM.ToValue(initialize)))
		emit(l.VM.ToValue("end"))
		emit(l.VM.ToValue("close"))
		for _, listener := range l.Handovers()[before:] {
			if event := listener.Call.Arguments[0]; goja.IsString(event) && (event.String() == "close" || event.String() == "finish") {
				l.Call(listener.Function, goja.Undefined())
			}
		}
		l.Advance(0)
	})
}
