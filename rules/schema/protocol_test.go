package schema_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// checkServers gives each piece of code, which makes a server and its tools, the findings that it must get.
func checkServers(t *testing.T, wants map[string]string) {
	t.Helper()
	cases := map[string]linttest.Case{}
	for code, want := range wants {
		cases[code] = linttest.Case{Want: want, Files: rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { stored } from "absent";
let server;
const start = (info = { name: "notes", version: "1.0.0" }) => (server ??= new McpServer(info));
const say = (value) => ({ content: [{ type: "text", text: String(value) }] });
const tool = (options, handler = () => say(1), name = "note_find") => start().registerTool(name, { description: "Finds notes.", ...options }, handler);
` + code + `;
await server.connect(new StdioServerTransport());`}}
	}
	linttest.Run(t, model.MCP, "schema/", cases)
}

func TestProtocolTypes(t *testing.T) {
	checkServers(t, map[string]string{
		`start({ name: "notes" }); tool({})`:                                                                                `error protocol: without "version"`,
		`start({ name: "notes", version: 1 }); tool({})`:                                                                    `error protocol: a number as "version"`,
		`start({ name: "notes", version: {}.version }); tool({})`:                                                           `warning protocol: without "version"`,
		`start({ name: "notes", version: process.env.VERSION }); tool({})`:                                                  "",
		`start({ name: "notes", ...stored }); tool({})`:                                                                     "",
		`start({ name: "notes", version: "1", icons: [{ src: "file:///icon.png" }] }); tool({})`:                            "warning protocol: clients will not show it",
		`start({ name: "notes", version: "1", icons: [{ src: "./icon.png" }] }); tool({})`:                                  "warning protocol: source of an icon",
		`start({ name: "notes", version: "1", icons: [{ src: "data:," + stored }, { src: stored + "/a.png" }] }); tool({})`: "",
		`const read = async () => "1"; start({ name: "notes", version: read() }); tool({})`:                                 `warning protocol: a promise as "version"`,
		`tool({ title: new Set(["a"]) })`:                                                                                   `warning protocol: a Set as "title"`,
		`tool({ annotations: { readOnlyHint: new Date() } })`:                                                               `warning protocol: a Date`,
		`tool({ title: new Date(), _meta: { seen: new Map() } })`:                                                           "",
		`tool({ title: null })`: `error protocol: null as "title"`,
		`tool({ title: undefined, annotations: { readOnlyHint: stored } })`: "",
		`tool({ outputSchema: { id: z.string().regex(/^[\w-.]+$/) } })`:     "warning invalid: u flag",
		`tool({ inputSchema: { id: z.string().regex(/^[\w-.]+$/) } })`:      "",
	})
}

func TestStatedDefault(t *testing.T) {
	limit := func(chain, description, handler string) string {
		return `tool({ inputSchema: { limit: z.number()` + chain + `.describe("` + description + `") } }, ` + handler + `)`
	}
	const read, differs = "({ limit }) => say(limit)", "warning stated-default: as 10, but it is 20"
	checkServers(t, map[string]string{
		limit(".default(20)", "Defaults to 10.", read):                                                                                    differs,
		limit(".optional()", "How many (default 10)", "({ limit = 20 }) => say(limit)"):                                                   differs,
		limit(".optional()", "Default: 10", "(args) => say(args.limit ?? 20)"):                                                            differs,
		limit(".optional()", "Default: 10", "(args) => say(args.limit ?? 10)"):                                                            "",
		limit(".optional()", "Default: 10", "(args) => say(args.limit ?? 5 * 2)"):                                                         "",
		limit(".default(600)", "Defaults to 10 minutes", read):                                                                            "",
		limit(".default(1000)", "Default: 1,000", read):                                                                                   "",
		limit(".default(20)", "Default: 10, for notes. For tags, the default is 20", read):                                                "",
		`tool({ inputSchema: { order: z.enum(["new", "old"]).default("old").describe("Default is 'new'") } }, ({ order }) => say(order))`: `warning stated-default: "new"`,
	})
}

func TestWeakDescription(t *testing.T) {
	checkServers(t, map[string]string{
		`tool({ description: "note_find" })`:                       "note weak-description: placeholder",
		`tool({ description: "Tests a pattern." })`:                "",
		`tool({}); server.tool("b", "Finds notes.", () => say(2))`: "note weak-description: same description",
		`tool({}); tool({}, undefined, "alias")`:                   "",
	})
}

func TestSchemasThatNothingSatisfies(t *testing.T) {
	field := func(zod string) string { return `tool({ inputSchema: { n: ` + zod + ` } })` }
	checkServers(t, map[string]string{
		field(`z.string().min(5).max(2)`):                            `warning unsatisfiable: "minLength" is 5`,
		field(`z.number().positive().max(-1)`):                       `warning unsatisfiable: "maximum" is -1`,
		field(`z.array(z.string()).min(2).max(2)`):                   "",
		field(`z.number().min(1).max(process.argv.slice(2).length)`): "",
		field(`z.enum([["a"], "b"])`):                                "warning unsatisfiable: holds an array",
		`start().tool("a", "A", { n: z.number }, () => say(1))`:      "",
		field(`z.number().gt(5).lt(5)`):                              "warning unsatisfiable: exclusiveMaximum",
		field(`z.string().min("Give a name")`):                       "warning unsatisfiable: a word",
		field(`z.string().min(1, "Give a name")`):                    "",
		field(`z.string().max(Number(process.env.LIMIT ?? 9))`):      "",
		field(`z.enum(Object.keys(() => ({ a: 1 })))`):               "warning unsatisfiable: no values",
		field(`z.enum(process.env.ALL?.split(",") ?? [])`):           "",
	})
}

func TestWhatIsNoZodType(t *testing.T) {
	const zod4 = `import * as z4 from "zod/v4"; tool({ inputSchema: `
	checkServers(t, map[string]string{
		zod4 + `{ n: z4.string(), m: z4 } })`:                           "error unconvertible: is not",
		zod4 + `z4.object({}).extend(z4.object({ n: z4.string() })) })`: "error unconvertible: not a Zod 4 type",
		zod4 + `z4.object({}).extend({ n: z4.string() }) })`:            "",
		zod4 + `{ n: z4.string().default() } })`:                        "error unconvertible: without a value",
		zod4 + `{ n: z4.string().default(process.env.NAME) } })`:        "",
	})
}
