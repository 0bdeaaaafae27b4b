package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// startingServer is a stdio server that tsc builds, with some statements and pairs of a file's name and text.
func startingServer(statements string, more ...string) rule.Example {
	example := rule.Example{
		"package.json":  `{"scripts": {"build": "tsc"}}`,
		"tsconfig.json": `{"compilerOptions": {"module": "NodeNext"}}`,
		"src/index.ts": `#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import fs from "node:fs";
import path from "node:path";
import { spawn } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
const server = new McpServer({ name: "notes-server", version: "1.0.0" });
server.registerTool("note_count", { description: "Counts the notes." }, () => ({ content: [] }));
const self = fileURLToPath(import.meta.url), start = () => {};
await server.connect(new StdioServerTransport());
` + statements,
	}
	for i := 0; i < len(more); i += 2 {
		example[more[i]] = more[i+1]
	}
	return example
}

func TestNodesRulesBindOnlyWhatNodeGets(t *testing.T) {
	const json, data = `import data from "./a.json"; data.a;`, `{"a": 1}`
	launcher := func(text string) rule.Example {
		return startingServer("", "package.json", `{"bin": {"notes-server": "cli.js"}, "scripts": {"build": "tsup"}}`, "cli.js", text, "src/a.json", data)
	}
	linttest.Run(t, model.MCP, "runtime/", map[string]linttest.Case{
		"compiled":       {Files: startingServer(json, "src/a.json", data), Want: "error import: the server will not start"},
		"bundled":        {Files: startingServer(json, "src/a.json", data, "package.json", `{"scripts": {"build": "tsc && tsup"}}`)},
		"as CommonJS":    {Files: startingServer(json, "src/a.json", data, "package.json", `{"type": null, "scripts": {"build": "tsc"}}`)},
		"loaded later":   {Files: startingServer(`export const f = () => import("./b.js");`, "src/b.ts", json, "src/a.json", data), Want: "warning import"},
		"an old Node":    {Files: startingServer(`import a from "./a.json" assert { type: "json" }; a.a;`, "src/a.json", data, "package.json", `{"engines": {"node": "20.x"}, "scripts": {"build": "tsc"}}`), Want: "warning import"},
		"types":          {Files: startingServer(`import { PathLike, statSync } from "fs"; statSync("/" as PathLike);`)},
		"a newer Node":   {Files: startingServer(`import { teleport } from "node:fs"; export const f = () => teleport();`), Want: "warning import: teleport"},
		"import-require": {Files: startingServer(`import os = require("os"); os.EOL;`)},
		"in a function":  {Files: startingServer(`export const f = () => require("os");`), Want: `warning module-scope: "require"`},
		"tsc's CommonJS": {Files: startingServer("", "tsconfig.json", `{"compilerOptions": {"module": "CommonJS"}}`), Want: "error module-format: is CommonJS"},
		"under Bun":      {Files: launcher("#!/usr/bin/env bun\nimport \"./src/index.ts\"; import \"./src/a.json\";")},
		"under a hook":   {Files: launcher("#!/usr/bin/env node\nimport \"tsx\"; await import(\"./src/index.ts\");")},
	})
}

func TestMainModule(t *testing.T) {
	const fails = "error main-module"
	linttest.Run(t, model.MCP, "runtime/", map[string]linttest.Case{
		"through constants":      {Files: startingServer(`const script = process.argv[1] ?? ""; const isMain = path.resolve(script) === self; if (isMain) start();`), Want: fails},
		"glued":                  {Files: startingServer("if (import.meta.url === `file://${process.argv[1]}`) start();"), Want: fails},
		"after a test":           {Files: startingServer(`if (process.argv[1] && pathToFileURL(process.argv[1]).href === import.meta.url) start();`), Want: fails},
		"or by its name":         {Files: startingServer(`if (process.argv[1] === self || process.argv[1]?.endsWith("notes-server")) start();`)},
		"or by a setting":        {Files: startingServer(`const isMain = process.argv[1] === self; if (isMain || process.env.START) start();`)},
		"in another file":        {Files: startingServer(`import "./b.js";`, "src/b.ts", `if (process.argv[1] === import.meta.filename) console.error("alone");`)},
		"taken apart":            {Files: startingServer(`const [, script] = process.argv; if (script === self) start();`), Want: fails},
		"another argument":       {Files: startingServer(`const [, file] = process.argv.slice(1); if (file === self) start();`)},
		"by its file's name":     {Files: startingServer(`if (process.argv[1]?.endsWith("index.js")) start();`), Want: "warning main-module"},
		"by either name":         {Files: startingServer(`if (process.argv[1].endsWith("index.js") || process.argv[1].endsWith("notes-server")) start();`)},
		"by the URL's end":       {Files: startingServer(`if (import.meta.url.endsWith(process.argv[1])) start();`), Want: "warning main-module"},
		"a test of the language": {Files: startingServer(`if (process.argv[1].endsWith(".ts")) start();`)},
		"no command":             {Files: startingServer(`if (process.argv[1] === self) start();`, "package.json", `{"bin": null, "scripts": {"start": "node dist/index.js"}}`)},
	})
}

func TestStartingAndStayingUp(t *testing.T) {
	const folder, timer = "warning working-directory", "warning lingering-timer"
	linttest.Run(t, model.MCP, "runtime/", map[string]linttest.Case{
		"a default folder":        {Files: startingServer(`const dir = process.env.DIR || path.resolve("logs"); if (!fs.existsSync(dir)) fs.mkdirSync(dir);`), Want: folder},
		"a relative folder":       {Files: startingServer(`fs.mkdirSync("./logs");`), Want: folder},
		"beside the module":       {Files: startingServer(`fs.mkdirSync(path.join(path.dirname(self), "..", "logs"));`)},
		"a caught failure":        {Files: startingServer(`try { fs.mkdirSync("logs"); } catch {}`)},
		"a folder in a field":     {Files: startingServer(`new (class { constructor() { this.dir = path.join(process.cwd(), "logs"); fs.mkdirSync(this.dir); } })();`), Want: folder},
		"a caller that catches":   {Files: startingServer(`const make = (dir) => fs.mkdirSync(dir); try { make(path.join(process.cwd(), "logs")); } catch {}`)},
		"only a signal ends it":   {Files: startingServer(`function f() { const t = setInterval(start, 9); process.on("SIGINT", () => { clearInterval(t); process.exit(0); }); } f();`), Want: timer},
		"pino-pretty":             {Files: startingServer(`import pino from "pino"; pino({ transport: { target: "pino-pretty" } });`), Want: "warning stdout: pino"},
		"pino-pretty, redirected": {Files: startingServer(`import pino from "pino"; pino({ transport: { target: "pino-pretty", options: { destination: 2 } } });`)},
		"a timer in a class":      {Files: startingServer(`new (class { constructor() { setInterval(start, 1000); } })();`), Want: timer},
		"a timer that ends":       {Files: startingServer(`const poll = setInterval(() => clearInterval(poll), 1000);`)},
		"a timer for a while":     {Files: startingServer(`async function f() { const t = setInterval(start, 9); await start(); clearInterval(t); } f();`)},
		"input is watched":        {Files: startingServer(`setInterval(start, 1000); process.stdin.on("end", () => process.exit(0));`)},
		"pino":                    {Files: startingServer(`import pino from "pino"; pino({ level: "info" });`), Want: "warning stdout: pino"},
		"consola":                 {Files: startingServer(`import { consola } from "consola"; consola.info("Ready"); consola.success("Done");`), Want: "warning stdout: consola"},
		"consola's warnings":      {Files: startingServer(`import consola from "consola"; consola.warn("No notes");`)},
		"consola, redirected":     {Files: startingServer(`import { consola } from "consola"; consola.options.stdout = process.stderr; consola.info("Ready");`)},
		"pino, redirected":        {Files: startingServer(`import pino from "pino"; pino(pino.destination(2)); pino({}, process.stderr);`)},
		"a template to load":      {Files: startingServer("export const f = (name) => import(`${path.dirname(self)}/${name}.js`);"), Want: "warning windows: absolute path"},
		"a URL to load":           {Files: startingServer("export const f = (name) => import(new URL(name, import.meta.url).href);")},
		"npx by its own name":     {Files: startingServer(`spawn("npx.cmd", ["a"]);`), Want: `warning windows: "npx"`},
		"a real program":          {Files: startingServer(`spawn("git", ["status"]);`)},
		"not for Windows":         {Files: startingServer(`spawn("npm", []);`, "package.json", `{"os": ["darwin"]}`)},
	})
}
