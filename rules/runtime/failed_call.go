package runtime

import (
	"fmt"
	"net/url"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const failedCall = "runtime/failed-call"

func tagging(tags string) rule.Example {
	return serverTool("inputSchema: { tags: "+tags+" }", `({ tags }) => ({ content: [{ type: "text", text: tags.join(", ") }] })`)
}

var _ = rule.Declare(rule.Rule{
	ID:        failedCall,
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A handler fails when it is called with arguments that its schema allows",
	Explanation: "Each handler is called in the sandbox with a few samples of its arguments. The rule reports a `TypeError` or a `ReferenceError` in the package's own code, " +
		"a result that the client or the `outputSchema` refuses, and a listed name or URI that the handler does not know. " +
		"A call that reaches the network, a program, a package that is absent or anything else unknown stops there, and shows nothing.",
	Bad:   tagging("z.array(z.string()).optional()"),
	Good:  tagging("z.array(z.string()).default([])"),
	Needs: rule.Needs(analyzers.Code, analyzers.Served, analyzers.Trials, analyzers.Own),
	Check: func(pass *rule.Pass) {
		reported := map[*model.Definition]bool{}
		for _, trial := range rule.Get(pass, analyzers.Trials) {
			d := trial.Definition
			problem, isWrong := trialProblem(pass, trial)
			if !isWrong || reported[d] {
				continue
			}
			reported[d] = true
			problem.Span = problem.Span.Or(d.Handler.Span).Or(d.Span)
			problem.Related = []rule.Related{{Span: d.Span, Message: d.String() + " is defined here" + requestOf(trial), IsSubject: true}}
			if rule.Get(pass, analyzers.Own)(problem.Span) {
				pass.ReportOnce(problem.Span, problem)
			}
		}
	},
})

func requestOf(trial model.Trial) string {
	if trial.IsList || trial.Definition.Kind == model.Resource && trial.Definition.Fields.Get("uri") != nil {
		return ""
	}
	return fmt.Sprintf(", and was called with %.200s", trial.Request.JSON())
}

func trialProblem(pass *rule.Pass, trial model.Trial) (problem rule.Problem, isWrong bool) {
	d, subject := trial.Definition, trial.Definition.String()
	if trial.IsList {
		subject = "the list of " + subject
	}
	switch {
	case trial.Slip != nil:
		problem.Span, problem.Message = trial.Slip.Span, fmt.Sprintf("%s throws here on a trial call: %s", subject, trial.Slip.Message)
		problem.Help = "correct the code or, if such a request makes no sense, refuse it by the schema or with a message"
	case isDisowned(trial):
		problem.Span, problem.Message = d.Span, fmt.Sprintf("%s is listed, but its server's handler answers that there is no such %s", d, d.Kind)
		problem.Help = "make the handler and the list agree"
	case trial.Thrown != nil:
		return problem, false
	default:
		refused := protocol.Having(violationsOf(pass, trial), protocol.Refused)
		if len(refused) == 0 {
			return problem, false
		}
		problem.Span, problem.Help = refused[0].Site.Span(), refused[0].Help
		problem.Message = fmt.Sprintf("%s returns %s on a trial call, so the request fails", subject, refused[0].Found)
	}
	return problem, true
}

var notFound = lazy.Regexp(`(?i)(unknown|no such|unsupported) (resource|uri)|resource\b.* not found`)

// isDisowned reports whether a handler of all tools, prompts or resources fails for want of one that is listed.
func isDisowned(trial model.Trial) bool {
	d, said := trial.Definition, ""
	if trial.Thrown != nil {
		said = trial.Thrown.Message
	} else if blocks := trial.Result.Get("content").Elements(); len(blocks) == 1 && trial.Result.Get("isError").Truthy() {
		said = blocks[0].Get("text").Str()
	}
	if d.Kind == model.Resource {
		return d.Passing == model.AsRequest && d.Fields.Get("uri") != nil && notFound().MatchString(said)
	}
	return d.Passing == model.AsRequest && unknownName().MatchString(said)
}

func violationsOf(pass *rule.Pass, trial model.Trial) []protocol.Violation {
	d, result := trial.Definition, trial.Result
	if trial.IsList {
		return append(protocol.ResourceList.Check(result), badAddresses(result)...)
	}
	violations := resultType(d, rule.Get(pass, analyzers.Code).ServerOf(d)).Check(result)
	output, content := rule.Get(pass, analyzers.Served).Of(d).Output.JSON, result.Get("structuredContent")
	switch {
	case output.Type() != jsontree.Object || !result.HasKnownKeys():
	case content != nil:
		violations = append(violations, protocol.CheckStructured(output, content)...)
	case !result.Get("isError").Truthy():
		violations = append(violations, unstructured(result.Where))
	}
	return violations
}

// badAddresses finds a listed resource that nobody can read: the SDK parses each request as a URL.
func badAddresses(list *jsontree.Value) []protocol.Violation {
	for _, resource := range list.Get("resources").Elements() {
		address := resource.Get("uri")
		if parsed, err := url.Parse(address.Str()); address.Type() == jsontree.String && err == nil && parsed.Scheme == "" {
			return []protocol.Violation{{Site: address.Where, Found: `a "uri" without a scheme`, Help: "make it a URI that the template matches"}}
		}
	}
	return nil
}
