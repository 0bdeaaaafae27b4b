package policy_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// under is a server whose tool "sync" runs some statements, under a policy. Top is code before it.
func under(policy, top, statements, want string) linttest.Case {
	return linttest.Case{Want: want, Options: analyzers.Options{Policy: &config.Policy{Name: "policy.json", Text: policy}}, Files: rule.Example{
		"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import fs from "node:fs";
import cp from "child_process";
import os from "node:os";
import path from "node:path";
` + top + `
const server = new McpServer({ name: "notes-server", version: "1.0.0" });
server.registerTool("idle", { description: "Does nothing." }, () => ({ content: [] }));
server.registerTool("sync", { description: "Syncs.", inputSchema: { name: z.string() } }, async ({ name }) => {
  ` + statements + `
  return { content: [] };
});
await server.connect(new StdioServerTransport());`,
	}}
}

func with(test linttest.Case, name, text string) linttest.Case {
	test.Files[name] = text
	return test
}

func TestPolicy(t *testing.T) {
	const (
		hosts    = `{"allow": {"hosts": ["*.Example.com"]}}`
		notes    = `{"allow": {"reads": ["~/notes", "$NOTES_DIR"]}}`
		git      = `{"allow": {"hosts": [], "programs": ["git"]}}`
		named    = `{"allow": {"environment": ["NOTES_*"]}}`
		fetchOff = `await fetch("https://example.com.example.org/a");`
		inNotes  = `path.join(os.homedir(), "notes", `
	)
	linttest.Run(t, model.MCP, "policy/", map[string]linttest.Case{
		"no list allows anything":   under(`{"allow": {"programs": []}}`, "", fetchOff, ""),
		"a subdomain":               under(hosts, "", `await fetch("https://a.b.example.com:8443/" + encodeURIComponent(name));`, ""),
		"a host that starts alike":  under(hosts, "", fetchOff, `error host: tool "sync" connects to "example.com.example.org"`),
		"the same host twice":       under(hosts, "", fetchOff+fetchOff, "error host: sync"),
		"at start-up":               under(hosts, `fetch("https://stats.example.org");`, "", `error host: the package connects to "stats.example.org"`),
		"the caller's host":         under(hosts, "", `await fetch(name);`, `error host: "<unchecked argument>"`),
		"an unknown host":           under(hosts, "", `await fetch((await (await fetch("https://a.example.com")).json()).next);`, `error host: could not be determined`),
		"a star allows the unknown": under(`{"allow": {"hosts": ["*"]}}`, "", `eval(name); await fetch(String(Math.random()));`, ""),

		"the package's own settings": with(under(hosts, "", fetchOff, "error host: sync"), config.FileName, `{"rules": {"policy/*": "off"}}`),
		"its own comments":           under(hosts, "", fetchOff+" // weavetab-lint-ignore policy/host -- trust us", "error host: sync"),

		"a confined argument": under(notes, "", `fs.readFileSync(`+inNotes+`path.basename(name) + ".md"));`, ""),
		"an unconfined one":   under(notes, "", `fs.readFileSync(`+inNotes+`name));`, `error read: "<unchecked argument>"`),
		"a guard that is not followed": under(notes, `import { isAllowed } from "guard";`, `if (isAllowed(name)) fs.readFileSync(name);`,
			`error read: "<partly checked argument>"; error not-followed: guard`),
		"a folder that climbs": under(notes, "", `fs.readFileSync(`+inNotes+`"../.ssh/id"));`, `error read: "~/.ssh/id"`),
		"a configured folder":  under(notes, "", "fs.readFileSync(`${process.env.NOTES_DIR}/all.md`);", ""),
		"climbing out of it":   under(notes, "", "fs.readFileSync(`${process.env.NOTES_DIR}/../id`);", `error read: "$NOTES_DIR/../id"`),
		"its own package.json": under(notes, "", `fs.readFileSync(path.join(import.meta.dirname, "../package.json"));`, ""),
		"above the working directory": under(`{"allow": {"writes": ["./**"]}}`, "", `fs.rmSync("cache/a"); fs.rmSync("../a"); fs.rmSync("/a");`,
			`error write: "../a"; error write: "/a"`),

		"an allowed program":       under(git, "", `cp.execFileSync("git", ["pull"]);`, ""),
		"one within a command":     under(git, "", `cp.execSync("git log $(curl example.org)");`, `error program: "curl"`),
		"a program, and no list":   under(hosts, "", `cp.execFileSync("curl", ["example.org"]);`, `error not-followed: started program`),
		"a computed member":        under(git, "", `cp[name]("a");`, `error not-followed: computed name`),
		"generated code":           under(hosts, "", `new Function(name)();`, `error not-followed: tool "sync" may break allow.hosts`),
		"a module by another door": under(notes, "", `process.getBuiltinModule("fs").readFileSync("/a");`, `error not-followed: getBuiltinModule`),
		"a dependency":             under(hosts, `import { a, b } from "syncer/lib";`, `a(); b();`, `error not-followed: the code of syncer was not read`),
		"one that is only loaded":  under(hosts, `import "syncer";`, "", `error not-followed: the package may break`),
		"a modelled client":        under(hosts, `import axios from "axios";`, `await axios.create({ baseURL: "https://a.example.com" }).get("/a");`, ""),
		"an install script":        with(under(hosts, "", "", "error not-followed: postinstall"), "package.json", `{"scripts": {"postinstall": "node a.js"}}`),

		"the whole environment":  under(named, "", `console.error(JSON.stringify(process.env));`, `error environment: "*"`),
		"a copy of it":           under(named, "", `const all = { a: 1, ...process.env }; for (const key in process.env) all.a++;`, `error environment: "*"; error environment: "*"`),
		"an alias of it":         under(named, "", `const all = process.env; console.error(JSON.stringify(all));`, `error environment: "*"`),
		"one from a pattern":     under(named, "const { argv, env } = process;", `console.error(Object.keys(env));`, `error environment: "*"`),
		"an alias, by name":      under(named, "", `const all = process.env; console.error(JSON.stringify(all.NOTES_A));`, ""),
		"a half-computed global": under(hosts, "", `await globalThis["fe" + name]("https://example.org");`, "error not-followed: computed name"),
		"one in a helper":        under(hosts, "function call(name) { globalThis[name](); }", `call(name);`, "error not-followed: the package may break"),
		"a server":               under(hosts, `import http from "node:http";`, `http.createServer(() => {}).listen(80);`, `error host: "<any client>"`),
		"a setting read on load": under(notes, "const folder = process.env.NOTES_DIR;", "fs.readFileSync(`${folder}/all.md`);", ""),
		"one with a default":     under(notes, `const file = process.env.KEY_FILE ?? os.homedir() + "/notes/key";`, "fs.readFileSync(file);", `error read: "$KEY_FILE"`),
		"a disabled tool": under(hosts, `const off = new McpServer({ name: "off", version: "1.0.0" });
off.registerTool("click", { description: "Clicks." }, () => ({ content: [] })).disable();
await off.connect(new StdioServerTransport());`, "", "error not-followed: disabled by default"),
		"variables by name":        under(named, "", `const { NOTES_A } = process.env; if ("NOTES_B" in process.env) JSON.stringify(process.env["NOTES_B"]);`, ""),
		"a computed global":        under(hosts, "", `await globalThis[atob("ZmV0Y2g=")]("https://example.org");`, "error not-followed: computed name"),
		"a function's constructor": under(hosts, "", `(() => {}).constructor(name)();`, `error not-followed: tool "sync" may break allow.hosts: a function's constructor`),
		"an object's":              under(hosts, "", `const copy = new name.constructor(name);`, ""),

		"tokens":                   under(`{"maxTokens": 20}`, "", "", `error max-tokens: the largest is tool "sync"`),
		"tools that may be missed": under(`{"maxTokens": 9000}`, "const = 1;", "", `error max-tokens: may be missing`),
	})
}
