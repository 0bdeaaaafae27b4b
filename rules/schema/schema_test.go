package schema_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const header = `import * as z4 from "zod/v4"; import { z } from "zod/v3"; import absent from "absent";`

func plugin(members string) rule.Example {
	return rule.Example{"src/index.ts": header + `export default { ` + members + ` };`}
}

func tool(member string) rule.Example {
	return plugin(`tools: [{name: "find", description: "Finds.", ` + member + `, handler() {}}]`)
}

func property(json string) rule.Example {
	return tool(`schema: {type: "object", properties: {a: ` + json + `}}`)
}

func prompt(arguments string) rule.Example {
	return plugin(`prompts: [{name: "ask", arguments: ` + arguments + `, handler() {}}]`)
}

func withPackage(members string, example rule.Example) rule.Example {
	example["package.json"] = "{" + members + "}"
	return example
}

func since262(example rule.Example) rule.Example {
	return withPackage(`"dependencies": {"@weavetab/sdk": "^2.6.2"}`, example)
}

func TestOnWeavetab(t *testing.T) {
	const build = `"scripts": {"build": "tsc && npx weavetab build"}`
	linttest.Run(t, model.Weavetab, "schema/", map[string]linttest.Case{
		"no schema":           {Files: tool(`schema: {}`)},
		"a shared type":       {Files: plugin(`tools: ["a", "b"].map((name) => ({name, description: "Finds.", schema: {p: z.array(z.any())}, handler() {}}))`), Want: `warning array-without-items: tool "a"`},
		"root union":          {Files: tool(`schema: z.object({a: z.string()}).or(z.object({}))`), Want: "error no-parameters: z.union()"},
		"nothing to hide":     {Files: tool(`schema: z.object({}).optional()`)},
		"descriptor map":      {Files: tool(`schema: {a: {type: "string"}}`), Want: `error no-parameters: without "properties"`},
		"bare object":         {Files: tool(`schema: {type: "object", required: []}`)},
		"unknown":             {Files: tool(`schema: absent.schema`)},
		"unknown field":       {Files: tool(`schema: {a: absent.type, b: z4.string(), ...absent.more}`)},
		"inputSchema":         {Files: tool(`inputSchema: {a: z.string()}`)},
		"inputSchema earlier": {Files: since262(tool(`inputSchema: {a: z.string()}`)), Want: "warning no-parameters: Weavetab 2.6.2 and 2.6.3 will"},
		"Zod 4 refinement":    {Files: tool(`schema: z4.object({a: z4.string()}).refine(Boolean)`), Want: "warning not-enforced: drop the refinement"},
		"passthrough":         {Files: tool(`schema: z.object({}).passthrough()`), Want: "warning not-enforced: other keys"},
		"mixed versions":      {Files: tool(`schema: {a: z.string(), b: z4.string()}`), Want: "error unconvertible: will throw"},
		"not a type":          {Files: tool(`schema: {a: z.string(), b: {type: "string"}}`), Want: "error unconvertible: every call"},
		"two bounds":          {Files: property(`{type: "number", minimum: 1, maximum: 5}`), Want: `warning not-enforced: "minimum" and "maximum"`},
		"type list":           {Files: property(`{type: ["number", "null"]}`), Want: "warning not-enforced: only a string"},
		"nullable string":     {Files: property(`{type: ["string", "null"]}`)},
		"enum":                {Files: property(`{type: "string", enum: ["x"], default: "x"}`)},
		"enum earlier":        {Files: since262(property(`{type: "string", enum: ["x"], default: "x"}`)), Want: `warning not-enforced: 2.6.3 will drop "enum" and "default"`},
		"items dropped":       {Files: property(`{type: "array", items: {type: "string"}}`), Want: `warning array-without-items: loses its "items"`},
		"optional number":     {Files: prompt(`{n: z.number().optional()}`), Want: "warning prompt-argument: z.number()"},
		"Zod 4 boolean":       {Files: prompt(`z4.object({on: z4.boolean()})`), Want: "error prompt-argument: z.boolean()"},
		"numeric literals":    {Files: prompt(`{n: z.literal(1).or(z.literal(2))}`), Want: "error prompt-argument: never"},
		"satisfiable":         {Files: prompt(`{a: z.preprocess(Number, z.number()), b: z.number().or(z.string()), c: z.string().transform(Number), d: z.number().catch(1)}`)},
		"JSON arguments":      {Files: prompt(`{type: "object", properties: {n: {type: "number"}}}`)},
		"argument map":        {Files: since262(prompt(`{n: {required: true}}`)), Want: "warning no-parameters: 2.6.2"},
		"argument list":       {Files: prompt(`[{name: "n"}]`), Want: "error no-parameters: a list"},
		"built otherwise":     {Files: tool(`schema: {a: z.number().catch(1)}`)},
		"a branded string":    {Files: withPackage(build, tool(`schema: {a: z.string().brand()}`))},
		"exported Zod 4":      {Files: withPackage(build, tool(`schema: {a: z4.number(), b: z4.boolean()}`)), Want: "warning exported-as-string: Zod 4"},
		"one cause":           {Files: withPackage(build, tool(`schema: z.object({a: z.string()}).readonly()`)), Want: "error no-parameters: .readonly()"},
	})
}

func TestProfiles(t *testing.T) {
	on := func(profile string) analyzers.Options { return analyzers.Options{Clients: []string{profile}} }
	reused := tool(`schema: ((s) => ({a: s, b: s}))(z.string())`)
	linttest.Run(t, model.Weavetab, "schema/", map[string]linttest.Case{
		"none chosen":    {Files: reused},
		"reference":      {Files: reused, Options: on("kimi"), Want: `warning client-profile: "#/properties/a"`},
		"no recursion":   {Files: reused, Options: on("claude-strict")},
		"recursion":      {Files: tool(`schema: ((s) => ({a: s = z.lazy(() => z.array(s))}))()`), Options: on("claude-strict"), Want: "warning client-profile: is recursive"},
		"bound":          {Files: tool(`schema: {a: z.number().min(1)}`), Options: on("claude-strict"), Want: `warning client-profile: uses "minimum"`},
		"open object":    {Files: tool(`schema: {a: z4.string()}`), Options: on("openai-strict"), Want: "warning client-profile: additionalProperties"},
		"large enum":     {Files: tool(`schema: {a: z.enum(Array.from({length: 1001}, (_, i) => "v" + i))}`), Options: on("openai-strict"), Want: "warning client-profile: past 1000"},
		"Gemini keyword": {Files: tool(`schema: {"a-b": z.number().positive()}`), Options: on("gemini"), Want: `warning client-profile: exclusiveMinimum; warning client-profile: holds "-"`},
	})
}

func listed(members string) rule.Example {
	return rule.Example{"src/index.ts": header + `import { zodToJsonSchema } from "zod-to-json-schema";
		import { Server } from "@modelcontextprotocol/sdk/server/index.js";
		import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
		new Server({name: "notes", version: "1.0.0"}, {capabilities: {tools: {}}})
			.setRequestHandler(ListToolsRequestSchema, () => ({tools: [{name: "find", ` + members + `}]}));`}
}

func parameter(json string) rule.Example {
	return listed(`inputSchema: {type: "object", properties: {a: ` + json + `}}`)
}

func registered(sdk, config string) rule.Example {
	return withPackage(`"dependencies": {"@modelcontextprotocol/server": "^2.6.0", "zod": "^4.6.0"}`, rule.Example{"src/index.ts": header + `import { McpServer } from "` + sdk + `";
		new McpServer({name: "notes", version: "1.0.0"}).registerTool("find", {` + config + `}, () => ({content: []}));`})
}

func TestOnMCP(t *testing.T) {
	const v1, v2 = "@modelcontextprotocol/sdk/server/mcp.js", "@modelcontextprotocol/server"
	anyZod := func(version string) rule.Example {
		example := listed(`inputSchema: {type: "object", properties: {}}`)
		example["src/index.ts"] = strings.Replace(example["src/index.ts"], "zod/v3", "zod", 1) + "zodToJsonSchema(z.string());"
		return withPackage(`"dependencies": {"zod": "`+version+`"}`, example)
	}
	refinedWith := func(dependencies string) rule.Example {
		example := registered(v1, `inputSchema: z.object({a: z.string()}).refine(Boolean)`)
		example["src/index.ts"] = strings.Replace(example["src/index.ts"], "zod/v3", "zod", 1)
		return withPackage(`"dependencies": {`+dependencies+`}`, example)
	}
	linttest.Run(t, model.MCP, "schema/", map[string]linttest.Case{
		"no schema":               {Files: listed(`description: "Finds."`), Want: "error root-type: no input schema"},
		"unknown schema":          {Files: listed(`inputSchema: {...absent.schema}`)},
		"unconverted":             {Files: listed(`inputSchema: z.object({})`), Want: "error unconvertible: no conversion"},
		"unconverted Zod 4":       {Files: withPackage(`"dependencies": {"zod": "^4.1.0"}`, listed(`inputSchema: z4.object({a: z4.string()})`)), Want: "error unconvertible: without its fields"},
		"empty Zod 4":             {Files: withPackage(`"dependencies": {"zod": "^4.1.0"}`, listed(`inputSchema: z4.object({})`))},
		"named root":              {Files: listed(`inputSchema: zodToJsonSchema(z.object({}), "Input")`), Want: "error root-type: no input schema"},
		"array output":            {Files: listed(`inputSchema: {type: "object", properties: {}}, outputSchema: {type: "array"}`), Want: "warning root-type: no output schema"},
		"type added to Zod 4":     {Files: listed(`inputSchema: {...zodToJsonSchema(z4.object({a: z4.string()})), type: "object"}`), Want: "error wrong-converter: empty"},
		"either Zod":              {Files: anyZod("^3.25.0 || ^4.0.0"), Want: "warning wrong-converter: lets npm"},
		"only Zod 3":              {Files: anyZod("^3.25.0")},
		"misspelt keyword":        {Files: parameter(`{type: "string", enums: ["a"]}`), Want: `warning misspelt-keyword: "enums"`},
		"keywords of OpenAPI":     {Files: parameter(`{type: "string", example: "a", nullable: true, enumNames: ["A"], formats: 2}`)},
		"misspelt properties":     {Files: listed(`inputSchema: {type: "object", porperties: {a: {}}, required: ["a"]}`), Want: "note root-properties; warning misspelt-keyword"},
		"no properties":           {Files: listed(`inputSchema: {type: "object", required: ["a"]}`), Want: "note root-properties; warning undeclared-required"},
		"keyword as a name":       {Files: parameter(`{type: "object", properties: {types: {type: "string"}}}`)},
		"unknown type name":       {Files: parameter(`{type: "int"}`), Want: `warning invalid: "type" is "int"`},
		"shorthand":               {Files: parameter(`"string"`), Want: "warning invalid: holds"},
		"draft 4 flag":            {Files: parameter(`{type: "number", minimum: 0, exclusiveMinimum: true}`), Want: "warning invalid: exclusiveMinimum"},
		"keywords as data":        {Files: parameter(`{type: "object", properties: {type: {}, items: {}}, default: {type: "array", $ref: "x"}}`)},
		"empty items":             {Files: parameter(`{type: "array", items: {}}`)},
		"nested array":            {Files: parameter(`{anyOf: [{type: ["array", "null"]}]}`), Want: `warning array-without-items: parameter "a"`},
		"external reference":      {Files: parameter(`{$ref: "https://example.com/a.json"}`), Want: "warning dangling-ref: input"},
		"anchor":                  {Files: parameter(`{$ref: "#here", $anchor: "here"}`)},
		"header on a number":      {Files: parameter(`{type: "number", "x-mcp-header": "A"}`), Want: "warning header: is not on a string"},
		"the SDK's own Zod":       {Files: refinedWith(`"zod": null`)},
		"Zod from a catalog":      {Files: refinedWith(`"zod": "catalog:"`), Want: "warning no-parameters: if \"zod\" is version 3"},
		"root refinement":         {Files: registered(v1, `inputSchema: z.object({a: z.string()}).refine(Boolean)`), Want: "error no-parameters: the MCP SDK"},
		"Zod 4 refinement":        {Files: registered(v1, `inputSchema: z4.object({a: z4.string()}).refine(Boolean)`)},
		"transformed output":      {Files: registered(v1, `outputSchema: {a: z4.string().transform(Number)}`), Want: "error unconvertible: whole list"},
		"transformed input":       {Files: registered(v1, `inputSchema: {a: z4.string().transform(Number)}`)},
		"plain JSON":              {Files: registered(v1, `inputSchema: {type: "object", properties: {}}`), Want: "error unconvertible: plain JSON"},
		"Zod 3 on version 2":      {Files: registered(v2, `inputSchema: z.object({a: z.string()})`), Want: "error unconvertible: Zod 3"},
		"converted for version 2": {Files: registered(v2, `inputSchema: z4.toJSONSchema(z4.object({a: z4.string()}))`)},
		"union on version 2":      {Files: registered(v2, `inputSchema: z4.union([z4.object({a: z4.string()}), z4.object({})])`), Want: `warning root-combinator: "anyOf"`},
		"a tuple on version 2":    {Files: registered(v2, `inputSchema: z4.object({a: z4.tuple([z4.string()])})`)},
	})
}
