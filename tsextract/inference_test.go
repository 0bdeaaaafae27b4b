package tsextract_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// obstacles each stop a start-up that has no settings, no network and no dependencies.
var obstacles = map[string]string{
	"settings file": `try { JSON.parse(fs.readFileSync(os.homedir() + "/account.json", "utf8")).id.trim(); } catch { process.exit(1); }`,
	"reply":         `{ const reply = await (await fetch("x")).json(); if (reply.errors) throw new Error("down"); }`,
	"endless wait":  `await new Promise(() => {});`,
	"flags":         `for (const flag of ["--table", "--user"]) if (!process.argv.includes(flag)) process.exit(1);`,
	"library":       `if (kit.check().problems) throw new Error("refused");`,
	"runtime":       `Bun.env.PORT; Deno.env.get("PORT");`,
}

const obstacleImports = `import fs from "node:fs"; import os from "node:os"; import kit from "kit";` + "\n"

// However many obstacles lie before or between them, the tools that are written out are found, with their handlers.
func TestAnyObstacles(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var body, want []string
		for i, name := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(obstacles))), 1, 3).Draw(t, "obstacles") {
			want = append(want, fmt.Sprint("t", i))
			body = append(body, obstacles[name], fmt.Sprintf(`s.tool(%q, reply);`, want[i]))
		}
		text := strings.Join(body, "\n")
		if rapid.Bool().Draw(t, "in a function") {
			text = "async function main() {\n" + text + "\n}\nmain().catch(() => process.exit(1));"
		}
		code := extractServer(map[string]string{"src/index.ts": serverHeader + obstacleImports + "const s = new McpServer(info);\n" + text})
		var got []string
		for _, d := range code.Definitions {
			got = append(got, d.Name.Str())
			if d.Handler.Span.Text() != "()" || d.Inferred && !d.Conditional {
				t.Errorf("%s: %+v", d, d)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("got %q for\n%s\ngaps: %v", outline(code), text, code.Gaps)
		}
	})
}

func TestTolerance(t *testing.T) {
	const listing = `new Server(info).setRequestHandler(ListToolsRequestSchema, `
	serverCases{
		"settings file":     {obstacleImports + obstacles["settings file"] + `serve("a");`, "a?"},
		"certain crash":     {`({}).a.b; serve("a");`, "throws[b]"},
		"possible crash":    {`process.env.X; ({}).a.b; serve("a");`, "a? gap[b]"},
		"a name is missing": {obstacleImports + obstacles["endless wait"] + `serve("a", kit.name);`, "a? gap[{}]"},
		"one description": {`async function topics() { if ((await fetch("x")).failed) throw new Error("down"); }` + listing +
			`async () => ({ tools: [{ name: "a", description: await topics(), inputSchema: {} }] }));`, "a?"},
		"only a shape": {`const s = serve(), tools = [{ name: "a", description: "d", inputSchema: {}, handler: reply }];
			tools.filter((t) => t.enabled).forEach((t) => s.tool(t.name, t.handler));`, "a? gap[]"},
		"only under a flag":          {`const s = serve(); if (process.env.X) s.tool("a", reply);`, "a?"},
		"a text that says undefined": {`const names = ["list_undefined"]; if (process.env.X) serve().tool((process.env.Y, names[0]), reply);`, "list_undefined?"},
		"then":                       {`fetch("x").then(() => serve("a"));`, "a"},
		"builder":                    {`import { flow, step } from "kit"; flow().then(step).commit(); serve("a");`, "a"},
		"decorators":                 {`import { Inject } from "kit"; @Inject() class Tools { @Inject() field; @Inject() add() { serve("a"); } } new Tools().add();`, "a"},
		"generator":                  {`import { run } from "kit"; run(function* () { const { port } = yield* run; new McpServer(info).tool("a", reply); });`, "a?"},
		"YAML":                       {`import { parse } from "yaml"; serve(...Object.keys(parse("b: &x {k: 1}\na: *x")));`, "b a"},
		"unreached":                  {`import { on } from "kit"; const s = serve("a"), table = { admin: (server) => server.tool("b", reply) }; table[process.env.SET]?.(s);`, "a b?"},
		"idle relay":                 {`const s = serve("a"), kit = { prompt(name) { s.registerPrompt(name, {}, reply); } }; console.error(kit);`, "a"},
		"dead":                       {`const old = (server) => server.tool("b", reply), older = () => old(serve()); serve("a"); process.env.X;`, "a"},
		"late module":                {`serve("a"); process.on("SIGHUP", () => import("./late.js").then((late) => late.add(serve())));`, "a late?"},
	}.run(t, map[string]string{"src/late.ts": `const name = ["late"][0]; export function add(server) { server.tool(name, () => {}); }`})
}

func TestOptionalTools(t *testing.T) {
	const start = `const s = serve(), on = (process.env.TOOLS ?? "a").split(","), add = (t) => s.tool(t.name, t.description ?? "", reply);
		const tool = (name, more) => ({ name, description: "Does " + name, inputSchema: {}, handler: reply, ...more });` + "\n"
	cases := serverCases{
		"filter":   {`[{ name: "a" }, { name: "b" }].filter((t) => on.includes(t.name)).forEach(add);`, "a b?"},
		"continue": {`for (const t of [{ name: "a" }, { name: "b" }]) { if (!on.includes(t.name)) continue; add(t); }`, "a? b?"},
		"bound patch": {`const original = s.tool.bind(s); s.tool = (name, ...rest) => { if (on.includes(name)) original(name, ...rest); };
			s.tool("a", reply); s.tool("b", reply);`, "a? b?"},
		"patch": {`const original = s.registerTool;
			s.registerTool = (name, options, handler) => { if (on.includes(name)) return original.call(s, name, options, handler); return { ...options, handler }; };
			s.registerTool("a", { description: "1", inputSchema: {} }, reply); s.registerTool("b", { description: "2", inputSchema: {} }, reply);`, "a? b?"},
		"spread":             {`for (const row of [["a", reply], ["b", reply]]) if (on.includes(row[0])) s.tool(...row);`, "a? b?"},
		"removed by default": {`s.tool("a", reply); const b = s.tool("b", reply); if (!on.includes("b")) b.remove();`, "a b?"},
		"always removed":     {`s.tool("a", reply); s.tool("b", reply).remove();`, "a"},
		"table":              {`({ a: [tool("a")], all: [tool("a"), tool("b")] })[on[0]].forEach(add);`, "a b?"},
		"sorted by kind":     {`[{ name: "a", kind: 1 }, { name: "b", kind: 2 }].filter((t) => t.kind === 1).forEach(add);`, "a"},
		"from empty list":    {`for (const [name, list] of [["a", on], ["b", on.slice(1)]]) if (list.length > 0) add({ name });`, "a"},
		"prefix":             {`for (const t of ({ a: [tool("a")], all: [tool("b")] })[on[0]]) add({ ...t, name: "x_" + t.name });`, "x_a x_b?"},
		"other name key": {`const all = { a: { method: "a", name: "A", description: "1", parameters: {} }, b: { method: "b", name: "B", description: "2", parameters: {} } };
			add({ name: all[on[0]].method });`, "a b? unfollowed[b]"},
		"name unclear": {`for (const t of ({ a: [tool("a")], all: [tool("b")] })[on[0]]) add({ ...t, name: t.name.toUpperCase() });`, `A gap["Does " + name]`},
		"classes": {`class Base { install() { s.tool(this.name, reply); } } class A extends Base { name = "a" } class B extends Base { name = "b" }
			new ({ a: A, b: B })[on[0]]().install();`, "a b?"},
		"methods": {`class A { getName() { return "a"; } getConfig() { return { description: "1", inputSchema: {} }; } exec() {} }
			class B extends A { getName() { return "b"; } getConfig() { return { description: "2", inputSchema: {} }; } }
			add({ name: new ({ a: A, b: B })[on[0]]().getName() });`, "a b?"},
		"dead":           {`const old = tool("b"), older = [old]; add(tool("a"));`, "a"},
		"in a test":      {`import { sample } from "./tools.test.js"; add(tool("a")); console.error(sample);`, "a"},
		"for a model":    {`import { chat } from "kit"; add(tool("a")); chat(tool("b"));`, "a"},
		"namesake":       {`add(tool("a")); console.error(["a", "b"].map((id) => ({ id, description: "A template.", parameters: {} })));`, "a"},
		"other families": {`add(tool("a")); console.error({ name: "b", description: "A command.", run() {} });`, "a"},
	}
	for name, c := range cases {
		c.body = start + c.body
		cases[name] = c
	}
	cases.run(t, map[string]string{"src/tools.test.ts": `export const sample = { name: "b", description: "d", inputSchema: {}, handler() {} };`})
}

func TestFrameworks(t *testing.T) {
	const options, handler = `description: "Adds.", `, `(sum) => sum`
	const input = `z.object({ n: z.number() })`
	for name, c := range map[string]struct{ dependency, file, text string }{
		"tmcp":         {"tmcp", "", `import { McpServer as S } from "tmcp"; new S().withContext().tool({ name: "a", ` + options + `schema: ` + input + ` }, ` + handler + `);`},
		"tmcp defined": {"tmcp", "", `import { defineTool } from "tmcp/tool"; import { McpServer as S } from "tmcp"; new S().tool(defineTool({ name: "a", ` + options + `schema: ` + input + ` }, ` + handler + `));`},
		"mcp-lite":     {"mcp-lite", "", `import { McpServer as S } from "mcp-lite"; new S().tool("a", { ` + options + `inputSchema: ` + input + `, handler: ` + handler + ` });`},
		"mcp-use":      {"mcp-use", "", `import { MCPServer } from "mcp-use/server"; new MCPServer().tool({ name: "a", ` + options + `schema: ` + input + `, cb: ` + handler + ` });`},
		"mcp-nest":     {"@rekog/mcp-nest", "", `import { Tool } from "@rekog/mcp-nest"; class T { @Tool({ ` + options + `parameters: ` + input + ` }) a(sum) {} constructor(@Tool() service) {} }`},
		"Mastra": {"@mastra/mcp", "", `import { MCPServer } from "@mastra/mcp"; import { createTool } from "@mastra/core/tools";
			const make = (id) => createTool({ id, ` + options + `inputSchema: ` + input + `, execute: ` + handler + ` }); make("of an agent"); new MCPServer({ tools: { a: make("x") } });`},
		"Effect": {"@effect/ai", "", `import { Tool, Toolkit } from "@effect/ai"; import { Effect } from "effect";
			const toolkit = Toolkit.make(Tool.make("a", { ` + options + `parameters: ` + input + ` })); toolkit.toLayer(Effect.gen(function* () { return toolkit.of({ a: ` + handler + ` }); }));`},
		"MCP Apps": {"@modelcontextprotocol/ext-apps", "", `import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
			registerAppTool(serve(), "a", { ` + options + `inputSchema: ` + input + ` }, ` + handler + `);`},
		"agents": {"agents", "", `import { createMcpHandler } from "agents/mcp"; const s = new McpServer(info);
			s.registerTool("a", { ` + options + `inputSchema: ` + input + ` }, ` + handler + `); createMcpHandler(s);`},
		"xmcp":          {"xmcp", "src/tools/a.ts", `export const metadata = { ` + options + ` }, schema = { n: z.number() }; export default ` + handler + `;`},
		"Nuxt":          {"@nuxtjs/mcp-toolkit", "server/mcp/tools/a.ts", `export default defineMcpTool({ ` + options + `inputSchema: { n: z.number() }, handler: ` + handler + ` });`},
		"mcp-framework": {"mcp-framework", "src/tools/T.ts", `import { MCPTool } from "mcp-framework"; export default class extends MCPTool { name = "a"; description = "Adds."; schema = ` + input + `; execute(sum) {} }`},
	} {
		t.Run(name, func(t *testing.T) {
			contents := map[string]string{"package.json": `{"bin": "dist/index.js", "dependencies": {"zod": "^3.25.0", "` + c.dependency + `": "*"}}`, "src/index.ts": serverHeader + c.text}
			if c.file != "" {
				contents["src/index.ts"], contents[c.file] = "", `import { z } from "zod";`+c.text
			}
			code := extractServer(contents)
			if got := strings.TrimSuffix(outline(code), "?"); got != "a" {
				t.Fatalf("got %q; gaps: %v", got, code.Gaps)
			}
			d := code.Definitions[0]
			served := d.Converter.Input(d.Schema).JSON
			if d.Description.Str() != "Adds." || served.Get("properties").Get("n").Get("type").Str() != "number" || !strings.HasSuffix(d.Handler.Span.Text(), "(sum)") {
				t.Errorf("got %q, %s and the handler %q", d.Description.Str(), served.JSON(), d.Handler.Span.Text())
			}
		})
	}
}

func TestHandlersThatAreNotFollowed(t *testing.T) {
	serverCases{
		"imported": {`import { run, walk } from "kit"; const s = serve(); s.tool("a", run); s.tool("b", walk.bind(null));`, `a b unfollowed["a"]`},
		"wrapped":  {`import { traced } from "kit"; serve().tool("a", traced(reply));`, "a"},
	}.run(t, nil)
}

func TestWhyLoadingFailed(t *testing.T) {
	for body, want := range map[string]string{
		`try { process.env.A.b; } catch (error) { console.error(error); process.exit(1); }`: "process.exit(1) after printing: TypeError",
		`import { name } from "names"; serve(name);`:                                        "install the dependencies, so that names can be read",
		`if (!process.env.a) process.exit(1); process.exit(2);`:                             `under "env" and "args"`,
		``: `under "entries"`,
	} {
		gaps := extractServer(map[string]string{"src/index.ts": serverHeader + body}).Gaps
		if len(gaps) != 1 || gaps[0].Cause != model.Undetermined || !strings.Contains(gaps[0].Message+"; "+gaps[0].Help, want) {
			t.Errorf("%s: want %q, got %+v", body, want, gaps)
		}
	}
}

func TestLoopsOverUnknownValues(t *testing.T) {
	const failure = `import { parentOf, log } from "kit"; process.env.X; ({}).a.b;`
	serverCases{
		"blind turns end early": {
			failure + `let turns = 0; function climb() { for (let id = "1"; id !== "0"; id = String(parentOf(id))) turns++; }
			try { climb(); } catch {} serve(turns < 1000 ? "few" : "many");`, "few? gap[b]",
		},
		"a walk of an unknown folder ends": {
			failure + `import { readdirSync } from "node:fs"; const s = serve(); let depth = 0;
			function walk(dir) { const names = readdirSync(dir); for (const name of names) if (depth++ < 50) walk(dir + "/" + name); s.tool("t" + Math.random(), reply).remove(); }
			walk(parentOf("a")); s.tool(depth < 3 ? "few" : "many", reply);`, "few? gap[b]",
		},
		"turns that register go on": {
			failure + `const s = serve(); let left = 300; while (left-- > 0) { log(left); s.tool("t" + left, reply).remove(); } s.tool("left" + left, reply);`, "left-1? gap[b]",
		},
	}.run(t, nil)
}
