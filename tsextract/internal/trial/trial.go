// Package trial calls the handlers of an MCP server in the sandbox, as a client would, with arguments that
// their schemas allow. docs/protocol.md explains the design.
//
// Flow analysis reports what fails for every value. A trial shows what fails for one: a wrong row in a table,
// or an optional argument that is left out. It stops at the first thing that it cannot know, and then says nothing.
package trial

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// The limits are in the sandbox's steps.
const (
	maxCallSteps    = 20_000
	maxPackageSteps = 400_000
)

// A client makes the calls of one package, in the order of its definitions. Each finds what the others have stored.
type client struct {
	isLate func() bool
	steps  int
	// contexts holds the SDK's context for each realm that has been made ready for trials.
	contexts map[*sandbox.Realm]goja.Value
}

// A request is one call to make.
type request struct {
	*model.Definition
	server *model.Server
	// input and output are its schemas as the server lists them.
	input, output schema.Served
	// sent is the arguments, or the URI of a resource. It is nil when a template is asked for its list.
	sent *jsontree.Value
	// isListed says that the server itself has offered that URI.
	isListed bool
}

// Run returns the first call of each definition that fails. It stops once isLate, which may be nil, says so.
func Run(code *model.Code, isLate func() bool) (failures []model.FailedCall) {
	c := &client{isLate: isLate, contexts: map[*sandbox.Realm]goja.Value{}}
	if c.isSpent() { // which flow analysis has reported
		return nil
	}
	for _, d := range code.Definitions {
		if !CanTry(code, d) {
			continue
		}
		if c.isSpent() {
			return append(failures, model.FailedCall{Definition: d, Kind: model.Untried, Span: d.Span})
		}
		attempt := c.call
		if d.Kind == model.Resource {
			attempt = c.read
		}
		if failure := attempt(request{Definition: d, server: code.ServerOf(d), input: d.Converter.Input(d.Schema), output: d.ServedOutput()}); failure != nil {
			failures = append(failures, *failure)
		}
	}
	return failures
}

func (c *client) isSpent() bool { return c.steps > maxPackageSteps || c.isLate != nil && c.isLate() }

// CanTry reports whether a plain start serves a definition, and gives its handler just what the client sends.
func CanTry(code *model.Code, d *model.Definition) bool {
	if d.Platform != model.MCP || d.Inferred || d.Disabled || d.Handler == nil || d.Handler.Origin != "" || d.Via == "registerToolTask" {
		return false
	}
	server, realm := code.ServerOf(d), d.Handler.Live.(sandbox.Live).Realm
	return server.SDK > 0 && !server.Intercepts && realm.Failure == nil && !realm.Program.Tolerant && len(realm.Program.Forced) == 0
}

// call tries a tool or a prompt with each sample of its arguments.
func (c *client) call(q request) *model.FailedCall {
	listed := q.input.JSON
	switch {
	case q.input.Failure != nil || q.Listed != nil:
		return nil
	case q.Kind == model.Prompt && q.Passing == model.AsRequest:
		listed = promptSchema(q.Fields.Get("arguments"))
	}
	for i, arguments := range samples(listed) {
		q.sent = arguments
		// The first two differ in what is left out. The others would mostly meet the same doubt.
		if v, isCertain := c.try(q); v.failure != nil || !isCertain && i > 0 {
			return v.failure
		}
	}
	return nil
}

// maxListed is how many of the resources that a template lists are read.
const maxListed = 20

// read tries a resource at its address or, for a template, at those that it lists, or else at one that is made up.
func (c *client) read(q request) *model.FailedCall {
	addresses := []*jsontree.Value{q.Fields.Get("uri")}
	if q.Callbacks["list"] != nil {
		list, _ := c.try(q)
		if list.failure != nil {
			return list.failure
		}
		listed := list.result.Get("resources").Elements()
		for _, resource := range listed[:min(len(listed), maxListed)] {
			addresses = append(addresses, resource.Get("uri"))
		}
	}
	if q.isListed = slices.ContainsFunc(addresses, (*jsontree.Value).Truthy); !q.isListed {
		addresses = []*jsontree.Value{sampleAddress(q.Fields.Get("uriTemplate").Str())}
	}
	for _, q.sent = range addresses {
		if q.sent.Type() != jsontree.String {
			continue
		}
		if v, _ := c.try(q); v.failure != nil {
			return v.failure
		}
	}
	return nil
}

// try makes one call.
func (c *client) try(q request) (v verdict, isCertain bool) {
	function := q.Handler
	if q.sent == nil {
		function = q.Callbacks["list"]
	}
	live := function.Live.(sandbox.Live)
	r := live.Realm
	if c.contexts[r] == nil {
		c.contexts[r] = newContext(r, q.server.SDK)
		node.DoubtLacking(r)
	}
	defer func(before int) { c.steps += r.Steps() - before }(r.Steps())
	call := func() goja.Value {
		handler, _ := goja.AssertFunction(live.Value)
		return r.Must(handler(goja.Undefined(), q.parameters(r, c.contexts[r])...))
	}
	if c.isSpent() || !r.OnTrial(maxCallSteps, call, func(outcome sandbox.Outcome) { v = q.judge(r, outcome) }) {
		return verdict{}, false
	}
	return v, true
}
