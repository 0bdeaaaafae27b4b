package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/request-context",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A handler uses a parameter, or a member of the request or of the SDK's context, that it is not given",
	Explanation: "A tool or prompt without a schema gets no arguments: its first parameter is the SDK's context. And the two versions of the SDK have " +
		"different contexts, so that `extra.signal` of version 1 is `context.mcpReq.signal` in version 2. A low-level handler finds its arguments in `request.params.arguments`.",
	Explains: []string{failedCall},
	Bad:      serverTool("", "({ tag }) => ({ content: [{ type: \"text\", text: `No ${tag}` }] })"),
	Good:     serverTool("", "({ requestId }) => ({ content: [{ type: \"text\", text: `No ${requestId}` }] })"),
	Needs:    needsFlow(analyzers.Code, analyzers.Syntax, analyzers.Served),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		roots := rule.Get(pass, analyzers.Flow).Where(answersClient)
		// Code that handlers share may read what only those with a schema are given.
		shared, isNeeded := map[source.Span]bool{}, map[behavior.Path]bool{}
		eachUse(roots, func(_ *behavior.Trail, use *behavior.Use) { isNeeded[use.Path] = isNeeded[use.Path] || !use.Guarded })
		eachRead(roots, func(_ *behavior.Trail, read *behavior.Read) {
			isNeeded[read.Of] = isNeeded[read.Of] || !read.Guarded
			if read.Of == behavior.Arguments {
				shared[read.Site.Span()] = true
			}
		})
		reported, written := map[*behavior.Root]bool{}, assigned(pass)
		for _, root := range roots {
			if at := surplusParameter(root, rule.Get(pass, analyzers.Syntax)); at.IsValid() {
				reported[root] = true
				r.report(root, rule.Problem{
					Span:    at,
					Message: fmt.Sprintf("this parameter of %s is always undefined, so using it throws", root),
					Help:    fmt.Sprintf("the MCP SDK calls this handler with (%s)", strings.Join(passedTo(root.Definition), ", ")),
				})
			}
		}
		eachRead(roots, func(trail *behavior.Trail, read *behavior.Read) {
			if read.Of == behavior.Request || read.Of == behavior.RequestParams {
				if problem, isWrong := wrongRequestMember(pass, trail, read); isWrong && trail.Root.Role == behavior.Handler {
					r.report(trail.Root, problem)
				}
			}
			if read.Of != behavior.RequestContext || reported[trail.Root] || shared[read.Site.Span()] || written[read.Of+"."+read.Name] {
				return
			}
			declared, _ := declaredArguments(rule.Get(pass, analyzers.Served).Of(trail.Root.Definition))
			isMeant := isNeeded[read.Of+"."+read.Name] || read.Name == "href" || slices.Contains(declared, read.Name)
			if problem, isWrong := wrongMember(trail, read, rule.Get(pass, analyzers.Code).ServerOf(trail.Root.Definition).SDK, isMeant); isWrong {
				reported[trail.Root] = true
				r.report(trail.Root, problem)
			}
		})
	},
})

// wrongMember is told whether the member is more than a middleware's addition that may be missing: the code
// throws without it, or it belongs to another parameter.
func wrongMember(trail *behavior.Trail, read *behavior.Read, major int, isMeant bool) (rule.Problem, bool) {
	d, problem := trail.Root.Definition, rule.Problem{Span: read.Site.Span()}
	members, other := protocol.ContextMembers(major), 3-major
	switch {
	case major == 0 || slices.Contains(members, read.Name):
		return problem, false
	case slices.Contains(protocol.ContextMembers(other), read.Name):
		problem.Message = fmt.Sprintf("%s reads %q from its context, which only version %d of the MCP SDK has", d, read.Name, other)
		problem.Help = "read it from one of " + strings.Join(members, ", ")
		return problem, !read.Optional // code for both versions probes for it
	case d.Passing != model.AsNothing || d.Kind == model.Resource:
		problem.Message = fmt.Sprintf("%s reads %q from the SDK's context, which has no such member", d, read.Name)
		problem.Help = cmp.Or(suggest.DidYouMean(read.Name, members), "check the order of the handler's parameters: the context is the last")
		return problem, isMeant && !read.Optional
	default:
		problem.Message = fmt.Sprintf("%s reads the argument %q, but it has no schema, so its first parameter is the SDK's context", d, read.Name)
		problem.Help = "declare its arguments in a schema"
		// A key that was meant for the schema has a finding of its own.
		hasStray := slices.ContainsFunc(d.Fields.Entries(), func(m jsontree.Member) bool { return isSchemaLike(m.Key) })
		return problem, d.Fields.HasKnownKeys() && !hasStray && (!read.Optional || trail.Call == nil)
	}
}

// passedTo returns the parameters with which the SDK calls a handler.
func passedTo(d *model.Definition) []string {
	switch {
	case d.Passing == model.AsRequest:
		return []string{"request", "context"}
	case d.Passing == model.AsURI:
		return []string{"uri", "variables", "context"}
	case d.Kind == model.Resource:
		return []string{"uri", "context"}
	case d.Passing == model.AsNothing:
		return []string{"context"}
	default:
		return []string{"args", "context"}
	}
}

// surplusParameter returns the place of a parameter that a handler gets nothing for, and takes apart unasked.
func surplusParameter(root *behavior.Root, syntax *analyzers.SyntaxFacts) source.Span {
	count := len(passedTo(root.Definition))
	if root.Role != behavior.Handler || root.Variadic || root.Function.Length <= count || len(root.Parameters) <= count {
		return source.Span{}
	}
	at := root.Parameters[count].Site.Span()
	if !at.IsValid() || root.Parameters[count].Name == "" {
		return at
	}
	for _, binding := range syntax.Bindings(js.TokenAt(at).Text()) {
		if binding.Span.File != at.File || binding.Span.Start != at.Start || len(binding.References) == 0 {
			continue
		}
		// A first use of another kind may be a test of whether it is there.
		if js.TokenAt(binding.References[0]).Next().Is(".") {
			return at
		}
	}
	return source.Span{}
}
