package tsextract_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

func TestEveryEntry(t *testing.T) {
	server := func(names string) string { return serverHeader + "serve(" + names + ");" }
	const shared = serverHeader + `export const make = () => serve("a");`
	const extended = `import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js"; import { make } from "./make.js";
		const s = make(); s.tool("b", () => {}); s.connect(new SSEServerTransport());`
	rows := func(count int) string {
		return `{"name": "a", "rows": [` + strings.Repeat(`"0123456789abcdef",`, count) + `0]}`
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"two commands that share tools": {map[string]string{
			"package.json": `{"bin": {"one": "dist/one.js", "two": "dist/two.js", "setup": "setup.js"}}`, "setup.js": `null.x;`,
			"src/make.ts": shared, "src/one.ts": `import { make } from "./make.js"; make();`, "src/two.ts": extended,
		}, "a b"},
		"a start script beside a library": {map[string]string{
			"package.json": `{"main": "dist/index.js", "scripts": {"start:http": "NODE_ENV=x node -r ./env.js dist/http"}}`,
			"env.js":       ``, "src/index.ts": ``, "src/http.ts": server(`"a"`),
		}, "a"},
		"a second worker": {map[string]string{
			"package.json": `{}`, "wrangler.toml": `main = "one.ts"`, "wrangler-admin.jsonc": `{"main": "two.ts"}`, "wrangler.e2e.json": `{"main": "test/mock.ts"}`,
			"one.ts": server(`"b"`), "two.ts": server(`"a"`), "test/mock.ts": server(`"c"`),
		}, "a b"},
		"xmcp's own folder": {map[string]string{
			"package.json": `{"dependencies": {"xmcp": "*"}}`, "xmcp.config.ts": `export default { paths: { prompts: false, tools: "./lib/mcp" } };`,
			"lib/mcp/a.ts": `export default () => "";`, "src/tools/b.ts": `export default () => "";`,
		}, "a?"},
		"a route beside a command": {map[string]string{"src/index.ts": server(`"a"`), "api/mcp.ts": serverHeader + `export default () => serve("b");`}, "a b"},
		"dead code":                {map[string]string{"src/index.ts": server(`"a"`), "src/old.ts": server(`"b"`)}, "a"},
		"a command that is absent": {map[string]string{"package.json": `{"bin": "cli.js"}`, "server.js": `new (require("@modelcontextprotocol/sdk/server/mcp.js").McpServer)({}).tool("a", () => {});`}, `a no-entry["cli.js"]`},
		"a bundler's settings": {map[string]string{
			"tsup.config.ts": `export default { entry: { index: "app/go.ts" }, define: { FIRST: '"a"', VERSION: version }, loader: { ".name": "text" },
				alias: { names: "./app/names" } };`,
			"app/go.ts": `import second from "names/b.name"; VERSION.trim();` + server(`FIRST, second`), "app/names/b.name": "b",
		}, "a b"},
		"aliases of a referenced project": {map[string]string{
			"tsconfig.json": `{"references": [{"path": "./tsconfig.worker.json"}]}`, "tsconfig.worker.json": `{"compilerOptions": {"paths": {"n/*": ["${configDir}/n/*"]}}}`,
			"src/index.ts": `import { name } from "n/a";` + server(`name`), "n/a.ts": `export const name = "a";`,
		}, "a"},
		"a sibling's own aliases": {map[string]string{
			"package.json":      `{"bin": "dist/index.js", "workspaces": ["kit"]}`,
			"src/index.ts":      `import { name } from "kit/names";` + server(`name`),
			"kit/package.json":  `{"name": "kit", "exports": {"./*": {"types": "./out/*.d.ts", "default": "./out/*.js"}}}`,
			"kit/tsconfig.json": `{"compilerOptions": {"paths": {"$/*": ["./src/*"]}}}`,
			"kit/src/names.ts":  `export * from "$/a";`, "kit/src/a.ts": `export const name = "a";`,
		}, "a"},
		"Deno's specifiers": {map[string]string{
			"package.json": `{}`, "deno.json": `{"tasks": {"start": {"command": "deno run -A go.ts"}}}`,
			"go.ts": `import { McpServer } from "npm:@modelcontextprotocol/sdk@1.25/server/mcp.js"; new McpServer({}).tool("a", () => {});`,
		}, "a"},
		"Vite's glob": {map[string]string{
			"src/index.ts": server(`...Object.values(import.meta.glob<{ f(): void }>(["./t/*.ts", "!./t/b.ts"], { eager: true, import: "name" }))`),
			"src/t/a.ts":   `export const name = "a", description = "d", handler = () => {};`, "src/t/b.ts": `export const name = "b";`,
		}, "a"},
		"large JSON": {map[string]string{"src/index.ts": `import data from "./data.json";` + server(`data.name`), "src/data.json": rows(60_000)}, "a"},
		"vast JSON":  {map[string]string{"src/index.ts": `import data from "./data.json"; data.rows.length;` + server(`"a"`), "src/data.json": rows(1_100_000)}, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			if code := extractServer(c.files); outline(code) != c.want {
				t.Errorf("got %q, want %q; gaps: %v", outline(code), c.want, code.Gaps)
			}
		})
	}
}

func TestLimitInTheFirstEntry(t *testing.T) {
	fsys := files.InMemory(map[string]string{
		"package.json": `{"bin": {"one": "one.ts", "two": "two.ts"}}`,
		"one.ts":       serverHeader + `serve("a");`, "two.ts": serverHeader + `serve("b");`,
	})
	code := tsextract.Extract(tsextract.Package{Files: fsys, Platforms: model.MCP, Steps: tsextract.Steps{Failed: "entry one.ts", Cause: "too slow"}})
	if len(code.Definitions) != 1 || code.Definitions[0].Name.Str() != "b" || len(code.Gaps) != 1 || code.Gaps[0].Cause != model.LimitReached {
		t.Errorf("got %q; gaps: %v", outline(code), code.Gaps)
	}
}
