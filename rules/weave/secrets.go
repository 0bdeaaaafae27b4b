package weave

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "weave/literal-secret",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "A credential is written out in workspace.json",
	Explanation: "The file is shared and committed, and arguments also show in the list of processes. Keep the credential " +
		"in Weave's secret store, and refer to it from `env`. A value that only its name or its place in a URL gives away is a warning.",
	Weakness: rule.Weakness{CWE: 798, Score: 8},
	// In two pieces, so that scanners do not take the example for a leak.
	Bad:   withTool(`{"server": "node", "env": {"GITHUB_TOKEN": "ghp_` + `k3Jq8ZtV1mWc5RbN7yHd2LsG9fXa4PeU6oTi"}}`),
	Good:  withTool(`{"server": "node", "env": {"GITHUB_TOKEN": "{secret:github/token}"}}`),
	Needs: rule.Needs(analyzers.WorkspaceJSON),
	Check: func(pass *rule.Pass) {
		document := rule.Get(pass, analyzers.WorkspaceJSON)
		if document == nil {
			return
		}
		for _, match := range secret.Leaks(document.File.Text) {
			severity := rule.Warning
			if match.Certain {
				severity = rule.Error
			}
			pass.Report(rule.Problem{
				Severity: severity,
				Span:     document.File.Span(match.Start, match.End),
				Message:  fmt.Sprintf("this is %s, which anyone who can read the workspace can use", match.Kind),
				Help:     `revoke it, and pass its successor in "env", written as {secret:PATH}`,
			})
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "weave/secret-placeholder",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A reference to a secret will not be filled in",
	Explanation: "Weave fills in `{secret:PATH}`, and only in the values of `mcp.env`. In `args` or `url`, or written as " +
		"`${secrets.name}` as in the older reference, it reaches the server as literal text.",
	Bad:   withTool(`{"server": "node", "env": {"TOKEN": "${secrets.files}"}}`),
	Good:  withTool(`{"server": "node", "env": {"TOKEN": "{secret:files}"}}`),
	Needs: rule.Needs(analyzers.Workspace),
	Check: func(pass *rule.Pass) {
		check := func(value *jsontree.Value, unfilled ...string) {
			if slices.ContainsFunc(unfilled, func(start string) bool { return strings.Contains(value.Str(), start) }) {
				pass.Report(rule.Problem{
					Span:    value.Span,
					Message: "Weave will not fill in this secret, so the server gets the placeholder itself",
					Help:    `pass it in "env", written as {secret:PATH}`,
				})
			}
		}
		for _, mcp := range mcpTools(pass) {
			for _, variable := range mcp.Get("env").Entries() {
				check(variable.Value, "${secrets.")
			}
			for _, value := range append([]*jsontree.Value{mcp.Get("url")}, mcp.Get("args").Elements()...) {
				check(value, "${secrets.", "{secret:")
			}
		}
	},
})
