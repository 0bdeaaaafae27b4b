package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// answersClient reports whether what a root returns goes to an MCP client as it is. A framework wraps
// it, and the handler of a task returns the task.
func answersClient(root *behavior.Root) bool {
	d := root.Definition
	return d != nil && d.Platform == model.MCP && (d.Passing == model.AsRequest || mount.HasRegistry(d) && d.Via != "registerToolTask")
}

// A promise is what the results of one handler of an MCP server are held to.
type promise struct {
	protocol.Type
	// output is the tool's output schema, or nil.
	output *jsontree.Value
	// call is for the result, and structured for its structured content.
	call, structured protocol.Call
}

func promiseOf(root *behavior.Root, server *model.Server, listings *analyzers.Listings) promise {
	d, listing := root.Definition, listings.Of(root.Definition)
	switch {
	case root.Role == behavior.Callback:
		return promise{Type: protocol.ResourceList}
	case d.Kind != model.Tool:
		return promise{Type: protocol.ResultOf(d.Kind, server.SDK)}
	}
	p := promise{Type: protocol.ResultOf(d.Kind, server.SDK), output: listing.Output.JSON, call: protocol.Call{IsValidated: server.ValidatesResults}}
	if !converts(d.Schema) {
		p.call.Arguments = listing.Input.JSON
	}
	p.structured = protocol.Call{Arguments: p.call.Arguments, IsValidated: listing.Output.Checked != nil && !converts(d.Output)}
	return p
}

// converts reports whether parsing with a schema, which may be nil, can change the type of a value.
func converts(root *schema.Node) (found bool) {
	root.Walk(func(n *schema.Node) {
		found = found || n.Coerce || slices.Contains([]schema.Kind{schema.Transformed, schema.Preprocess, schema.Pipe, schema.Codec, schema.Catch, schema.Standard, schema.Date}, n.Kind)
	})
	return found
}

// A fault is the first violation in one result.
type fault struct {
	protocol.Violation
	result behavior.Shape
}

func (p promise) faultOf(result behavior.Shape) (fault, bool) {
	violations := p.call.Check(p.Type, result)
	if len(protocol.Having(violations, protocol.Refused, protocol.Emptied)) == 0 {
		violations = append(p.checkOutput(result), violations...)
	}
	if len(violations) == 0 {
		return fault{}, false
	}
	return fault{slices.MinFunc(violations, func(a, b protocol.Violation) int { return int(a.Effect) - int(b.Effect) }), result}, true
}

func (p promise) checkOutput(result behavior.Shape) []protocol.Violation {
	const key = "structuredContent"
	content := slices.DeleteFunc(slices.Clone(valueOf(result, key)), func(s behavior.Shape) bool { return s.Kind == behavior.Undefined })
	switch {
	case len(content) > 0:
		return append(p.structured.CheckOutput(p.output, content), protocol.CheckJSON(content)...)
	case p.output == nil || result.Kind != behavior.Record:
		return nil
	case result.Open || mayBeTruthy(result, "isError") || result.Field("content") == nil:
		return nil
	default:
		missing := protocol.Unstructured()
		missing.Certain = p.output.Kind == jsontree.Object && result.Field(key) == nil
		return []protocol.Violation{missing}
	}
}

func checkServerResults(r reporter, root *behavior.Root) {
	d := root.Definition
	server := rule.Get(r.pass, analyzers.Code).ServerOf(d)
	p := promiseOf(root, server, rule.Get(r.pass, analyzers.Served))
	var faults []fault
	succeeds := false // whether some result is sound, and reports no failure
	for _, result := range root.Returns {
		f, isFaulty := p.faultOf(result)
		if isFaulty {
			faults = append(faults, f)
		}
		succeeds = succeeds || (!isFaulty || f.Effect >= protocol.Blanked) && !reportsFailure(result)
	}
	isCertain := !succeeds && !d.Inferred && !server.Intercepts && root.Role == behavior.Handler &&
		slices.ContainsFunc(faults, func(f fault) bool { return !reportsFailure(f.result) }) &&
		!slices.ContainsFunc(faults, func(f fault) bool { return f.Effect != protocol.Refused || !f.Certain || f.result.Doubtful })
	for _, f := range faults {
		if succeeds && mayBeUnreachable(root, f) {
			continue
		}
		problem := resultProblem(root, f)
		if !isCertain {
			problem.Severity = rule.Warning
		}
		r.report(root, problem)
		return
	}
}

func reportsFailure(result behavior.Shape) bool {
	return always(valueOf(result, "isError"), isBoolean(true))
}

// mayBeUnreachable is for one faulty result among sound ones. The code may have examined it and gone
// another way, a switch may cover every case, and a handler of all tools may mean it for another.
func mayBeUnreachable(root *behavior.Root, f fault) bool {
	isOfOutput := len(f.Path) > 0 && f.Path[0] == "structuredContent"
	fellThrough := f.result.Kind == behavior.Undefined && !slices.Contains([]string{"return", "return;", "undefined", "}"}, f.result.Site.Span().Text())
	return f.result.Doubtful || !f.result.Site.Span().IsValid() || fellThrough || isOfOutput && root.Definition.Passing == model.AsRequest
}

func resultProblem(root *behavior.Root, f fault) rule.Problem {
	subject, consequence := root.String(), "so the request fails"
	switch {
	case root.Role == behavior.Callback:
		subject = "the list of " + subject
	case f.Effect == protocol.Emptied:
		consequence = "so the client gets no content"
	case f.Effect == protocol.Blanked:
		consequence = "which the client gets as {}"
	case f.Effect >= protocol.Ignored:
		consequence = "which the client will ignore"
	case reportsFailure(f.result):
		consequence = "so the client hides the failure behind an error of its own"
	case len(f.Path) > 1 && f.Path[0] == "structuredContent" && root.Definition.Output != nil:
		consequence = "which its outputSchema refuses, so the call fails"
	case root.Definition.Kind == model.Tool:
		consequence = "so the call fails"
	}
	problem := rule.Problem{
		Span:    f.result.Site.Span().Or(root.Function.Span),
		Message: fmt.Sprintf("%s returns %s, %s", subject, f.Found, consequence),
		Help:    f.Help,
	}
	if at := f.Site.Span(); at.Start != problem.Span.Start {
		problem.Related = []rule.Related{{Span: at, Message: "this part of the result"}}
	}
	return problem
}
