package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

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

// bodyParsers is what is known of an Express app's middleware for JSON.
type bodyParsers struct {
	// parsing holds the apps that have it for every route from here on, and afterParser the functions that it precedes.
	parsing     map[*sandbox.Unknown]bool
	afterParser map[goja.Value]bool
}

func (l *loader) watchBodyParsers(callee *sandbox.Unknown, arguments []goja.Value) {
	if !strings.Contains(strings.ToLower(callee.Path), "express") || callee.Parent == nil {
		return
	}
	isParsed := l.parsing[callee.Parent] || strings.HasSuffix(callee.Parent.Path, ".createMcpExpressApp()")
	for i, argument := range arguments {
		if middleware := l.AsUnknown(argument); middleware != nil && l.readsEveryBody(middleware) {
			isParsed = true
			l.parsing[callee.Parent] = l.parsing[callee.Parent] || i == 0 && strings.HasSuffix(callee.Path, ".use")
		}
		if l.Object(argument) != nil {
			l.afterParser[argument] = isParsed
		}
	}
}

// readsEveryBody leaves out a parser that is told which types to read, or that may keep the bytes for the SDK.
func (l *loader) readsEveryBody(middleware *sandbox.Unknown) bool {
	return slices.Contains([]string{"express.json()", "body-parser.json()"}, middleware.Path) && !slices.ContainsFunc(middleware.Arguments, func(options goja.Value) bool {
		return slices.ContainsFunc(l.Keys(options), func(key string) bool { return key != "limit" })
	})
}
