package trial

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

var methods = map[model.Kind]string{model.Tool: "tools/call", model.Prompt: "prompts/get", model.Resource: "resources/read"}

// parameters returns what the SDK passes to a handler. A request that the SDK would refuse is a doubt.
func (q request) parameters(r *sandbox.Realm, context goja.Value) []goja.Value {
	d := q.Definition
	if q.sent == nil {
		return []goja.Value{context}
	}
	sent := r.ParseJSON(q.sent.JSON())
	switch {
	case d.Passing == model.AsRequest && d.Kind == model.Resource:
		return []goja.Value{newRequest(r, d, sandbox.Members{"uri": sent}), context}
	case d.Passing == model.AsRequest:
		return []goja.Value{newRequest(r, d, sandbox.Members{"name": d.Name.Str(), "arguments": sent}), context}
	case d.Passing == model.AsURI:
		return []goja.Value{newURL(r, sent), variablesIn(r, sent.String(), d.Fields.Get("uriTemplate").Str()), context}
	case d.Kind == model.Resource:
		return []goja.Value{newURL(r, sent), context}
	case d.Passing == model.AsNothing:
		return []goja.Value{context}
	}
	if checked := q.input.Checked; checked != nil {
		var fault *zod.Fault
		if sent, fault = zod.Parse(r, checked, sent); fault != nil {
			r.Doubt()
		}
	}
	return []goja.Value{sent, context}
}

func newRequest(r *sandbox.Realm, d *model.Definition, params sandbox.Members) goja.Value {
	return r.NewObject(sandbox.Members{"method": methods[d.Kind], "params": r.NewObject(params)})
}

func newURL(r *sandbox.Realm, address goja.Value) goja.Value {
	url, err := r.VM.New(r.Get(r.Require("node:url"), "URL"), address)
	if err != nil {
		r.Doubt()
		return goja.Undefined()
	}
	return url
}

func variablesIn(r *sandbox.Realm, address, template string) goja.Value {
	variables, isMatch := match(template, address)
	if !isMatch { // another resource may answer for it
		r.Doubt()
	}
	return r.NewObject(variables)
}

// newContext returns a handler's last parameter, under a major version of the SDK. A middleware may add to it, so what
// it lacks is unknown.
func newContext(r *sandbox.Realm, major int) goja.Value {
	signal := r.StandIn("signal", sandbox.Members{
		"aborted": false, "throwIfAborted": sandbox.Nothing, "addEventListener": sandbox.Nothing, "removeEventListener": sandbox.Nothing,
	})
	members := sandbox.Members{"requestId": 1, "signal": signal, "_meta": goja.Undefined()}
	if major == 2 {
		members = sandbox.Members{"mcpReq": r.StandIn("mcpReq", sandbox.Members{"id": 1, "signal": signal, "_meta": goja.Undefined()})}
	}
	return r.StandIn("context", members)
}
