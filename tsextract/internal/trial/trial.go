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
)

// The limits are in the sandbox's steps.
const (
	maxCallSteps    = 20_000
	maxPackageSteps = 400_000
)

// A client makes the calls of one package, in the order of its definitions. Each finds what the others have stored.
type client struct {
	code   *model.Code
	isLate func() bool
	steps  int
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
	// isBare says that it only leaves out some of the arguments of a request which has not failed.
	isBare bool
}

// A trial is a request that came to a certain end.
type trial struct {
	request
	result  *jsontree.Value
	failure *model.FailedCall // nil for none
	// lacksValue says that the failure may come of a setting that is missing.
	lacksValue bool
	// isExcused says that there was a failure, for which the sandbox may be to blame.
	isExcused bool
}

// Run returns the first call of each definition that fails. It stops once isLate, which may be nil, says so.
func Run(code *model.Code, isLate func() bool) (failures []model.FailedCall) {
	c := &client{code: code, isLate: isLate}
	var realms []*sandbox.Realm
	trials := map[*sandbox.Realm][]trial{}
	for _, d := range code.Definitions {
		if !CanTry(code, d) {
			continue
		}
		realm := realmOf(d)
		if !slices.Contains(realms, realm) {
			realms = append(realms, realm)
		}
		if d.Kind == model.Resource {
			trials[realm] = append(trials[realm], c.read(c.newRequest(d))...)
		} else {
			trials[realm] = append(trials[realm], c.call(c.newRequest(d))...)
		}
	}
	for _, realm := range realms {
		failures = append(failures, c.confirm(realm, trials[realm])...)
	}
	return failures
}

// CanTry reports whether a plain start serves a definition, and gives its handler just what the client sends.
func CanTry(code *model.Code, d *model.Definition) bool {
	if d.Platform != model.MCP || d.Inferred || d.Disabled || d.Handler == nil || d.Handler.Origin != "" || d.Via == "registerToolTask" {
		return false
	}
	server, realm := code.ServerOf(d), realmOf(d)
	return server.SDK > 0 && !server.Intercepts && realm.Failure == nil && !realm.Program.Tolerant && len(realm.Program.Forced) == 0
}

func realmOf(d *model.Definition) *sandbox.Realm { return d.Handler.Live.(sandbox.Live).Realm }

func (c *client) newRequest(d *model.Definition) request {
	return request{Definition: d, server: c.code.ServerOf(d), input: d.Converter.Input(d.Schema), output: d.ServedOutput()}
}

// call tries a tool or a prompt with each sample of its arguments.
func (c *client) call(q request) (trials []trial) {
	listed := q.input.JSON
	switch {
	case q.input.Failure != nil || q.Listed != nil:
		return nil
	case q.Kind == model.Prompt && q.Passing == model.AsRequest:
		listed = promptSchema(q.Fields.Get("arguments"))
	}
	all, hasLacked := samples(listed), false
	for i, arguments := range all {
		q.sent, q.isBare = arguments, i == 1 && len(arguments.Members) < len(all[0].Members) && !hasLacked
		t, isCertain := c.try(q)
		hasLacked = t.isExcused
		if isCertain {
			trials = append(trials, t)
		}
		// The first two differ in what is left out. The others would mostly meet the same doubt.
		if t.failure != nil || !isCertain && i > 0 {
			break
		}
	}
	return trials
}

// maxListed is how many of the resources that a template lists are read.
const maxListed = 20

// read tries a resource at its address or, for a template, at those that it lists and at one that is made up.
func (c *client) read(q request) (trials []trial) {
	attempt := func(address *jsontree.Value, isListed bool) {
		q.sent, q.isListed = address, isListed
		if address.Type() != jsontree.String {
			return
		}
		if t, isCertain := c.try(q); isCertain {
			trials = append(trials, t)
		}
	}
	if q.Callbacks["list"] != nil {
		if list, isCertain := c.try(q); isCertain {
			trials = append(trials, list)
			listed := list.result.Get("resources").Elements()
			for _, resource := range listed[:min(len(listed), maxListed)] {
				attempt(resource.Get("uri"), true)
			}
		}
	}
	attempt(q.Fields.Get("uri"), true)
	attempt(sampleAddress(q.Fields.Get("uriTemplate").Str()), false)
	return trials
}

// try makes one call.
func (c *client) try(q request) (t trial, isCertain bool) {
	if c.steps > maxPackageSteps || c.isLate != nil && c.isLate() {
		return trial{}, false
	}
	function := q.Handler
	if q.sent == nil {
		function = q.Callbacks["list"]
	}
	live := function.Live.(sandbox.Live)
	r, before := live.Realm, live.Realm.Steps()
	outcome, isCertain := r.OnTrial(maxCallSteps, func() goja.Value {
		handler, _ := goja.AssertFunction(live.Value)
		return r.Must(handler(goja.Undefined(), q.parameters(r)...))
	})
	c.steps += r.Steps() - before
	if !isCertain {
		return trial{}, false
	}
	return judge(r, q, outcome), true
}
