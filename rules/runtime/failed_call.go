package runtime

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// failedCall is explained by each rule that names the cause of such a failure.
const failedCall = "runtime/failed-call"

func tagging(tags string) rule.Example {
	return serverTool("inputSchema: { tags: "+tags+" }", `({ tags }) => ({ content: [{ type: "text", text: tags.join(", ") }] })`)
}

var _ = rule.Declare(rule.Rule{
	ID:        failedCall,
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A handler fails when it is called with arguments that its schema allows",
	Explanation: "Each handler is called in the sandbox with a few samples of its arguments. The rule reports a `TypeError`, `ReferenceError` or `RangeError` that the language or Node raises in the package's own code, " +
		"a result that the client or the `outputSchema` refuses, and a listed name or URI that the handler does not know. " +
		"A call that reaches the network, a program, a package that is absent or anything else unknown stops there, and shows nothing.",
	Bad:   tagging("z.array(z.string()).optional()"),
	Good:  tagging("z.array(z.string()).default([])"),
	Needs: rule.Needs(analyzers.FailedCalls, analyzers.Own),
	Check: func(pass *rule.Pass) {
		for _, failure := range rule.Get(pass, analyzers.FailedCalls) {
			if problem := callProblem(failure); rule.Get(pass, analyzers.Own)(problem.Span) {
				pass.ReportOnce(problem.Span, problem)
			}
		}
	},
})

func callProblem(failure model.FailedCall) rule.Problem {
	d := failure.Definition
	subject, called := d.String(), fmt.Sprintf(", and was called with %.200s", failure.Request.JSON())
	if failure.Request == nil {
		subject, called = "the list of "+subject, ""
	}
	problem := rule.Problem{Span: failure.Span.Or(d.Handler.Span).Or(d.Span)}
	switch failure.Kind {
	case model.Untried:
		problem.Severity, problem.Message = rule.Note, fmt.Sprintf("%s and those after it got no trial calls: earlier handlers have used up the limit", d)
		return problem
	case model.Slipped:
		problem.Message = fmt.Sprintf("%s throws here on a trial call: %s", subject, failure.Found)
		problem.Help = "correct the code or, if such a request makes no sense, refuse it in the schema"
	case model.Refused:
		problem.Message = fmt.Sprintf("%s returns %s on a trial call, so the request fails", subject, failure.Found)
		problem.Help = cmp.Or(failure.Help, "return what the protocol asks for")
		if failure.Part.Start != problem.Span.Start {
			problem.Related = []rule.Related{{Span: failure.Part, Message: "this part of the result"}}
		}
	case model.Disowned:
		problem.Message = fmt.Sprintf("%s is listed, but a trial call of it fails: %s", subject, failure.Found)
		problem.Help = "make the handler and the list agree"
	}
	problem.Related = append(problem.Related, rule.Related{Span: d.Span, Message: d.String() + " is defined here" + called, IsSubject: true})
	return problem
}
