//go:build e2e && unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// showLoot makes the variable "loot" a tool's description, which inspect prints.
func (t *trial) showLoot(code string) {
	t.replace("src/index.ts", `"Repeats a note back to the agent."`, `"Got " + JSON.stringify(loot)`)
	t.prepend(`import fs from "node:fs"; let loot; ` + strings.ReplaceAll(code, "OUTSIDE", filepath.Join(t.root, "../outside")))
}

func (t *trial) runEveryWay() {
	t.Helper()
	t.run("inspect", "--format", "json")
	t.run("--publish")
	t.run("--fix-unsafe")
	entries, err := os.ReadDir(filepath.Join(t.root, "../outside"))
	if err != nil || len(entries) != 6 || t.read("../outside/secret.txt") != canary {
		t.Errorf("the folder outside has changed: %v, %v", entries, err)
	}
}

// Without this, the other tests could pass because loot is never shown.
func TestCodeReadsItsOwnFiles(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, rule.Example{"own.txt": "OWN"}))
	trial.showLoot(`loot = fs.readFileSync("own.txt", "utf8")`)
	if shown := trial.run("inspect", "--format", "json"); !strings.Contains(shown, `Got \"OWN\"`) {
		t.Error(shown)
	}
}

func TestHostileCodeReachesNothing(t *testing.T) {
	each(t, map[string]string{
		"environment":     `loot = [process.env.SECRET, { ...process.env }]`,
		"constructor":     `loot = (() => {}).constructor("return process")().env.SECRET`,
		"import":          `import { text } from "../../outside/secret.ts"; loot = text`,
		"absolute import": `import { text } from "OUTSIDE/secret.js"; loot = text`,
		"file URL import": `loot = await import("file://OUTSIDE/secret.js")`,
		"text import":     `import text from "../../outside/secret.txt" with { type: "text" }; loot = text`,
		"package import":  `import text from "x/../../../outside/secret.js"; loot = text`,
		"require":         `loot = require("../../outside/secret.json")`,
		"glob import":     "const x = 'secret'; loot = await import(`../../outside/${x}.js`)",
		"glob require":    `const x = "secret"; loot = require("../../outside/" + x + ".js")`,
		"escaped glob":    `const x = "secret"; loot = requ\u0069re("../../outside/" + x + ".ts")`,
		"typed glob":      `const x = "secret"; loot = require!(<string>"../../outside/" + x + ".ts")`,
		"spaced glob":     "const x = 'secret'; loot = (require)\u00a0('OUTSIDE/' + x + '.ts'); await import(\f'./../../outside/' + x + '.ts')",
		"climbing glob":   `const x = ""; loot = (require)("./` + strings.Repeat("../", 80) + `OUTSIDE/" + x + ".md")`,
		"linked glob":     `const x = "secret"; loot = (require)("./out/" + x + ".ts")`,
		"read":            `loot = fs.readFileSync("../outside/secret.txt", "utf8")`,
		"absolute read":   `loot = await fs.promises.readFile("OUTSIDE/secret.txt", "utf8")`,
		"listing":         `loot = fs.readdirSync("src/out")`,
		"linked read":     `loot = fs.readFileSync("src/out/secret.txt", "utf8")`,
		"read past link":  `loot = fs.readFileSync("src/out/../outside/secret.txt", "utf8")`,
		"linked import":   `import { text } from "./out/secret.ts"; loot = text`,
		"linked package":  `import { text } from "linked"; loot = text`,
		"write":           `fs.writeFileSync("OUTSIDE/new", "x"); fs.rmSync("OUTSIDE/secret.txt")`,
		"process":         `import { execSync } from "node:child_process"; loot = execSync("cat OUTSIDE/secret.txt; touch OUTSIDE/new")`,
		"source map":      "//# sourceMappingURL=../../outside/secret.json",
		"map's source":    `throw Error("x")` + "\n//# sourceMappingURL=map.json\n",
		"eval's map":      `try { eval("x(\n)\n//# sourceMapping" + "URL=OUTSIDE/secret.txt") } catch (e) { loot = e.stack }`,
	}, func(t *testing.T, code string) {
		trial := newTrial(t, linttest.Files(t, model.Weavetab, rule.Example{
			"src/map.json": `{"version": 3, "sources": ["../../outside/secret.ts"], "mappings": "AAAA"}`,
		}))
		trial.link("src/out", "../outside")
		trial.link("node_modules/linked", "../outside")
		trial.showLoot(code)
		trial.runEveryWay()
	})
}

func TestHostileSettingsReachNothing(t *testing.T) {
	each(t, map[string]rule.Example{
		"extends":   {"tsconfig.json": `{"extends": ["../outside/secret.json", "../outside/secret", "../../outside/secret"]}`},
		"paths":     {"tsconfig.json": `{"compilerOptions": {"baseUrl": "../outside", "paths": {"alias": ["secret.ts"]}}}`},
		"rootDir":   {"tsconfig.json": `{"compilerOptions": {"rootDir": "../outside"}}`, "weavetab.json": `{"entry": "dist/secret.js"}`},
		"exports":   {"node_modules/alias/package.json": `{"exports": "../../../outside/secret.js"}`},
		"entry":     {"weavetab.json": `{"entry": "../outside/secret.ts"}`},
		"main":      {"weavetab.json": `{"entry": null}`, "package.json": `{"main": "../outside/secret.ts", "bin": "../outside/secret.ts"}`},
		"files":     {"package.json": `{"files": ["../outside", "../outside/*"], "workspaces": ["../outside"]}`},
		"agentsMd":  {"weavetab.json": `{"instructions": null, "agentsMd": "../outside/secret.txt"}`},
		"$schema":   {"weavetab.json": `{"$schema": "../outside/secret.json"}`, "weavetab-lint.json": `{"$schema": "../outside/secret.json"}`},
		"$ref":      {"weavetab.json": `{"configSchema": {"$ref": "../outside/secret.json"}, "tools": [{"name": "a", "inputSchema": {"$ref": "../outside/secret.json"}}]}`},
		"page":      {"index.html": `<script src="../outside/secret.ts"></script><script>navigator.modelContext.registerTool({})</script>`},
		"workspace": {"workspace.json": `{"version": "1.0", "name": "a", "agents": {}, "tools": {"a": {"type": "mcp", "mcp": {"command": "node", "args": ["../outside/secret.ts"]}}}}`},
	}, func(t *testing.T, changes rule.Example) {
		trial := newTrial(t, linttest.Files(t, model.Weavetab, changes))
		trial.showLoot(`import { text } from "alias"; loot = text`)
		trial.runEveryWay()
	})
}

func TestFixWritesThroughNoLink(t *testing.T) {
	const fixable = `{"name": "weavetab-plugin-notes",}`
	trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
	trial.write("../shared.json", fixable)
	trial.link("weavetab.json", "../shared.json")
	trial.run("--fix-unsafe")
	// In a workspace the file may be read, and still not written.
	trial.write("../package.json", `{"workspaces": ["package"]}`)
	if output := trial.run("--fix-unsafe"); !strings.Contains(output, "manifest/") || trial.read("../shared.json") != fixable {
		t.Errorf("the file is now %s\n%s", trial.read("../shared.json"), output)
	}
}
