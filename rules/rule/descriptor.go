package rule

import (
	"cmp"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// ReportIn states a problem with server.json or a bundle's manifest. Where a script rewrites the file
// for each release, the problem is one level milder. A placeholder for some script to fill is none.
func (p *Pass) ReportIn(descriptor analyzers.Descriptor, problem Problem) {
	if placeholder().MatchString(problem.Span.Text()) && !analyzers.Input.Of(p.Pass).Options.Bundle {
		return
	}
	if descriptor.RewrittenBy.IsValid() {
		milder := finding.Note
		if cmp.Or(problem.Severity, p.rule.Severity) == finding.Error {
			milder = finding.Warning
		}
		problem.Severity, problem.Fixes = milder, nil
		problem.Related = append(problem.Related, Related{Span: descriptor.RewrittenBy, Message: "this script may correct it for the release"})
	}
	p.Report(problem)
}

// placeholder matches JSON as it is written: "{{VERSION}}", "${SHA}", "<version>", "__VERSION__", "0.0.0".
var placeholder = lazy.Regexp(`^"(.*\{\{.*|\$\{?[A-Z_0-9]+\}?|<[\w-]+>|__\w+__|0\.0\.0.*)"$`)

// ServerJSON returns an example of a server.json for the clean server, in which pairs of texts are replaced.
func ServerJSON(replacements ...string) Example {
	return Example{"package.json": `{"mcpName": "io.github.acme/notes"}`, "server.json": strings.NewReplacer(replacements...).Replace(`{
  "$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
  "name": "io.github.acme/notes",
  "description": "Repeats notes for an agent.",
  "version": "1.0.0",
  "packages": [
    { "registryType": "npm", "identifier": "@acme/notes-server", "version": "1.0.0", "transport": { "type": "stdio" } }
  ]
}
`)}
}

// BundleManifest is ServerJSON for the manifest of an MCP bundle.
func BundleManifest(replacements ...string) Example {
	return Example{"manifest.json": strings.NewReplacer(replacements...).Replace(`{
  "manifest_version": "0.3",
  "name": "notes-server",
  "version": "1.0.0",
  "description": "Repeats notes for an agent.",
  "author": { "name": "Acme" },
  "server": {
    "type": "node",
    "entry_point": "dist/index.js",
    "mcp_config": { "command": "node", "args": ["${__dirname}/dist/index.js"] }
  },
  "tools": [{ "name": "note_echo" }]
}
`)}
}
