package webmcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/outline"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/browser"
)

// A run is one visit to a unit's code.
type run struct {
	*reach.Tour
	unit *unit
	era  int

	modelContext *goja.Object
	convertsZod  bool
	kit
	elements map[*goja.Object]jsxElement
}

func newRun(u *unit, tour *reach.Tour) *run {
	u.leads = tour.Program.Leads
	return &run{Tour: tour, unit: u, kit: newKit(), elements: map[*goja.Object]jsxElement{}}
}

func (r *run) start() {
	r.Provide(r.provide)
	r.modelContext = r.newModelContext()
	r.Receiver, r.OnUnknownCall = r.unknownReceiver, r.callLibrary
	r.Set(r.VM.GlobalObject(), "AbortController", r.newAbortController)
	browser.Install(r.Realm, r.modelContext, r.unit.unset)
	r.This = func(options goja.Value) goja.Value { return browser.Instance(r.Realm, options) }
	r.Complete = func(d *model.Definition) { d.Page = &model.PageTool{API: model.Library} }
	r.Load()
	// Only passing a limit counts as a failure: anything else may come of the missing page.
	limit := r.Failure
	if limit != nil && limit.Cause != model.LimitReached {
		limit = nil
	} else if limit != nil && len(r.Settings) > 0 {
		limit.Cause = model.Undetermined
	}
	r.VisitAll()
	r.Failure = limit
	r.addUnregistered()
}

func (r *run) provide(specifier string) goja.Value {
	name := npm.PackageName(specifier)
	switch {
	case slices.Contains(site.KitPackages, name):
		return r.StandIn(specifier, r.kitMembers(specifier))
	case slices.Contains(site.Packages, name), specifier == angular:
		return r.StandIn(specifier, r.wrapperMembers(name))
	case strings.HasSuffix(specifier, "/jsx-runtime"), strings.HasSuffix(specifier, "/jsx-dev-runtime"):
		return r.StandIn(specifier, sandbox.Members{"jsx": r.jsx, "jsxs": r.jsx, "jsxDEV": r.jsx, "Fragment": ""})
	}
	return nil
}

// read describes a tool object, with the facts about its functions.
func (r *run) read(api model.API, shape record.Form, value goja.Value) *model.Definition {
	shape.Kind, shape.CallbackKeys = model.Tool, []string{"guard", "scope"}
	definition := r.Read(shape, value)
	definition.Page = &model.PageTool{API: api}
	if r.Object(value) == nil || r.IsUnknown(value) {
		return definition
	}
	r.Trails[definition] = append(r.Trails[definition], r.Makers[r.Object(value)]...)
	if file := definition.Fields.Where().File; r.Visit != 0 || file != nil && site.IsComponent(file.Path) {
		r.doubtUndefined(definition, shape, r.Object(value))
	}
	page := definition.Page
	page.Guard, page.Scope = r.answers(r.Get(value, "guard")), r.answers(r.Get(value, "scope"))
	page.Approver = r.answers(r.Get(r.Get(value, "confirmation"), "handler"))
	for _, key := range []string{shape.HandlerKey, "guard"} {
		if function := r.FunctionOf(r.Get(value, key)); function != nil {
			page.Reads = append(page.Reads, outline.Reads(r.Program.Program, function.Node)...)
		}
	}
	if output := r.Get(value, "outputSchema"); api.IsKit() && api != model.KitForm && output.ToBoolean() {
		definition.Output = r.Read(record.Form{SchemaKeys: []string{"outputSchema"}}, value).Schema
	}
	return definition
}

// doubtUndefined is for code that runs without its props and out of its real order. There, a field that
// is written and yet undefined is most likely set on a real page.
func (r *run) doubtUndefined(definition *model.Definition, shape record.Form, tool *goja.Object) {
	doubted := func(key string) *jsontree.Value {
		value := r.Get(tool, key)
		written := r.OriginOf(tool, key, value).Value
		_, isLiteral := syntax.Text(written)
		if written == nil || isLiteral || !goja.IsUndefined(value) && (!goja.IsString(value) || !strings.Contains(value.String(), "undefined")) {
			return nil
		}
		return &jsontree.Value{Kind: jsontree.Unknown, Text: "a value that is set later", Span: r.Program.Span(written)}
	}
	definition.Name, definition.Description = cmp.Or(doubted("name"), definition.Name), cmp.Or(doubted("description"), definition.Description)
	if doubted(shape.HandlerKey) != nil {
		definition.Handler = r.Function(r.Unknown("a handler"), nil)
	}
	if value := doubted("inputSchema"); value != nil && definition.Schema == nil && definition.Page.API.IsKit() {
		definition.Schema = &schema.Node{Kind: schema.Undetermined, Span: value.Span}
	}
}

func (r *run) answers(value goja.Value) *model.Answers {
	if function := r.FunctionOf(value); function != nil {
		return outline.Answers(r.Program.Program, function.Node)
	}
	return nil
}

// register adds a definition that the call in progress hands over.
func (r *run) register(definition *model.Definition, via string) {
	if r.isGuess(definition) {
		return
	}
	s := scope{unit: r.unit, visit: r.Visit, era: r.era}
	if trail := r.Trail(); r.Visit == 0 && r.unit.page == nil && len(trail) > 0 {
		s.root = r.unit.graph.root(r.Program.Bundle.Module(trail[len(trail)-1]))
	}
	definition.Scope = r.unit.scopeID(s)
	if definition.Fields == nil { // undefined, most often for want of what a real page has
		definition.Fields = &jsontree.Value{Kind: jsontree.Unknown}
		definition.Name = definition.Fields
	}
	r.Register(definition, via)
}

// isGuess reports whether a definition came of made-up arguments. The calls with the real ones are
// sites, so that a gap remains if those are never reached.
func (r *run) isGuess(definition *model.Definition) bool {
	return r.Guessing && definition.Name.Str() == ""
}

// eachIn calls add with the items of a list of tools, or with the list itself if that is unknown.
func (r *run) eachIn(list goja.Value, add func(tool goja.Value)) {
	items, _ := r.Items(list)
	if r.IsUnknown(list) {
		items = []goja.Value{list}
	}
	for _, item := range items {
		add(item)
	}
}

// remove stands for every way to unregister. The tool has existed, so it stays in the list.
func (r *run) remove(goja.FunctionCall) goja.Value {
	r.era++
	return goja.Undefined()
}

// dependOn marks a tool that a hook registers only while an option holds.
func dependOn(definition *model.Definition, option *jsontree.Value) {
	definition.Conditional = option != nil && option.Span.Text() != "true"
}
