package mcp

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A server is what has been seen of one instance of the SDK's Server.
type server struct {
	protocol  *goja.Object
	registry  *goja.Object // the McpServer that owns it, if one does
	converter schema.Converter
	transport goja.Value // nil until it is connected
	span      source.Span
	isReady   bool // it offered something when it was connected

	conduct
	handlers      map[string]handler // by method
	registrations []*registration
	latest        map[filing][]*registration // several only where the SDK would refuse a duplicate
}

func (s *server) offersAnything() bool {
	return len(s.registrations) > 0 || slices.ContainsFunc(listings, func(list listing) bool { return s.handlers[list.method].function != nil })
}

func (s *server) wasReady() bool { return s.isReady }

// The fields in which an McpServer files what it is given.
const (
	toolTable     = "_registeredTools"
	promptTable   = "_registeredPrompts"
	resourceTable = "_registeredResources"
	templateTable = "_registeredResourceTemplates"
)

type filing struct{ table, key string }

// add files a registration. If its key is free, whatever had that key before has been removed.
func (s *server) add(r *registration, isTaken bool) {
	if !isTaken {
		delete(s.latest, r.filing)
	}
	s.registrations, s.latest[r.filing] = append(s.registrations, r), append(s.latest[r.filing], r)
}

// A handler is the function that answers one method, with the call that set it.
type handler struct {
	function goja.Value
	at       source.Span
}

// A registration is a definition that went through one of McpServer's methods.
type registration struct {
	*model.Definition
	filing
	at source.Span
}

// observe takes note of a call to the SDK, before the SDK acts on it. For a registration it returns
// the options as one object, however they were passed.
func (l *loader) observe(converter schema.Converter, method string, call goja.FunctionCall) goja.Value {
	switch receiver := l.Object(call.This); method {
	case "setRequestHandler":
		s := l.serverOf(receiver)
		s.handlers[l.methodOf(call.Argument(0))] = handler{lastOf(call), l.Callee()}
	case "connect":
		s := l.serverOf(receiver)
		s.transport, s.isReady = call.Argument(0), s.offersAnything()
		l.Given = append(l.Given, l.Trail()...)
	case "constructor":
		l.ownerOf(receiver, converter)
	case "update":
		l.update(l.ownerOf(receiver, converter), call.Argument(0).String(), l.Object(call.Argument(1)))
	default:
		return l.register(l.ownerOf(receiver, converter), method, call)
	}
	return goja.Undefined()
}

// observeInlined is observe for a copy of the SDK in the bundle. Version 2 has no method "tool".
func (l *loader) observeInlined(call goja.FunctionCall) goja.Value {
	observed := goja.FunctionCall{This: call.Argument(1)}
	for i := range l.Get(call.Argument(2), "length").ToInteger() {
		observed.Arguments = append(observed.Arguments, l.Object(call.Argument(2)).GetIdx(i))
	}
	converter := schema.MCP2
	if l.Get(observed.This, "tool").ToBoolean() {
		converter = schema.MCP1
	}
	return l.observe(converter, call.Argument(0).String(), observed)
}

func lastOf(call goja.FunctionCall) goja.Value { return call.Argument(max(len(call.Arguments)-1, 0)) }

func (l *loader) serverOf(protocol *goja.Object) *server {
	if l.byProtocol[protocol] == nil {
		s := &server{protocol: protocol, handlers: map[string]handler{}, latest: map[filing][]*registration{}, span: l.Callee().Or(l.Program.Bundle.Sources[0].Top())}
		l.Given = append(l.Given, l.Trail()...)
		l.byProtocol[protocol], l.servers = s, append(l.servers, s)
		l.Guard(protocol, "the server")
	}
	return l.byProtocol[protocol]
}

func (l *loader) ownerOf(registry *goja.Object, converter schema.Converter) *server {
	s := l.serverOf(l.Object(l.Get(registry, "server")))
	if s.registry == nil {
		s.registry, s.converter = registry, converter
		l.Guard(registry, "the server")
	}
	return s
}
