package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// parameterRoles gives the parameter of host.Hooks that a name stands for.
var parameterRoles = map[string]string{
	"tool": "tool", "toolname": "tool",
	"args": "args", "toolargs": "args", "params": "args", "input": "args",
	"result": "result", "toolresult": "result", "res": "result", "response": "result", "output": "result",
	"session": "session",
}

var envelopeKeys = []string{"content", "isError", "structuredContent", "_meta"}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/hook-parameters",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A hook takes one of its parameters for another",
	Explanation: "`onAfterAction` is called with `(tool, result, session, args)`, and `afterToolCall` with `(tool, args, result, session)`. A before hook gets `(tool, args, session)`. " +
		"`tool` is a name, and `result` is the `{ content }` envelope, not the tool's data. The rule goes by the parameters' names and by what is read from them.",
	Bad:   pluginWith(`onAfterAction(tool, args, result) { console.error(tool, args.url, result.content); }`),
	Good:  pluginWith(`onAfterAction(tool, result, session, args) { console.error(tool, args.url, result.content); }`),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		for _, root := range slices.Concat(hooks(pass, host.BeforeAction), hooks(pass, host.AfterAction)) {
			if eventOf(root) == host.AfterAction && len(faultyResults(root, isArguments)) > 0 {
				continue // runtime/wrong-result has the more severe consequence
			}
			if at, message := mistakenParameter(root); message != "" {
				hook := host.FindHook(root.Definition.Name.Str())
				r.report(root, rule.Problem{Span: at.Span(), Message: message, Help: fmt.Sprintf("declare the parameters in the order in which %s gets them: (%s)", hook.Name, strings.Join(hook.Parameters, ", "))})
			}
		}
	},
})

// mistakenParameter returns the first sign that a hook expects other parameters than it gets.
func mistakenParameter(root *behavior.Root) (at behavior.Site, message string) {
	given := host.FindHook(root.Definition.Name.Str()).Parameters
	for i, parameter := range root.Parameters[:min(len(root.Parameters), len(given))] {
		if role := parameterRoles[strings.ToLower(parameter.Name)]; role != "" && role != given[i] {
			return parameter.Site, fmt.Sprintf("the parameter %q of %s will hold the %s, and not the %s", parameter.Name, root, given[i], role)
		}
	}
	var reads []*behavior.Read
	eachRead([]*behavior.Root{root}, func(_ *behavior.Trail, read *behavior.Read) { reads = append(reads, read) })
	knowsEnvelope := slices.ContainsFunc(reads, func(read *behavior.Read) bool {
		return read.Of == behavior.HookResult && slices.Contains(envelopeKeys, read.Name)
	})
	isAfter := eventOf(root) == host.AfterAction
	for _, read := range reads {
		var holds string
		switch {
		case read.Of == behavior.HookTool && slices.Contains([]string{"name", "tool", "toolName", "args", "result"}, read.Name) && read.Choice == 0:
			holds = "the tool's name"
		case read.Of == behavior.HookResult && !knowsEnvelope && read.Name != behavior.Unknown && !slices.Contains(host.ObjectMembers, read.Name):
			holds = "the result's { content } envelope"
		case isAfter && read.Of == behavior.Session && slices.Contains(envelopeKeys, read.Name):
			holds = "the session"
		case isAfter && read.Of == behavior.Arguments && slices.Contains(envelopeKeys, read.Name) && read.Tools == nil && !knowsEnvelope && !namesArguments(root):
			holds = "the arguments"
		default:
			continue
		}
		return read.Site, fmt.Sprintf("%q will be undefined: %s reads it from %s", read.Name, root, holds)
	}
	return nil, ""
}

// namesArguments reports whether a hook calls a parameter what it is, as one may that reads a tool's
// argument named "content".
func namesArguments(root *behavior.Root) bool {
	return slices.ContainsFunc(root.Parameters, func(p behavior.Variable) bool { return strings.Contains(strings.ToLower(p.Name), "args") })
}
