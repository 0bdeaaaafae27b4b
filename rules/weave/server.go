package weave

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func withPin(keys string) rule.Example {
	return inWorkspace(`{"plugins": {"notes_service": {"config": {` + keys + `}}}}`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/server-identity",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "The workspace pins a name or version that the server does not report",
	Explanation: "On connection Weave compares `server_name` and `server_version` exactly, with no ranges, with what the code " +
		"gives to `McpServer`. That name is seldom the scoped npm name.\n\n" +
		"Pins of other servers are left alone. When only the operation suggests that a pin is meant for this package, the " +
		"finding is a warning. The fix needs consent, because Weave then sees a new installation.",
	Bad:   withPin(`"server_name": "@acme/weave-plugin-notes"`),
	Good:  withPin(`"server_name": "weave-plugin-notes"`),
	Needs: rule.Needs(analyzers.OwnPins),
	Check: func(pass *rule.Pass) {
		for _, pin := range rule.Get(pass, analyzers.OwnPins) {
			compare := func(what string, pinned, reported *jsontree.Value, severity rule.Severity) {
				if isBlank(pinned) || reported.Type() != jsontree.String || pinned.Text == reported.Text {
					return
				}
				remedy := fmt.Sprintf("write %q", reported.Text)
				pass.Report(rule.Problem{
					Span:     pinned.Span,
					Severity: severity,
					Message: fmt.Sprintf("plugin %q pins the %s %q, but the server reports %q, so Weave will refuse to connect",
						pin.Plugin, what, pinned.Text, reported.Text),
					Help:    remedy,
					Related: []rule.Related{{Span: reported.Span, Message: "the server's " + what}},
					Fixes:   []rule.Fix{{Title: remedy, Edits: manifest.Replace(pinned, reported), Kind: rule.Overwrite}},
				})
			}
			if pin.Guessed {
				compare("name", pin.ServerName, pin.Server.Name, rule.Warning)
				continue
			}
			compare("name", pin.ServerName, pin.Server.Name, rule.Error)
			compare("version", pin.ServerVersion, pin.Server.Version, rule.Error)
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "weave/unknown-operation",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "The workspace names an operation that the server does not have",
	Explanation: "An installed plugin's `operation` must be the exact name of one of the server's tools, or Weave refuses to " +
		"connect. When the workspace starts this package over stdio, a grant for an operation that it lacks is a warning. " +
		"Nothing is reported when some of the server's tools could not be determined.",
	Bad:   withPin(`"operation": "echo_note"`),
	Good:  withPin(`"operation": "note_echo"`),
	Needs: rule.Needs(analyzers.OwnPins, analyzers.OwnStdioTools, analyzers.Workspaces, analyzers.Code),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		var names []string
		for _, tool := range code.Of(model.Tool) {
			names = append(names, tool.Name.Str())
		}
		if !code.Complete() || slices.Contains(names, "") {
			return
		}
		check := func(at *jsontree.Value, operation string, severity rule.Severity, consequence string, related ...rule.Related) {
			if !slices.Contains(names, operation) {
				pass.Report(rule.Problem{
					Span:     at.Span,
					Severity: severity,
					Message:  fmt.Sprintf("the server has no tool %q, so %s", operation, consequence),
					Help:     cmp.Or(suggest.DidYouMean(operation, names), "name one of the tools that `weavetab-lint inspect` lists"),
					Related:  related,
				})
			}
		}
		for _, w := range rule.Get(pass, analyzers.Workspaces) {
			users := usersByOperation(w)
			for _, pin := range rule.Get(pass, analyzers.OwnPins) {
				if pin.In == w && !isBlank(pin.Operation) {
					check(pin.Operation, pin.Operation.Text, rule.Error, "Weave will refuse to connect", users[pin.Operation.Text]...)
					delete(users, pin.Operation.Text) // each is shown once
				}
			}
			for _, agent := range w.Agents {
				for _, grant := range agent.Value.Get("capabilities").Elements() {
					_, encoded, invokes := workspace.ParseGrant(grant.Str()).Invokes()
					if invokes && encoded != workspace.Wildcard && rule.Get(pass, analyzers.OwnStdioTools)[w.Tool(toolNamedBy(grant.Text))] {
						check(grant, workspace.Decode(encoded), rule.Warning, "this grant has no effect")
					}
				}
			}
		}
	},
})
