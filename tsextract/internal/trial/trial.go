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
	maxPackageSteps = 200_000
)

// Served returns a definition's input schema as the server lists and enforces it.
type Served func(*model.Definition) schema.Served

// A client makes the calls of one package, in the order of its definitions. Each finds what the others have stored.
type client struct {
	code   *model.Code
	served Served
	isLate func() bool
	trials []model.Trial
	steps  int
	// isWary holds the realms in which all that the sandbox lacks is a doubt.
	isWary map[*sandbox.Realm]bool
}

// Run returns the trials that came to a certain end. It stops once isLate, which may be nil, says so.
func Run(code *model.Code, isLate func() bool, served Served) []model.Trial {
	c := &client{code: code, served: served, isLate: isLate, isWary: map[*sandbox.Realm]bool{}}
	for _, d := range code.Definitions {
		switch {
		case !CanTry(code, d):
		case d.Kind == model.Resource:
			c.read(d)
		default:
			c.call(d)
		}
	}
	return c.trials
}

// CanTry reports whether a plain start serves a definition, and gives its handler just what the client sends.
func CanTry(code *model.Code, d *model.Definition) bool {
	if d.Platform != model.MCP || d.Inferred || d.Disabled || d.Handler == nil || d.Handler.Origin != "" || d.Via == "registerToolTask" {
		return false
	}
	live, isLive := d.Handler.Live.(sandbox.Live)
	server := code.ServerOf(d)
	return isLive && server.SDK > 0 && !server.Intercepts && live.Realm.Failure == nil && !live.Realm.Program.Tolerant && len(live.Realm.Program.Forced) == 0
}

// call tries a tool or a prompt with each sample of its arguments.
func (c *client) call(d *model.Definition) {
	listed := c.served(d).JSON
	if d.Kind == model.Prompt && d.Passing == model.AsRequest {
		listed = promptSchema(d.Fields.Get("arguments"))
	}
	for i, arguments := range samples(listed) {
		trial, isCertain := c.try(model.Trial{Definition: d, Request: arguments}, d.Handler)
		// The first two differ in what is left out. The others would mostly meet the same doubt.
		if trial.Slip != nil || !isCertain && i > 0 {
			return
		}
	}
}

// maxListed is how many of the resources that a template lists are read.
const maxListed = 4

// read tries a resource at its address or, for a template, at those that it lists and at one that is made up.
func (c *client) read(d *model.Definition) {
	addresses := []*jsontree.Value{d.Fields.Get("uri")}
	if template := d.Fields.Get("uriTemplate"); template != nil {
		addresses = nil
		if list := d.Callbacks["list"]; list != nil {
			trial, _ := c.try(model.Trial{Definition: d, IsList: true}, list)
			for _, listed := range trial.Result.Get("resources").Elements() {
				addresses = append(addresses, listed.Get("uri"))
			}
		}
		addresses = append(addresses[:min(len(addresses), maxListed)], sampleAddress(template.Str()))
	}
	for _, address := range addresses {
		if address.Type() == jsontree.String {
			c.try(model.Trial{Definition: d, Request: address}, d.Handler)
		}
	}
}

// try makes one call, and keeps it if its end is certain.
func (c *client) try(trial model.Trial, function *model.Function) (_ model.Trial, isCertain bool) {
	if c.steps > maxPackageSteps || c.isLate != nil && c.isLate() {
		return trial, false
	}
	live := function.Live.(sandbox.Live)
	r := live.Realm
	run := func() (sandbox.Outcome, bool) {
		before := r.Steps()
		defer func() { c.steps += r.Steps() - before }()
		return r.OnTrial(maxCallSteps, func() goja.Value {
			handler, _ := goja.AssertFunction(live.Value)
			return r.Must(handler(goja.Undefined(), c.parameters(r, trial)...))
		})
	}
	outcome, isCertain := run()
	// The sandbox may be to blame. Telling that costs more than most trials do, so it waits for a reason.
	if isCertain && !c.isWary[r] && slices.ContainsFunc(outcome.Raised, func(thrown goja.Value) bool { return r.AsSlip(thrown) != nil }) {
		c.isWary[r] = true
		node.DoubtLacking(r)
		r.DoubtMisses()
		_, isCertain = run()
	}
	if isCertain {
		trial = describe(r, trial, outcome)
		c.trials = append(c.trials, trial)
	}
	return trial, isCertain
}
