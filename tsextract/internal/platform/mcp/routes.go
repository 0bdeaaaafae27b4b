package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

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

// isPlainRoute reports whether a function gets its requests from Node itself, so that no middleware adds to them.
func isPlainRoute(route sandbox.Handover) bool {
	return strings.HasPrefix(route.Call.Path, "node:http") && strings.Contains(route.Call.Path, "createServer") && len(requestsFor(route)) > 0
}

// takesResponse tells the routes of Node and of Express, which answer through their second parameter. Others return their answer.
func takesResponse(route sandbox.Handover) bool {
	return isPlainRoute(route) || strings.Contains(strings.ToLower(route.Call.Path), "express")
}

// isEndpoint reports whether a route is surely one that a client's request comes to, and not /api/mcp-servers or the "/" of some router.
func isEndpoint(route sandbox.Handover) bool {
	path := route.Call.Arguments[0]
	return isPlainRoute(route) || takesResponse(route) && goja.IsString(path) && strings.HasSuffix(path.String(), "/mcp") && !strings.Contains(path.String(), ":")
}

// hasMiddleware reports whether another of the package's own functions may see a request before a route does.
func (l *loader) hasMiddleware(route sandbox.Handover) bool {
	return slices.ContainsFunc(l.Handovers(), func(other sandbox.Handover) bool {
		isListener := isPlainRoute(route) && isPlainRoute(other)
		return other.Function != route.Function && (other.Call == route.Call || calledMethod(other) == "use" || isListener)
	})
}

// A body is what the middleware before a route has done with that of a request.
type body uint8

const (
	mayBeParsed body = iota
	unread
	parsed
)

// expressApps is what is known of the middleware of Express apps.
type expressApps struct {
	// soFar holds, for an app, what its middleware does for a route that is added now, and bodies what it does for each function.
	soFar  map[*sandbox.Unknown]body
	bodies map[goja.Value]body
}

// watchExpress sees each call of an unknown function.
func (l *loader) watchExpress(callee *sandbox.Unknown, arguments []goja.Value) {
	app, method := callee.Parent, callee.Path[strings.LastIndex(callee.Path, ".")+1:]
	if app == nil || app.Path != "express()" && !strings.HasSuffix(app.Path, ".createMcpExpressApp()") {
		return
	}
	if names := protocol.ExpressMembers(); !slices.Contains(names, method) && suggest.Nearest(method, names) != "" && !l.UsesAbsentPackage() {
		l.refuse(nil, model.Refusal{
			Kind: model.Throws, Span: l.Callee(), Unsure: true, Message: fmt.Sprintf("an Express app has no %q", method), Help: suggest.DidYouMean(method, names),
		})
	}
	state, isSeen := l.soFar[app]
	if !isSeen {
		state = map[bool]body{true: unread, false: parsed}[app.Path == "express()"]
	}
	l.soFar[app] = state
	for _, argument := range arguments {
		if l.Object(argument) == nil {
			continue
		}
		l.bodies[argument] = state
		if middleware := l.AsUnknown(argument); middleware != nil && l.readsEveryBody(middleware) && (method != "use" || len(arguments) == 1) {
			state = parsed
		} else if state == unread && (middleware == nil || middleware.Module != "cors" && !strings.HasPrefix(middleware.Path, "@modelcontextprotocol/")) {
			state = mayBeParsed
		}
	}
	if method == "use" {
		l.soFar[app] = state
	}
}

// readsEveryBody leaves out a parser that is told which types to read, or that may keep the bytes for the SDK.
func (l *loader) readsEveryBody(middleware *sandbox.Unknown) bool {
	return slices.Contains([]string{"express.json()", "body-parser.json()"}, middleware.Path) && !slices.ContainsFunc(middleware.Arguments, func(options goja.Value) bool {
		return slices.ContainsFunc(l.Keys(options), func(key string) bool { return key != "limit" })
	})
}
