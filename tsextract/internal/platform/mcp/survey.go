package mcp

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// protocolVersion is the revision of MCP that the client asks for.
const protocolVersion = "2025-11-25"

// A listing is one of the requests by which a client learns what a server offers.
type listing struct {
	method, key string // key holds the list in the result
	callMethod  string
	form        record.Form
}

var listings = []listing{
	{"tools/list", "tools", "tools/call", record.Form{Kind: model.Tool, SchemaKeys: []string{"inputSchema"}}},
	{"prompts/list", "prompts", "prompts/get", record.Form{Kind: model.Prompt}},
	{"resources/list", "resources", "resources/read", record.Form{Kind: model.Resource}},
	{"resources/templates/list", "resourceTemplates", "resources/read", record.Form{Kind: model.Resource}},
}

// survey records a server and all that it offers.
func (l *loader) survey(s *server) {
	failure := l.Failure
	l.Failure = nil // what was defined before a failure is still worth checking
	defer func() {
		if failure != nil {
			l.Failure = failure
		}
	}()
	l.aside(func() {
		l.Call(l.Get(s.protocol, "oninitialized"), s.protocol)
		l.Advance(settleTime)
	})
	first := len(l.Code.Definitions)
	registered := l.addRegistered(s)
	for _, list := range listings {
		l.addListed(s, list, registered)
	}
	info := l.Snapshot(l.Get(s.protocol, "_serverInfo"))
	described := model.Server{
		Name: info.Get("name"), Version: info.Get("version"), Scope: len(l.Code.Servers), Span: s.span,
		Prints: l.Prints,
		Stdio:  l.answeredStdin || s.transport != nil && !l.IsUnknown(s.transport) && l.Get(s.transport, "_stdin").ToBoolean(),
		Live:   sandbox.Live{Realm: l.Realm, Value: s.protocol},
	}
	if options := l.Object(l.Get(s.protocol, "_options")); options != nil {
		described.Instructions = l.Field(options, "instructions").Value
	}
	if info.Type() == jsontree.Unknown {
		described.Name, described.Version = info, info
	}
	l.conform(s, &described)
	// A factory makes the same server again for each transport or session.
	added := slices.DeleteFunc(l.Code.Definitions[first:], func(d *model.Definition) bool { return l.served[placeOf(d)] })
	l.Code.Definitions = l.Code.Definitions[:first+len(added)]
	for _, definition := range added {
		definition.Scope, l.served[placeOf(definition)] = described.Scope, true
		definition.Span = definition.Span.Or(s.span)
		definition.Registration = definition.Registration.Or(s.span)
	}
	if i := slices.IndexFunc(l.Code.Servers, func(other model.Server) bool { return other.Span == s.span }); i >= 0 && len(added) == 0 {
		same := &l.Code.Servers[i]
		same.Stdio = same.Stdio || described.Stdio
		for _, r := range described.Refusals {
			if !slices.ContainsFunc(same.Refusals, func(other model.Refusal) bool { return other.Message == r.Message }) {
				same.Refusals = append(same.Refusals, r)
			}
		}
	} else {
		l.Code.Servers = append(l.Code.Servers, described)
	}
}

type place struct {
	kind model.Kind
	name string
	span source.Span
}

func placeOf(d *model.Definition) place { return place{d.Kind, d.Name.Str(), d.Span} }

// aside runs code whose failure does not end the run, and returns that failure.
func (l *loader) aside(body func()) *sandbox.Failure {
	body()
	failure := l.Failure
	l.Failure = nil
	return failure
}

// addRegistered adds what an McpServer still holds, and returns its tools by name.
func (l *loader) addRegistered(s *server) map[string]*model.Definition {
	tools := map[string]*model.Definition{}
	for _, r := range s.registrations {
		entry := l.Get(l.Get(s.registry, r.table), r.key)
		if s.registry != nil && !entry.ToBoolean() || !slices.Contains(s.latest[r.filing], r) {
			l.Withdrawn = append(l.Withdrawn, r.Definition)
			continue
		}
		// The oldest releases have no such flag.
		r.Disabled = l.Get(entry, "enabled").StrictEquals(l.VM.ToValue(false))
		r.Conditional = r.Disabled
		l.Add(r.Definition, r.Via, r.at)
		if r.Kind == model.Tool {
			tools[r.key] = r.Definition
		}
	}
	table := l.Get(s.registry, toolTable)
	for _, name := range l.Keys(table) {
		if entry := l.Get(table, name); tools[name] == nil { // renamed, or filed by hand
			tools[name] = &model.Definition{Kind: model.Tool, Name: l.Snapshot(l.VM.ToValue(name)), Conditional: !l.Get(entry, "enabled").ToBoolean()}
			l.describe(tools[name], entry, l.Get(entry, "handler"), s.converter)
			l.Add(tools[name], "registerTool", s.span)
		}
	}
	return tools
}

// addListed adds what a request handler lists. For a tool that was registered, the list has the last word.
func (l *loader) addListed(s *server, list listing, registered map[string]*model.Definition) {
	kind, at := list.form.Kind, s.handlers[list.method].at.Or(s.span)
	answer := l.handlerFor(s, list.method)
	isRegistered := func(r *registration) bool { return r.Kind == kind }
	if answer == nil || !l.IsUnknown(answer) && l.Get(answer, "listsRegistry").ToBoolean() ||
		kind != model.Tool && slices.ContainsFunc(s.registrations, isRegistered) {
		return
	}
	items, problem := l.ask(s, answer, list)
	if problem != "" {
		// Resources that come from elsewhere are data, as those of a template are, and not definitions.
		if kind != model.Resource {
			l.Gap(at, "the answer to %s cannot be determined%s", list.method, problem)
		}
		return
	}
	isListed := map[*model.Definition]bool{}
	for _, item := range items {
		listed := l.Read(list.form, item)
		if own := registered[listed.Name.Str()]; own != nil && kind == model.Tool {
			isListed[own] = true
			relist(own, listed)
		} else if kind != model.Resource || listed.Name.Str() != "" {
			listed.Handler, listed.Passing = l.Function(s.handlers[list.callMethod].function, nil), model.AsRequest
			if output := l.Get(item, "outputSchema"); !l.IsUnknown(item) {
				listed.Output, _ = l.readSchema(output, listed.Fields.Get("outputSchema").Where(), schema.AsWritten)
			}
			l.Add(listed, "setRequestHandler", at)
		}
	}
	for _, own := range registered {
		own.Conditional = own.Conditional || kind == model.Tool && !isListed[own]
	}
}

// relist gives a registered tool what a list handler has changed about it.
func relist(own, listed *model.Definition) {
	if !jsontree.Equal(own.Description, listed.Description) {
		own.Description = listed.Description
		if own.Description != nil {
			own.Description.Span = own.Description.Span.Or(own.Span)
		}
	}
	if served := schema.AsWritten.Input(listed.Schema).JSON; served != nil && !served.HasUnknown() &&
		!jsontree.Equal(served, own.Converter.Input(own.Schema).JSON) {
		own.Listed = served
	}
}

// handlerFor returns what would answer a request now, or nil.
func (l *loader) handlerFor(s *server, method string) goja.Value {
	handlers := l.Get(s.protocol, "_requestHandlers")
	if found := l.Call(l.Get(handlers, "get"), handlers, l.VM.ToValue(method)); found != nil && sandbox.IsFunction(found) {
		return found
	}
	if fallback := l.Get(s.protocol, "fallbackRequestHandler"); sandbox.IsFunction(fallback) && method == listings[0].method {
		return fallback
	}
	return nil
}

// maxPages ends a list whose cursor never runs out.
const maxPages = 100

// ask returns the items on every page of a list, or else the end of a sentence that says why it cannot.
func (l *loader) ask(s *server, answer goja.Value, list listing) (items []goja.Value, problem string) {
	params := l.VM.NewObject()
	for range maxPages {
		var result goja.Value
		failure := l.aside(func() {
			request := l.NewObject(sandbox.Members{"jsonrpc": "2.0", "id": 1, "method": list.method, "params": params})
			result = l.Await(l.Call(answer, goja.Undefined(), request, l.newContext(list.method)))
		})
		if failure == nil && result != nil {
			l.notePage(s, list, result)
		}
		page, isList := l.Items(l.Get(result, list.key))
		switch {
		case failure != nil:
			l.noteThrow(s, list, failure)
			return nil, ": " + failure.Message
		case result == nil:
			return nil, ": it waits for something that cannot be known"
		case l.IsUnknown(l.Get(result, list.key)):
			return nil, record.Because(l.Snapshot(l.Get(result, list.key)))
		case !isList:
			return nil, ": it holds no list of " + list.key
		}
		items = append(items, page...)
		cursor := l.Get(result, "nextCursor")
		if !cursor.ToBoolean() || cursor.StrictEquals(l.Get(params, "cursor")) {
			return items, ""
		}
		l.Set(params, "cursor", cursor)
	}
	return nil, ": its pages do not end"
}

// newContext returns a handler's second parameter, with what both major versions of the SDK put in it.
func (l *loader) newContext(method string) goja.Value {
	signal := l.StandIn("AbortSignal()", sandbox.Members{"aborted": false})
	request := l.NewObject(sandbox.Members{"id": 1, "method": method, "signal": signal})
	return l.NewObject(sandbox.Members{"requestId": 1, "signal": signal, "sendNotification": l.Unknown("sendNotification"), "mcpReq": request})
}
