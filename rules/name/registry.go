package name

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/registry",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "server.json and package.json do not name each other",
	Explanation: "The MCP registry takes `mcpName` in the published package.json as proof that the package is yours. It must equal " +
		"`name` in server.json, case included, and npm does not let a release be corrected.\n\n" +
		"It is a warning when a package has an `mcpName`, and its server.json installs another one.",
	Bad:   sample.ServerJSON("io.github.acme", "io.github.Acme"),
	Good:  sample.ServerJSON(),
	Needs: rule.Needs(analyzers.ServerJSON, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		descriptor, packageJSON := rule.Get(pass, analyzers.ServerJSON), rule.Get(pass, analyzers.PackageJSON)
		listed, own, proof := descriptor.Get("name"), packageJSON.Get("name"), packageJSON.Get("mcpName")
		entries := registry.NPMPackages(descriptor.Get())
		if len(entries) == 0 || listed.Str() == "" || own.Str() == "" {
			return
		}
		installsOwn := slices.ContainsFunc(entries, func(entry *jsontree.Value) bool { return entry.Get("identifier").Str() == own.Text })
		switch other := entries[0].Get("identifier"); {
		case installsOwn && proof == nil:
			pass.ReportIn(descriptor, rule.Problem{
				Span:    listed.Span,
				Message: fmt.Sprintf(`package.json has no "mcpName", so the MCP registry will refuse to list the package as %q`, listed.Text),
				Help:    fmt.Sprintf(`add "mcpName": %q to package.json before you publish to npm`, listed.Text),
			})
		case installsOwn && proof.Str() != listed.Text:
			pass.ReportIn(descriptor, rule.Problem{
				Span:    listed.Span,
				Message: fmt.Sprintf(`%q differs from the "mcpName" %s, so the MCP registry will refuse the entry`, listed.Text, proof.JSON()),
				Help:    "write the same name in both files",
				Related: []rule.Related{{Span: proof.Span, Message: "the name in package.json"}},
			})
		case !installsOwn && proof != nil && other.Str() != "" && !packageJSON.Get("private").IsTrue():
			pass.ReportIn(descriptor, rule.Problem{
				Span: other.Span, Severity: rule.Warning,
				Message: fmt.Sprintf("clients will install %q, and this package is %q", other.Text, own.Text),
				Help:    fmt.Sprintf("write %q", own.Text),
				Related: []rule.Related{{Span: own.Span, Message: "the package's name is here"}},
			})
		}
	},
})
