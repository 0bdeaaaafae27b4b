// Package synth makes up Weavetab plugins and MCP servers of any size from a seed, for benchmarks and load tests.
package synth

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Plugin describes a package. The same description always gives the same files.
type Plugin struct {
	Seed  uint64
	Tools int
	// Faulty leaves out the grants, and has the manifest disagree with the code about each tool in three ways.
	Faulty bool
}

// Entry is the file that imports all the others.
const Entry = "src/index.ts"

// Files returns the text of each file, by its name. There is no build output among them.
func (p Plugin) Files() map[string]string {
	random := rand.New(rand.NewPCG(p.Seed, 0))
	name := fmt.Sprintf("weavetab-plugin-%s-%d", pick(random, nouns), p.Seed)
	code := newModules(random, p.Tools, toolImports)
	files := code.files
	files["README.md"], files["src/shared.ts"] = readme(name), sharedModule
	files[Entry] = fmt.Sprintf(entryModule, code.imports, name, code.spreads)
	var listed []object
	for _, t := range code.tools {
		listed = append(listed, t.listing(p.Faulty))
	}

	permissions := object{}
	if !p.Faulty {
		permissions["tools"] = object{"add": true, "reason": "Adds the tools for records"}
		permissions["network"] = object{"domains": []string{"api.example.com"}, "reason": "Reads the records"}
	}
	files["weavetab.json"] = indented(object{
		"name": name, "description": "Keeps records for an agent.", "entry": "dist/index.js",
		"instructions": "Look a record up before you change it.", "permissions": permissions, "tools": listed,
	})
	files["package.json"] = indented(object{
		"name": name, "version": "1.0.0", "description": "Keeps records for an agent.", "license": "MIT", "type": "module",
		"main": "dist/index.js", "files": []string{"dist", "weavetab.json"}, "engines": object{"node": ">=22.12.0"},
		"dependencies": object{"@weavetab/sdk": "^2.6.4"},
	})
	return files
}

func readme(name string) string { return "# " + name + "\n\nKeeps records for an agent.\n" }

type object = map[string]any

func indented(value object) string {
	text, _ := json.MarshalIndent(value, "", "  ") // it holds only strings, numbers and their collections
	return strings.ReplaceAll(string(text), `\u003e`, ">") + "\n"
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

const entryModule = `import { definePlugin } from "@weavetab/sdk";
%s
export default definePlugin({
  name: %q,
  async onLoad(ctx) {
    const tools = [
%s    ];
    for (const tool of tools) {
      ctx.mcp.registerTool(tool);
    }
  },
});
`

const toolImports = `import { defineTool, z } from "@weavetab/sdk";
import { request, store, table } from "../shared.js";
`

const sharedModule = `export interface Row {
  id: string;
  fields: Record<string, unknown>;
}

export const store = new Map<string, Row>();

export function table(rows: Row[]): string {
  if (rows.length === 0) return "Nothing was found.";
  return rows.map((row) => ` + "`${row.id}: ${JSON.stringify(row.fields)}`" + `).join("\n");
}

export async function request(collection: string, id: string): Promise<Row[]> {
  const response = await fetch(` + "`https://api.example.com/${collection}?id=${encodeURIComponent(id)}`" + `);
  if (!response.ok) throw new Error(` + "`The service answered ${response.status}.`" + `);
  return (await response.json()) as Row[];
}
`
