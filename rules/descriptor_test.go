package rules_test

import (
	"maps"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// with adds pairs of a name and a text to an example.
func with(example rule.Example, more ...string) rule.Example {
	example = maps.Clone(example)
	for i := 0; i < len(more); i += 2 {
		example[more[i]] = more[i+1]
	}
	return example
}

const (
	releaseScript = ".github/workflows/release.yml"
	stamping      = `run: jq '.version = $v' server.json`
	readsToken    = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
if (!process.env.NOTES_TOKEN) throw new Error("NOTES_TOKEN is not set");
const server = new McpServer({ name: "notes-server", version: "1.0.0" });
server.registerTool("note_echo", { description: "Repeats a note." }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`
)

func TestDescriptorsAsTheirPublishersSeeThem(t *testing.T) {
	withIcon := sample.BundleManifest(`"tools"`, `"icon": "icon.png", "tools"`)
	linttest.Run(t, model.MCP, "manifest/", map[string]linttest.Case{
		"a version with an x":    {Files: sample.ServerJSON(`  "version": "1.0.0"`, `  "version": "1.0.0-next.1"`), Want: "error registry: counts as a range"},
		"a number for a default": {Files: sample.ServerJSON(`"transport"`, `"environmentVariables": [{"name": "PORT", "default": 80}], "transport"`), Want: "error registry: must be a string"},
		"snake_case, once":       {Files: sample.ServerJSON("registryType", "registry_type", `"transport"`, `"runtime_hint": "npx", "transport"`), Want: "error registry: registry_type"},
		"another case":           {Files: sample.ServerJSON(`"packages"`, `"websiteURL": "https://example.com", "packages"`)},
		"a key of its own":       {Files: sample.ServerJSON(`"packages"`, `"tools": [], "packages"`), Want: "note registry: silently drop"},
		"rewritten for release":  {Files: with(sample.ServerJSON("stdio", "http"), releaseScript, stamping), Want: "warning registry: http"},
		"a comment":              {Files: sample.ServerJSON(`"packages"`, `/* a */ "packages"`), Want: "error not-strict-json: the MCP registry"},
		"another server.json":    {Files: rule.Example{"server.json": `{"port": 80,}`}},
		"in an npm tarball":      {Files: sample.ServerJSON("stdio", "http"), Options: analyzers.Options{Publish: true, Tarball: true}},

		"a tool's schema":     {Files: sample.BundleManifest(`"note_echo"`, `"note_echo", "inputSchema": {}`), Want: "error bundle: inputSchema"},
		"a later key":         {Files: sample.BundleManifest("0.3", "0.1", `"tools"`, `"privacy_policies": [], "tools"`), Want: "error bundle: 0.2 or later"},
		"a wrong script":      {Files: sample.BundleManifest("}/dist/", "}/server/"), Want: `warning bundle: "server/index.js"`},
		"packed unbuilt":      {Files: sample.BundleManifest(), Options: bundled, Want: "error bundle: will not start"},
		"an icon":             {Files: with(withIcon, "icon.png", "\x89PNG\r\n\x1a\n")},
		"an icon in disguise": {Files: with(withIcon, "icon.png", "<svg/>"), Want: "error bundle: not a PNG"},
		"an idle setting": {
			Files: sample.BundleManifest(`"tools"`, `"user_config": {"key": {"type": "string", "title": "Key", "description": "A key"}}, "tools"`),
			Want:  "warning bundle-setting: never reaches",
		},
	})
}

var bundled = analyzers.Options{Publish: true, Tarball: true, Bundle: true}

func TestDescriptorsAgainstPackageJSON(t *testing.T) {
	behind := sample.ServerJSON("1.0.0", "0.9.0")
	linttest.Run(t, model.MCP, "version/", map[string]linttest.Case{
		"a bundle":               {Files: sample.BundleManifest("1.0.0", "0.9.0"), Want: "warning descriptor: apps"},
		"rewritten for release":  {Files: with(behind, releaseScript, stamping), Want: "note descriptor"},
		"only published":         {Files: with(behind, releaseScript, "run: mcp-publisher publish server.json"), Want: "warning descriptor"},
		"a placeholder":          {Files: sample.ServerJSON("1.0.0", "{{VERSION}}")},
		"a new entry alone":      {Files: sample.ServerJSON(`  "version": "1.0.0"`, `  "version": "1.0.0-1"`)},
		"another package":        {Files: sample.ServerJSON("1.0.0", "0.9.0", "notes-server", "other")},
		"set by the release":     {Files: with(behind, "package.json", `{"version": "0.0.0-development"}`)},
		"a numbering of its own": {Files: rule.Example{"package.json": `{"version": "2026.1.5"}`}, Want: "note server"},
		"a private server":       {Files: rule.Example{"package.json": `{"version": "1.1.0", "private": true}`}, Want: "note server"},
	})
	linttest.Run(t, model.MCP, "name/", map[string]linttest.Case{
		"no proof":        {Files: with(sample.ServerJSON(), "package.json", "{}"), Want: `error registry: no "mcpName"`},
		"another package": {Files: sample.ServerJSON("@acme/", ""), Want: "warning registry: clients will install"},
		"only remote":     {Files: with(sample.ServerJSON(`"npm"`, `"oci"`), "package.json", "{}")},
	})
}

func TestDescriptorsAgainstTheCode(t *testing.T) {
	declaring := func(variable string) rule.Example {
		return with(sample.ServerJSON(`"transport"`, `"environmentVariables": [`+variable+`], "transport"`), "src/index.ts", readsToken)
	}
	linttest.Run(t, model.MCP, "drift/", map[string]linttest.Case{
		"an unlisted tool":     {Files: with(sample.BundleManifest("note_echo", "note_old"), "src/old.ts", `"note_old"`), Want: `warning bundle: lacks "note_echo"`},
		"a partial list":       {Files: with(sample.BundleManifest(`"tools"`, `"tools_generated": true, "tools"`, "note_echo", "note_old"), "src/old.ts", `"note_old"`)},
		"a declared variable":  {Files: declaring(`{"name": "NOTES_TOKEN"}`)},
		"a misspelt variable":  {Files: declaring(`{"name": "NOTE_TOKEN", "isRequired": true}`), Want: `warning variable: "NOTE_TOKEN"`},
		"an undeclared one":    {Files: declaring(``), Want: "warning variable: does not start"},
		"one for a dependency": {Files: declaring(`{"name": "NOTES_TOKEN"}, {"name": "AWS_REGION"}, {"name": "COLOUR"}`), Want: `note variable: "COLOUR"`},
	})
}

func TestWhatABundleHolds(t *testing.T) {
	built := with(sample.BundleManifest(), "src/index.ts", "", "dist/index.js", readsToken)
	secret := with(built, "package.json", `{"bin": null, "main": "dist/index.js"}`, ".gitignore", "*.pem", "key.pem", "-----BEGIN PRIVATE KEY-----")
	linttest.Run(t, model.MCP, "package/", map[string]linttest.Case{
		"no dependencies":    {Files: built, Options: bundled, Want: "error missing-dependency: not in the bundle"},
		"with dependencies":  {Files: with(built, "node_modules/@modelcontextprotocol/sdk/package.json", "{}"), Options: bundled},
		"a git-ignored key":  {Files: secret, Options: analyzers.Options{Publish: true}, Want: "warning secret-file: goes into the bundle"},
		"a key that is kept": {Files: with(secret, ".mcpbignore", "*.pem"), Options: analyzers.Options{Publish: true}},
	})
}
