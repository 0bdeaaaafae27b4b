package weave

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "weave/schema",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "A value in workspace.json is missing, or of the wrong type",
	Explanation: "Weave needs `\"version\": \"1.0\"` and a `name`; a `model` for each agent, a `cron` for each heartbeat and a " +
		"`runtime` for each target; and a known `type`, in lower case, for each tool and plugin. A plugin's `config` " +
		"holds only strings.",
	Bad:   inWorkspace(`{"version": 1.0}`),
	Good:  inWorkspace(`{"version": "1.0"}`),
	Needs: rule.Needs(analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		for _, violation := range rule.Get(pass, analyzers.WorkspaceViolations) {
			if violation.Fault == manifest.UnknownKey || len(violation.Path) == 0 || isOptionalNull(violation) {
				continue
			}
			problem := rule.Problem{Span: violation.Span, Message: violation.Message + ", so Weave will refuse the workspace", Help: "correct the value"}
			switch {
			case violation.Meant != "":
				problem.Help = fmt.Sprintf("did you mean %q?", violation.Meant)
			case violation.Fault == manifest.MissingKey:
				problem.Help = fmt.Sprintf("add %q", violation.Path.Key())
			}
			pass.Report(problem)
		}
	},
})

func isOptionalNull(violation manifest.Violation) bool {
	required := []string{"model", "cron", "runtime", "name"}
	return violation.Fault == manifest.WrongType && !isSet(violation.Value) && !slices.Contains(required, violation.Path.Key())
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/unknown-key",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A key in workspace.json is misspelt, or not in snake_case",
	Explanation: "Weave silently drops a key that it does not know, even `requiresPlugin`, the spelling of its own messages. " +
		"This is an error when the key that was meant is required, and a note when it resembles no known key.",
	Bad:   withTool(`{"server": "node", "requestTimeoutSeconds": 60}`),
	Good:  withTool(`{"server": "node", "request_timeout_seconds": 60}`),
	Needs: rule.Needs(analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		for _, violation := range rule.Get(pass, analyzers.WorkspaceViolations) {
			// The list of an agent's keys is the least complete.
			if violation.Fault != manifest.UnknownKey || violation.Meant == "" && violation.Path[0] == "agents" {
				continue
			}
			problem := rule.Problem{
				Span:    violation.Span,
				Message: "Weave will silently drop the " + violation.Message,
				Help:    fmt.Sprintf("did you mean %q?", violation.Meant),
				Fixes: []rule.Fix{{
					Title: fmt.Sprintf("rename the key to %q", violation.Meant), Edits: violation.Respelling,
					// Any other key is a setting, which the right name would switch on.
					Kind: rule.Respell, Safe: violation.Required || violation.Meant == "description",
				}},
			}
			switch {
			case violation.Required:
				problem.Severity = rule.Error
				problem.Message += fmt.Sprintf(", and refuse the workspace for lack of %q", violation.Meant)
			case violation.Meant == "":
				problem.Severity, problem.Help = rule.Note, "the keys here are "+strings.Join(violation.Allowed, ", ")
			}
			pass.Report(problem)
		}
	},
})
