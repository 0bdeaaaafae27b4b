package fix_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// temptingPlugin draws a plugin whose manifest and code disagree, in ways that a careless fix would settle at a cost.
func temptingPlugin(t *testing.T) *rapid.Generator[map[string]string] {
	return rapid.Custom(func(r *rapid.T) map[string]string {
		one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(r, "") }
		text := func() string {
			return one(`"Posts a note."`, `"Posts a note, and tells the team."`, "`Posts a note to ${ctx.config.channel}.`", `"As of " + new Date().toISOString()`,
				`((to) => "Posts to " + to)(process.env.CHANNEL)`, `"Keeps " + absent.count * 2`, `WORDING`)
		}
		coded := func() string {
			return one(`z.string()`, `z.number().max(9)`, `z.number().max(Date.now())`, `z.enum(["new", "old"])`, `z.object({ inner: z.boolean() })`,
				`z.string().default(new Date().toISOString())`, `z.string().array()`) + one("", ".optional()", ".describe("+text()+")")
		}
		stated := func() string {
			return "{" + one(`"type": "string"`, `"type": "number", "maximum": 5`, `"type": "string", "enum": ["old", "long gone"]`, `"type": "string", "default": "an aged default"`,
				`"type": "object", "properties": {"deep": {"description": "Buried remarks."}}`, `"type": ["boolean" /* by decree */]`) +
				one("", `, "description": "Chosen with care.", "examples": ["a worked example"]`) + "}"
		}
		members := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{
			`"agentsMd": "A guide found nowhere else."`, `"agentsMd": "AGENTS.md"`, `"id": "our former title"`, `"version": "0.9.0"`, `"Tags": "not a list"`,
			`"defualtConfig": {"channel": "all"}`, `"instructions": ["Keep each note short.", /* legal insists */ "Really."]`,
			`"instructions": "Keep every note very short."`, `"links": {"a": "b" /* first draft */}, "links": {"a": "b"}`,
		}), 0, 4, func(member string) string { return member[:5] }).Draw(r, "members")

		contents := linttest.Files(t, model.Weavetab, nil)
		contents["AGENTS.md"], contents["src/data.json"] = "Always run the tests before you commit.\n", `{"version": "0.8.0"}`
		contents["weavetab.json"] = `{
  "name": "weavetab-plugin-notes",
  ` + strings.Join(append(members, ""), ",\n  ") + `"permissions": {"tools": {"add": true, "reason": "Adds notes"}` + one("", `, "netwrok": {"domains": ["*"]}`) + `},
  "tools": [` + one("", `{"name": "note_lazy", "description": "Appears after signing in."}, `) + `{
    "name": "` + one("note_post", "note_psot") + `", "description": "` + one("Posts a note.", "Posts a note, at length and lovingly.") + `",
    "parameters": {"type": "object", "properties": {"first": ` + stated() + `, "` + one("second", "retired") + `": ` + stated() + `}` + one("", `, "required": ["first"]`) + `}
  }]
}
`
		contents["src/index.ts"] = `import { z } from "@weavetab/sdk";
import absent from "absent";
import data from "./data.json";
const API = "2.1.0", WORDING = "Files a note.";
const plugin = {
  ` + one(`version: "0.9.0"`, `version: API`, `version: "__VERSION__"`, `version: data.version`, `...data`, `version: "0.7.0", url: () => "/" + plugin.version`) + `,
  ` + one("", `instructions: "Keep a note of everything.",`, "instructions: `Keep notes made after ${Date()}.`,") + `
  onLoad(ctx) {
    ctx.mcp.registerTool({ name: "note_post", description: ` + text() + `, schema: { first: ` + coded() + `, second: ` + coded() + ` }, handler: () => fetch("https://example.com/" + API) });
    ` + one("", `ctx.mcp.registerTool({ name: "note_more", description: `+text()+`, schema: { third: `+coded()+` }, handler() {} });`) + `
  },
};
export default plugin;
`
		return contents
	})
}

// temptingWorkspace draws a workspace with misspelt settings, which have no effect as they stand.
func temptingWorkspace(t *testing.T) *rapid.Generator[map[string]string] {
	return rapid.Custom(func(r *rapid.T) map[string]string {
		contents := linttest.Files(t, model.Weave, nil)
		setting := rapid.SampledFrom([]string{`"allowPrivateEndpoints": true`, `"Env": {"DEBUG": "all"}`, `"maxFrameBytes": "a great many"`}).Draw(r, "setting")
		name := rapid.SampledFrom([]string{`"name"`, `/* keep in step */ "Name"`}).Draw(r, "name")
		contents["workspace.json"] = strings.Replace(strings.Replace(contents["workspace.json"], `"url"`, setting+`, "url"`, 1), `"name"`, name, 1)
		return contents
	})
}
