package permission_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// plugin has these permissions in place of the clean package's, these members, and this SDK range.
func plugin(permissions, members, sdk string) rule.Example {
	return rule.Example{
		// The comment keeps the text from being merged into the clean manifest.
		"weavetab.json": `{"name": "weavetab-plugin-notes", "entry": "dist/index.js", "permissions": ` + permissions + `} // whole`,
		"package.json":  `{"dependencies": {"@weavetab/sdk": "` + sdk + `"}}`,
		"src/index.ts":  "const handler = async () => \"\";\nconst echo = { name: \"note_echo\", description: \"Repeats.\", handler };\nexport default { " + members + " };\n",
	}
}

func TestRegistrations(t *testing.T) {
	const (
		newest, older = "^2.6.4", "^2.6.2"
		why           = `"reason": "For the test"`
		tool          = "tools: [echo]"
		override      = `overrides: [{ name: "browser_pdf", handler }]`
		codeGrant     = tool + ", permissions: { tools: { add: true } }"
	)
	linttest.Run(t, model.Weavetab, "permission/", map[string]linttest.Case{
		"add is a string":       {Files: plugin(`{"tools": {"add": "true", `+why+`}}`, tool, newest), Want: `error missing: skip tool "note_echo"`},
		"truthy commands.add":   {Files: plugin(`{"commands": {"add": 1, `+why+`}}`, "commands: [echo]", newest)},
		"shorthand, one cause":  {Files: plugin(`{"tools": true}`, tool, newest), Want: "error missing: tools.add"},
		"a loop, one cause":     {Files: plugin(`{}`, `onLoad(ctx) { for (const name of ["a", "b", "c"]) ctx.mcp.registerTool({ ...echo, name }); }`, newest), Want: `error missing: tool "a" and 2 more`},
		"two places":            {Files: plugin(`{}`, `tools: [echo, { ...echo, name: "b" }]`, newest), Want: `error missing: "note_echo": ; error missing: "b": `},
		"remove is true":        {Files: plugin(`{"tools": {"add": true, "remove": true, `+why+`}}`, tool, newest), Want: "error ineffective: makes the host throw"},
		"idle wildcard":         {Files: plugin(`{"tools": {"add": true, "override": ["browser_*"], `+why+`}}`, tool, newest), Want: "warning ineffective: matches no tool"},
		"override in a string":  {Files: plugin(`{"tools": {"override": "browser_pdf", `+why+`}}`, override, newest)},
		"override not listed":   {Files: plugin(`{"tools": {"override": ["browser_eval"], `+why+`}}`, override, newest), Want: "error missing: does not list it; warning unused-registration: browser_eval"},
		"override, legacy list": {Files: plugin(`["tools.override"]`, override, newest), Want: "error missing: does not list it; note legacy-list: legacy"},
		"colon form":            {Files: plugin(`["tools", "storage", "cdp:evaluate"]`, tool, newest), Want: `note legacy-list: legacy; warning ineffective: "storage"; warning ineffective: "cdp:evaluate"`},
		"legacy hooks":          {Files: plugin(`["hooks"]`, "onAfterAction() {}", newest), Want: "note legacy-list: legacy"},

		"code grant, newest too":    {Files: plugin(`{}`, codeGrant, older), Want: "error missing: Weavetab 2.6.4 will skip"},
		"code grant, older host":    {Files: plugin(`{}`, codeGrant, older), Options: analyzers.Options{Host: "2.6.2"}},
		"code grant, replaced":      {Files: plugin(`{"tools": {`+why+`}}`, codeGrant, "2.6.2"), Want: "error missing: the host will skip"},
		"code grant, other host":    {Files: plugin(`{"network": {"hosts": ["a.test"], `+why+`}}`, `tools: [], permissions: { network: { domains: ["a.test", "b.test"] } }`, newest), Want: "warning only-in-code: network.domains; warning unused: a.test"},
		"static hook, older host":   {Files: plugin(`{}`, "onBeforeAction() {}", "2.6.2")},
		"alias grant, older host":   {Files: plugin(`{"hooks": {"beforeToolCall": true, `+why+`}}`, "onLoad(ctx) { ctx.hooks.onBeforeAction(handler); }", older), Want: "warning missing: Weavetab 2.6.2 and 2.6.3 will skip"},
		"removing its own tool":     {Files: plugin(`{"tools": {"add": true, `+why+`}}`, `tools: [echo, { ...echo, name: "x" }], onLoad(ctx) { ctx.mcp.removeTool("x"); }`, newest)},
		"removal in onLoad":         {Files: plugin(`{"tools": {"remove": ["browser_pdf"], `+why+`}}`, `onLoad(ctx) { ctx.mcp.removeTool("browser_pdf"); }`, newest)},
		"removal listed, not made":  {Files: plugin(`{"tools": {"remove": ["browser_pdf"], `+why+`}}`, "removeTools: []", newest), Want: "warning unused-registration: has no removal"},
		"unused add":                {Files: plugin(`{"prompts": {"add": true, `+why+`}}`, "tools: []", newest), Want: "warning unused-registration: registers no prompt"},
		"unused, but not all known": {Files: plugin(`{"tools": {"add": true, `+why+`}}`, `tools: require("absent").tools`, newest)},
		"list of the wrong type":    {Files: plugin(`{"tools": {"add": true, `+why+`}}`, "tools: { echo }, onLoad() {}", newest)},

		"blank reason":        {Files: plugin(`{"tools": {"add": true, "reason": "   ab   "}}`, tool, newest), Want: "error no-reason: 5 characters"},
		"category as a list":  {Files: plugin(`{"network": ["a.test"]}`, "tools: []", newest), Want: "error no-reason: has no reason"},
		"reason before 2.6.0": {Files: plugin(`{"tools": {"add": true}}`, tool, "~2.5.1"), Want: "warning no-reason: not told"},
		"listed command":      {Files: rule.Example{"weavetab.json": `{"commands": [{"name": "list", "description": "Lists the notes."}]}`}, Want: "error missing: refuse to publish"},
		"broken manifest":     {Files: rule.Example{"weavetab.json": `{"permissions": `}},
	})
}

func TestTheRemedyFitsWhatIsWritten(t *testing.T) {
	const tool, removal = "tools: [echo]", `removeTools: ["browser_pdf"]`
	for _, test := range []struct{ permissions, members, want string }{
		{`{}`, tool, `add "tools": { "add": true, "reason": "..." } to "permissions"`},
		{`{"tools": {}}`, tool, `add "add": true to "permissions.tools"`},
		{`{"tools": {"add": "true"}}`, tool, `set "permissions.tools.add" to true`},
		{`{"tools": true}`, tool, `write "tools": { "add": true, "reason": "..." } under "permissions"`},
		{`{"tool": {"add": true}}`, tool, `rename "tool" to "tools"`},
		{`[]`, tool, `add "tools.add" to "permissions"`},
		{`[]`, removal, `write "permissions" as an object with "tools": { "remove": ["browser_pdf"], "reason": "..." }`},
		{`{"tools": {"remove": []}}`, removal, `add "browser_pdf" to "permissions.tools.remove"`},
	} {
		found := linttest.Only(linttest.Lint(t, model.Weavetab, plugin(test.permissions, test.members, "^2.6.4"), analyzers.Options{}), "permission/missing")
		if len(found) != 1 || found[0].Help != test.want+" in weavetab.json" {
			t.Errorf("%s gives %+v", test.permissions, found)
		}
	}
}
