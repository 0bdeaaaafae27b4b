package name_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func plugin(members string) rule.Example {
	return rule.Example{"src/index.ts": `const handler = async () => "", read = handler;
const named = (name) => ({ name, description: "For the test.", handler });
export default { name: "weavetab-plugin-notes", ` + members + ` };`}
}

var olderHost = analyzers.Options{Host: "2.6.2"}

func TestDefinitions(t *testing.T) {
	linttest.Run(t, model.Weavetab, "name/", map[string]linttest.Case{
		"no name":               {Files: plugin("tools: [{ handler }]"), Want: "error invalid: has no name"},
		"unknown name":          {Files: plugin(`tools: [{ ...require("absent").base, handler }]`)},
		"inherited key":         {Files: plugin(`tools: [named("constructor")]`), Want: "error invalid: will throw"},
		"long prompt":           {Files: plugin(`prompts: [named("p".repeat(64)), named("q".repeat(65))]`), Want: "error invalid: qqq"},
		"reserved, older only":  {Files: plugin(`commands: [named("agents.md")]`), Options: olderHost, Want: "error reserved: never run"},
		"reserved no more":      {Files: plugin(`commands: [named("agents.md")]`)},
		"replaces a built-in":   {Files: plugin(`tools: [named("browser_find")]`), Options: olderHost, Want: "warning built-in: silently replace"},
		"retired built-in":      {Files: plugin(`tools: [named("browser_extract_design"), named("github_read")]`)},
		"removes a retired":     {Files: plugin(`removeTools: ["browser_extract_design"]`), Want: "warning unknown-built-in: does nothing"},
		"overrides its own":     {Files: plugin(`tools: [named("note_a")], overrides: [named("note_a")]`)},
		"misspelt grant":        {Files: rule.Example{"weavetab.json": `{"permissions": {"tools": {"override": ["browser_pfd"]}}}`}, Want: "warning unknown-built-in: allows nothing"},
		"duplicate prompt":      {Files: plugin(`prompts: [named("a"), named("a")]`), Want: "warning duplicate: skip the second"},
		"twice in the manifest": {Files: rule.Example{"weavetab.json": `{"tools": [{"name": "a"}, {"name": "a"}]}`}, Want: `warning duplicate: the manifest lists tool "a" twice`},
		"listed under two URIs": {Files: rule.Example{"weavetab.json": `{"resources": [{"name": "a", "uri": "n://1"}, {"name": "a", "uri": "n://2"}]}`}},
		"same name, two kinds":  {Files: plugin(`tools: [named("a")], prompts: [named("a")]`)},
		"listed and registered": {
			Files: plugin(`tools: [globalThis.one = named("a")], onLoad(ctx) { ctx.mcp.registerTool(globalThis.one); }`),
			Want:  "note duplicate: registered twice",
		},
		"one name, two URIs": {Files: plugin(`resources: [{ name: "a", uri: "n://1", read }, { name: "a", uri: "n://2", read }]`)},
		"one URI, two names": {Files: plugin(`resources: [{ name: "a", uri: "n://1", read }, { name: "b", uri: "n://1", read }]`), Want: `warning duplicate: "n://1"`},
	})
}

func TestResourceAddresses(t *testing.T) {
	cases := map[string]linttest.Case{}
	for address, want := range map[string]string{
		`uri: "notes://a/b?q={x}"`:                 "",
		`uri: "notes://Host/A%20b"`:                "",
		`uriTemplate: "notes://{+path}{?q,limit}"`: "",
		`title: "none"`:                            "error resource-uri: has no URI",
		`uri: "n://a", uriTemplate: "n://{a}"`:     "error resource-uri: both",
		`uri: "notes:all"`:                         "error resource-uri: no scheme",
		`uriTemplate: "notes://{id"`:               "error resource-uri: unclosed",
		`uri: "HTTPS://example.test"`:              `error reserved: "https"`,
		`uriTemplate: "notes://{note id}"`:         "warning resource-uri: RFC 6570",
		`uri: "Notes://all"`:                       "warning resource-uri: capitals",
		`uri: "notes://all/my notes"`:              "warning resource-uri: characters",
		`uri: "notes://all/a/../b"`:                "warning resource-uri: dot segment",
		`uri: "notes://{id}"`:                      "warning resource-uri: variable",
		`uri: "notes://tag:work"`:                  "warning resource-uri: port",
		`uri: "notes://me:pw@[::1]:80/a:b"`:        "",
		`uri: "ws://feed"`:                         "warning resource-uri: no path",
	} {
		cases[address] = linttest.Case{Files: plugin(`resources: [{ name: "a", ` + address + `, read }]`), Want: want}
	}
	linttest.Run(t, model.Weavetab, "name/", cases)
}

func TestInstructions(t *testing.T) {
	cases := map[string]linttest.Case{}
	for text, want := range map[string]string{
		"Call `note_echo`, then browser_click with include_map.":           "",
		"Use the note_* tools, note_<id>.md, --note_dir and github_read.":  "",
		"Run weavetab plugin use notes note_echo, or use notes help.":      "",
		"Run weavetab plugin use notes --help or weavetab plugin use x y.": "",
		"Call note_eco. Then call note_eco again.":                         `warning unknown-reference: "note_eco"`,
		"Finish with browser_close.":                                       "warning unknown-reference: no such tool",
		"Run `weavetab plugin use Notes export-all`.":                      `warning unknown-reference: "export-all"`,
	} {
		cases[text] = linttest.Case{Files: rule.Example{"weavetab.json": `{"instructions": "` + text + `"}`}, Want: want}
	}
	cases["a parameter"] = linttest.Case{Files: plugin(`instructions: "Pass note_id to note_get, not to note_set.",
		tools: [{ ...named("note_get"), handler: ({ note_id }) => note_id }]`), Want: `warning unknown-reference: "note_set"`}
	cases["a parameter"].Files["weavetab.json"] = `{"instructions": null}`
	linttest.Run(t, model.Weavetab, "name/", cases)
}

func TestPluginName(t *testing.T) {
	named := func(name, more string) rule.Example {
		return rule.Example{"package.json": `{"name": "` + name + `"` + more + `}`, "weavetab.json": `{"name": "` + name + `"}`, "src/index.ts": "export default { tools: [] };"}
	}
	linttest.Run(t, model.Weavetab, "name/", map[string]linttest.Case{
		"official":          {Files: named("@weavetab/plugin-x", `, "repository": "github:Weavetab/plugin-x"`)},
		"a fork":            {Files: named("@weavetab/plugin-x", `, "repository": {"url": "https://github.com/acme/weavetab"}`), Want: "warning official-scope: official"},
		"stray slash":       {Files: named("@acme/a/b", ""), Want: "error unsafe-plugin: refuse"},
		"the host's file":   {Files: named("state.json", ""), Want: "warning unsafe-plugin: collide"},
		"code name, unread": {Files: rule.Example{"src/index.ts": `export default { name: "Notes", tools: [] };`}, Want: "note mismatch: will not use"},
		"code name, read":   {Files: rule.Example{"src/index.ts": `export default { name: "Notes", tools: [] };`}, Options: olderHost, Want: "warning mismatch: storage moves"},
	})
}

func TestMCPServer(t *testing.T) {
	server := func(statements string) rule.Example {
		return rule.Example{"src/index.ts": `import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
const create = () => new McpServer({ name: "notes", version: "1.0.0" }), server = create();
const handler = async () => ({ content: [] });
` + statements + `
await server.connect(new StdioServerTransport());`}
	}
	linttest.Run(t, model.MCP, "name/", map[string]linttest.Case{
		"duplicate":        {Files: server(`server.tool("a", handler); server.registerTool("a", {}, handler);`), Want: "error duplicate: registration fails"},
		"in a loop":        {Files: server(`for (const name of ["a", "a"]) server.tool(name, handler);`), Want: "warning duplicate: registration fails"},
		"a factory's":      {Files: server(`const fill = (s) => s.tool("a", handler); fill(server); fill(create());`)},
		"on two servers":   {Files: server(`server.tool("a", handler); create().tool("a", handler);`)},
		"either, not both": {Files: server(`if (process.env.FULL) server.tool("a", handler); else server.tool("a", handler);`)},
		"space":            {Files: server(`server.tool("list notes", handler);`), Want: "warning invalid: not valid in MCP"},
		"Weavetab's words": {Files: server(`server.tool("browser_find", handler); server.prompt("Agent", handler); server.resource("a", "file:///a", handler);`)},
		"relative URI":     {Files: server(`server.resource("a", "notes/all", handler);`), Want: "warning resource-uri: not an absolute URL"},
		"unclosed":         {Files: server(`server.resource("a", new ResourceTemplate("n://{a", { list: undefined }), handler);`), Want: "error resource-uri: unclosed"},
	})
}

func TestToolNamesInHooks(t *testing.T) {
	hook := func(test string) rule.Example {
		return rule.Example{"src/index.ts": `const WATCHED = new Set(["browser_click", "browser_clik"]);
export default { onBeforeAction(tool) { if (` + test + `) console.error(tool); } };`}
	}
	linttest.Run(t, model.Weavetab, "name/", map[string]linttest.Case{
		"in a set":         {Files: hook("WATCHED.has(tool)"), Want: `warning unknown-hooked-tool: "browser_clik"`},
		"no prefix":        {Files: hook(`tool === "navigate"`), Want: `warning unknown-hooked-tool: "navigate"`},
		"a prefix":         {Files: hook(`tool.startsWith("browser_")`)},
		"another plugin's": {Files: hook(`tool === "github_read"`)},
	})
}

func TestANameSpeltOutSuggestsItsShortForm(t *testing.T) {
	found := linttest.Only(linttest.Lint(t, model.Weavetab, plugin(`removeTools: ["browser_evaluate"]`), analyzers.Options{}), "name/")
	if len(found) != 1 || found[0].Help != `did you mean "browser_eval"?` {
		t.Errorf("got %+v", found)
	}
}
