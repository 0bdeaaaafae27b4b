package mcp

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// conduct is what a server has sent to its client, to be held to the protocol.
type conduct struct {
	pages []model.Page
	// lists holds the methods that were answered with at least one item.
	lists []string
}

// notePage keeps an answer to a request for a list.
func (l *loader) notePage(s *server, list listing, result goja.Value) {
	page := model.Page{Method: list.method, Span: s.handlers[list.method].at.Or(s.span)}
	items, isList := l.Items(l.Get(result, list.key))
	if len(items) > 0 {
		s.lists = append(s.lists, list.method)
	}
	if object := l.Object(result); isList && list.form.Kind == model.Tool {
		page.Result = jsontree.NewObject().Set(list.key, jsontree.NewArray()) // tools are large, and have been copied as definitions
		for _, key := range l.Keys(object) {
			if member := l.fieldUnless(object, key, list.key); member.Value != nil {
				page.Result.Members = append(page.Result.Members, member)
			}
		}
	} else {
		page.Result = l.Snapshot(result)
	}
	s.pages = append(s.pages, page)
}

func (l *loader) fieldUnless(object *goja.Object, key, skipped string) jsontree.Member {
	if key == skipped || l.HasUnknownText(key) {
		return jsontree.Member{}
	}
	return l.Field(object, key)
}

// conform describes how a server that has been surveyed keeps to the protocol.
func (l *loader) conform(s *server, described *model.Server) {
	major := l.Get(s.protocol, "_major") // only the stand-in has it
	described.SDK, described.Pages = int(major.ToInteger()), s.pages
	if isFramework := goja.IsNumber(major) && described.SDK == 0; !isFramework {
		described.Greeting, described.Options = l.greeting(s), l.Snapshot(l.Get(s.protocol, "_options"))
	}
	described.ValidatesResults = described.SDK == 2 || described.SDK == 1 && !isBelow(l.version(sdk1), "1.24.0")
	answer := l.handlerFor(s, "tools/call")
	described.Intercepts = s.registry != nil && answer != nil && !l.Get(answer, "isOfRegistry").ToBoolean()
	if l.Get(l.Get(s.protocol, "_notificationHandlers"), "size").ToBoolean() { // none is sent here
		l.MarkPartial()
	}
	if len(l.Code.Servers) == 0 {
		l.checkImports()
	}
	if described.SDK > 0 && len(l.Code.Gaps) == 0 {
		l.checkAnswers(s)
		l.checkConnected(s)
	}
	described.Refusals = l.takeRefusals(s)
}

func (l *loader) greeting(s *server) *jsontree.Value {
	greeting := jsontree.NewObject().Set("serverInfo", l.Snapshot(l.Get(s.protocol, "_serverInfo")))
	greeting.Set("capabilities", l.Snapshot(l.Get(s.protocol, "_capabilities")))
	if options := l.Object(l.Get(s.protocol, "_options")); options != nil && l.Get(options, "instructions").ToBoolean() {
		greeting.Set("instructions", l.Field(options, "instructions").Value)
	}
	return greeting
}

// checkAnswers looks for a list without a handler for what it offers, and for the reverse.
func (l *loader) checkAnswers(s *server) {
	if sandbox.IsFunction(l.Get(s.protocol, "fallbackRequestHandler")) {
		return
	}
	isAnswered := func(method string) bool { return l.handlerFor(s, method) != nil }
	for _, list := range listings {
		isRegistered := slices.ContainsFunc(s.registrations, func(r *registration) bool { return r.Kind == list.form.Kind })
		hasAnyList := slices.ContainsFunc(listings, func(other listing) bool { return other.callMethod == list.callMethod && isAnswered(other.method) })
		switch {
		case isRegistered:
		case slices.Contains(s.lists, list.method) && !isAnswered(list.callMethod):
			l.refuseUnanswered(s, list.method, list.callMethod, fmt.Sprintf("every request for a listed %s will fail", list.form.Kind))
		case isAnswered(list.callMethod) && !hasAnyList && list.key != "resourceTemplates":
			l.refuseUnanswered(s, list.callMethod, list.method, fmt.Sprintf("no client will learn of the server's %s", list.key))
		case !isAnswered(list.method) && l.isNeverSet(s, list):
			l.refuse(s.protocol, model.Refusal{
				Kind: model.Unanswered, Span: s.span, Unsure: true,
				Message: fmt.Sprintf("the server declares %s, but the code that sets a handler for %q never runs", list.key, list.method),
				Help:    "call it before connect(), or drop the capability",
			})
		}
	}
}

// isNeverSet reports whether a server that is connected lacks a handler which it declares, and which its code has.
func (l *loader) isNeverSet(s *server, list listing) bool {
	return s.transport != nil && s.registry == nil && len(l.Settings)+len(l.Handovers()) == 0 && !l.hasFailed &&
		l.Get(l.Get(s.protocol, "_capabilities"), list.key).ToBoolean() && (l.mentions(list.method) || l.mentions(protocol.SchemaOf(list.method)))
}

func (l *loader) refuseUnanswered(s *server, present, absent, consequence string) {
	l.refuse(s.protocol, model.Refusal{
		Kind: model.Unanswered, Span: s.handlers[present].at,
		Message: fmt.Sprintf("%s: there is no handler for %q", consequence, absent), Help: "set one with setRequestHandler",
		// Code that names the request may set its handler later.
		Unsure: l.mentions(absent) || l.mentions(protocol.SchemaOf(absent)),
	})
}

// mentions reports whether the package's own code has a string with some text, or a name that holds it.
func (l *loader) mentions(text string) bool { return mentions(l.Program, text) }

func mentions(code *program.Compiled, text string) bool {
	return slices.ContainsFunc(code.Bundle.Sources, func(file *source.File) bool {
		return js.Of(file).Mentions(text) || js.First(js.Of(file).Strings(text)).Kind() != js.None
	})
}
