package webmcp_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp"
)

type app = map[string]string

// In these tests TOOL(name) is a tool object, ADD(name) registers one natively, and KIT is the package.
var (
	toolMacro = regexp.MustCompile(`TOOL\(([^()]*)\)`)
	macros    = strings.NewReplacer("KIT", "@vampaz/webmcp-kit")
	addMacro  = regexp.MustCompile(`ADD\(([^()]*)\)`)
)

func extract(sources app) *model.Code { return extractFrom(sources, false) }

func extractFrom(sources app, built bool) *model.Code {
	expanded := app{}
	for name, text := range sources {
		text = addMacro.ReplaceAllString(macros.Replace(text), "document.modelContext.registerTool(TOOL($1))")
		expanded[name] = toolMacro.ReplaceAllString(text, `{ name: $1, description: "Does it.", inputSchema: { type: "object" }, execute() {} }`)
	}
	fsys := files.InMemory(expanded)
	return webmcp.Extract(fsys, entry.NewLayout(fsys, "."), "", built)
}

// summary lists the names in order, with "?" after a conditional one, and then a "!" for each gap.
func summary(code *model.Code) string {
	var parts []string
	for _, d := range code.Definitions {
		if d.Name.Type() != jsontree.Unknown {
			parts = append(parts, cmp.Or(d.Name.Str(), "(nameless)")+map[bool]string{true: "?"}[d.Conditional])
		}
	}
	slices.Sort(parts)
	return strings.Join(append(parts, slices.Repeat([]string{"!"}, len(code.Gaps))...), " ")
}

func TestTools(t *testing.T) {
	for name, test := range map[string]struct {
		app  app
		want string
	}{
		"classic scripts share their names": {app{
			"index.html": `<script src="names.js"></script><script>function add(n) { ADD(n) }</script><script src="/use.js?v=2"></script><script>add(NAMES[1])</script>`,
			"names.js":   `const NAMES = ["a", "b"]`,
			"use.js":     `ADD(NAMES[0])`,
		}, "a b"},
		"inline modules keep theirs apart": {app{"a.html": `<script type="module">const n = "a"; ADD(n)</script><script type="module">const n = "b"; ADD(n)</script>`}, "a b"},
		"inline module with a helper": {app{
			"a.html": `<script type="module">import { add } from "./add.js"; add(TOOL("a"))</script>`,
			"add.js": `export const add = (tool) => document.modelContext.registerTool(tool)`,
		}, "a"},
		"data blocks and comments": {app{"a.html": `<!-- <script>ADD("x")</script> --><script type="text/plain">ADD("y")</script><script>ADD("a")</script>`}, "a"},
		"a server's template":      {app{"a.html": `<script>const user = {{ user|json }}; ADD("a")</script>`}, "!"},
		"past code that throws":    {app{"a.js": `const { x } = [].at(0).y; L.map("m").on("load"); function f() { const a = null.b; ADD("a") } f(); ADD("b")`}, "a b"},
		"past a walk up the DOM":   {app{"a.js": `for (let n = document.body; n !== null; n = n.parentNode) {} ADD("a")`}, "a"},
		"past the page's address":  {app{"a.js": `JSON.parse(atob(new URLSearchParams(location.search).get("s"))); ADD("a")`}, "a"},
		"events, promises, timers": {app{"a.js": `addEventListener("load", () => ADD("a")); window.onclick = function () { ADD("b") };
			fetch("/x").then((r) => r.json()).then(() => ADD("c")); setInterval(() => { ADD("d") }, 9); window.api?.ready().then(() => ADD("e"))`}, "a b c d e"},
		"an awaited event":             {app{"a.js": `await new Promise((done) => addEventListener("load", done)); const n = await Promise.resolve("a").then(String); ADD(n)`}, "a"},
		"a retry":                      {app{"a.js": `const t = TOOL("a"); try { document.modelContext.registerTool(t, {}) } catch { document.modelContext.provideContext({ tools: [t] }) }`}, "a"},
		"a flag against running twice": {app{"a.js": `if (!window.done) { window.done = true; ADD("a") }`}, "a"},
		"both versions of the API": {app{"a.js": `const mc = navigator.modelContext, tools = [TOOL("a")];
			if (mc.registerTool) tools.forEach((t) => mc.registerTool(t)); else mc.provideContext({ tools })`}, "a"},
		"provideContext":         {app{"a.js": `if ("modelContext" in window.navigator) window.navigator.modelContext.provideContext({ tools: [TOOL("a"), TOOL("b")] })`}, "a b"},
		"behind a setting":       {app{"a.js": `const make = () => (TOOL("b")), tools = [TOOL("a")]; if (localStorage.beta === "1") ADD("c"); if (localStorage.getItem("x")) tools.push(make()); for (const t of tools) navigator.modelContext.registerTool(t)`}, "a b? c?"},
		"classes and objects":    {app{"a.ts": `export class A { #n = "a"; start() { this.#go() } #go() { ADD(this.#n) } static s() { ADD("s") } f = () => ADD("f") } export default { n: "o", mounted() { ADD(this.n) } }`}, "a f o s"},
		"a helper's callers":     {app{"lib/add.ts": `export function add(t) { document.modelContext?.registerTool(t) }`, "src/tools.ts": `export const all = [TOOL("a")]`, "src/main.ts": `import { add } from "../lib/add"; import { all } from "./tools"; all.forEach(add)`}, "a"},
		"a helper behind a test": {app{"a.js": `function add(t) { document.modelContext.registerTool(t) } if (location.hash === "#x") add(TOOL("a"))`}, "a?"},
		"a context that is passed in": {app{
			"tools.js": `export function install(mc) { mc.registerTool(TOOL("a")) }`,
			"main.js":  `import { install } from "./tools.js"; install(document.modelContext)`,
		}, "a"},
		"a component's other users": {app{
			"Table.jsx": `export function Table({ of = "rows" }) { ADD("sort_" + of) } export const Plain = () => <Table />`,
			"Tags.jsx":  `import { Table } from "./Table"; export const Tags = () => <Table of="tags" />`,
		}, "sort_rows sort_tags"},
		"a helper without callers":   {app{"a.js": `export function add(t) { document.modelContext.registerTool(t) }`}, "!"},
		"tools from the network":     {app{"a.js": `fetch("/t").then((r) => r.json()).then((all) => all.forEach((t) => document.modelContext.registerTool(t)))`}, "!"},
		"an unknown receiver":        {app{"a.js": `import { mc } from "polyfill"; mc.registerTool(TOOL("a"))`}, "!"},
		"an argument that throws":    {app{"a.js": `document.modelContext.registerTool(null.tool); ADD("a")`}, "a !"},
		"a form in a string":         {app{"a.js": "document.body.innerHTML = `<form toolname=\"a\"></form>`"}, "!"},
		"another template language":  {app{"a.php": `<form toolname="a"></form>`}, "!"},
		"tests and other packages":   {app{"a.test.js": `ADD("x")`, "suite.js": `import { it } from "vitest"; ADD("v")`, "e2e/b.js": `ADD("y")`, "sub/package.json": `{}`, "sub/c.js": `ADD("z")`, "dist/d.js": `ADD("w")`, "a.js": `ADD("a")`}, "a"},
		"a broken file off the path": {app{"broken.js": `let = = 1`, "a.js": `ADD("a")`}, "a"},
		"React": {app{"App.tsx": `import React, { useEffect, useState, useCallback, memo } from "react"; import { useWebMCP } from "use-webmcp-tool";
			const Tool = memo(({ name }) => { useWebMCP(TOOL(name)); return null });
			export default function App({ user }) {
				const [open, setOpen] = useState(false), add = useCallback((n) => ADD(n), []);
				React.useEffect(() => { setOpen(true); add("effect") }, []);
				useWebMCP({ ...TOOL("gated"), enabled: open });
				return <div onClick={() => ADD("click")}><Tool name="a" /><Tool name="b" />{open && <form toolname="form" />}</div>;
			}`}, "a b click effect form? gated?"},
		"MCP-B": {app{"a.jsx": `import { useWebMCP as use } from "@mcp-b/react-webmcp"; export const A = () => { use({ name: "a", description: "A.", handler() {} }) }`}, "a"},
		"Vue": {app{
			"src/A.vue": `<template><B /><form v-if="x > 1" toolname="form"><textarea /></form></template>
				<script lang="ts">export const prefix = "a"</script>
				<script setup lang="ts" generic="T extends A<B>">import { onMounted, computed } from "vue"; import { registerTool } from "webmcp-kit"; import B from "@/B.vue"; import { end } from "@/end";
				const props = defineProps<{ id: string }>(), name = computed(() => prefix + end); console.log(B);
				onMounted(() => registerTool(TOOL(name.value))); function clicked() { registerTool(TOOL("click")) }</script>`,
			"src/B.vue": `<template><p /></template>`, "src/end.ts": `export const end = "z"`,
		}, "az click form?"},
		"Svelte": {app{"A.svelte": `<script>import { useWebMCPTool } from "KIT/svelte"; let name = $state("a"); $: twice = $count * 2;
			useWebMCPTool(TOOL(name)); $effect(() => { ADD("b") })</script>
			{#if name}<form on:submit={() => a > "}"} toolname="form"></form>{/if}`}, "a b form?"},
		"a Svelte prop": {app{"A.svelte": `<script>export let kind; ADD("list_" + kind)</script>`}, "!"},
		"Angular":       {app{"a.ts": `import { Component, declareExperimentalWebMcpTool } from "@angular/core"; @Component({}) export class A { constructor() { declareExperimentalWebMcpTool(TOOL("a")) } }`}, "a"},
		"the kit": {app{"a.ts": `import { defineTool, defineServerTool, initWebMCP } from "KIT"; export const spare = defineTool(TOOL("spare"));
			const base = defineServerTool({ ...TOOL("base"), endpoint: "/x" }); initWebMCP({ tools: [defineTool(TOOL("a")), { ...base, name: "b" }] })`}, "a b spare?"},
		"a context hook": {app{"a.jsx": `import { useWebMCPContext } from "@mcp-b/react-webmcp"; export const A = () => { useWebMCPContext("a", "A.", () => 1) }`}, "a"},
		"another library's hooks": {app{"a.jsx": `import { useMcpTool, usePrompt, useToolEvent } from "@acme/webmcp/react"; import * as all from "web-mcp-hooks";
			export function A() { useMcpTool({ name: "a", handler() {} }); usePrompt({ name: "p", description: "P.", get() {} }); useToolEvent("x") }
			export function B() { all.useTools([TOOL("b")]); all.startMcp({ tools: [TOOL("c")] }) }`}, "a b c"},
		"another library's server": {app{"a.js": `import Server from "webmcp-server"; export function start() { new Server().add(TOOL("a")) }`}, "a"},
		"another library's components": {app{"a.jsx": `import { Form, WebMCP } from "react-webmcp";
			export const A = () => <WebMCP.Tool name="a" description="A."><WebMCP.Field name="q" description="Q." /><Form toolName="b" /></WebMCP.Tool>`}, "a b"},
		"another library, through a helper": {app{
			"use.js": `import { useMcpTool } from "webmcp-react"; export const useTool = (tool) => useMcpTool(tool)`,
			"A.jsx":  `import { useTool } from "./use"; export function A() { useTool(TOOL("a")) }`,
		}, "a"},
		"another library, unknown tools": {app{"a.js": `import { addTool, callTool } from "webmcp-x"; addTool(window.given); addTool("a", {}); callTool("a", {})`}, "! !"},
		"a polyfill":                     {app{"a.js": `import { install } from "@mcp-b/webmcp-polyfill"; install(window.options); ADD("a")`}, "a"},
		"a tool that goes elsewhere":     {app{"a.js": `ADD("a"); export const spare = TOOL("b")`}, "a !"},
		"a retry by name": {app{"a.js": `const t = TOOL("a"), mc = document.modelContext;
			[() => mc.registerTool(t), () => mc.registerTool(t.name, t)].some((attempt) => attempt())`}, "a"},
		"Vite's assets":        {app{"a.js": `import Work from "./w.js?worker"; import address from "./w.js?url"; import name from "./name.txt?raw"; new Work(address); ADD(name)`, "w.js": `export const x = 1`, "name.txt": "a"}, "a"},
		"a script in a string": {app{"a.jsx": "const code = `navigator.modelContext.provideContext({ tools })`; export const A = () => <script>{code}</script>"}, "!"},
		"a sample in a string": {app{"a.jsx": "const code = `navigator.modelContext.provideContext({ tools })`; export const A = () => <pre>{code}</pre>"}, ""},
		"Astro": {app{"src/A.astro": "---\nconst x = a < b, s = '<script>';\n---\n" + `<Layout title={x > 1}><form toolname="form"></form>
			<script>import { name } from "./name"; const n: string = name; ADD(n)</script><script is:inline>ADD("b")</script></Layout>`, "src/name.ts": `export const name = "a"`}, "a b form"},
		"a script in an expression": {app{"A.astro": `{on && <script>ADD("a")</script>}`}, "!"},
		"a hook's effect, for each tool": {app{"a.jsx": `import { useEffect } from "react";
			function useTool(tool) { useEffect(() => { document.modelContext.registerTool(tool) }) }
			export function A() { useTool(TOOL("a")); useTool(TOOL("b")) } export function B() { useTool(TOOL("c")) }`}, "a b c"},
		"a callback that makes itself": {app{"a.js": `function again() { ADD("a"); addEventListener("x", () => again()) } again()`}, "a"},
		"a script that would export to a module system": {app{
			"index.html": `<script src="lib.js"></script><script>Lib.add(TOOL("a"))</script>`,
			"lib.js":     `(function () { const Lib = { add(t) { document.modelContext.registerTool(t) } }; if (typeof module !== "undefined") module.exports = Lib; else window.Lib = Lib })()`,
		}, "a"},
		"past endless polling":   {app{"a.js": `export function f() { ADD("a") } export async function g() { ADD("b"); for (;;) await window.next() }`}, "a b"},
		"attributes in a string": {app{"a.js": "export const marks = (n) => ` toolname=\"${n}\" tooldescription=\"Finds.\"`"}, "!"},
		"a React context": {app{
			"tools.jsx": `import { createContext, useContext } from "react"; const C = createContext(null); export const useTools = () => useContext(C);
				export function Tools({ children }) { const add = (t) => document.modelContext.registerTool(t); return <C.Provider value={{ add }}>{children}</C.Provider> }`,
			"A.jsx": `import { useTools } from "./tools"; export function A() { const { add } = useTools(); add(TOOL("a")) }`,
		}, "a"},
		"a helper that is imported by itself": {app{
			"use.js":    `export function useTool(t) { document.modelContext.registerTool(t) } useTool(TOOL("a"))`,
			"B.vue":     `<script setup>useTool(TOOL("b"))</script>`,
			"server.js": `agent.useTool(TOOL("c"))`,
		}, "a !"},
		"an eager glob": {app{
			"src/a.js":   `for (const [key, m] of Object.entries(import.meta.glob("./t/*.js", { eager: true }))) if (key === "./t/a.js") document.modelContext.registerTool(m.default)`,
			"src/t/a.js": `export default TOOL("a")`,
		}, "a"},
		"a lazy glob": {app{
			"src/b/a.ts": `for (const load of Object.values(import.meta.glob<Tool>(["../t/**/*.ts", "!**/_*"], { import: "tool" }))) document.modelContext.registerTool(await load())`,
			"src/t/a.ts": `export const tool = TOOL("a")`, "src/t/b/b.ts": `export const tool = TOOL("b")`, "src/t/_c.ts": `export const tool = TOOL("c")`,
		}, "a b"},
		"another framework's registerTool": {app{
			"a.js": `ADD("a")`, "b.js": `export default (api) => { api.registerTool({ name: "b", description: "B", parameters: {}, execute() {} }); api.registerTool("c", {}) }`,
		}, "a"},
		"a context that is handed in": {app{"a.js": `ADD("a")`, "b.js": `export default (api) => api.registerTool(TOOL("b"))`}, "a !"},
		"Vue's options":               {app{"a.vue": `<script>export default { data: () => ({ n: "a" }), mounted() { this.add() }, methods: { add() { ADD(this.n) } } }</script>`}, "a"},
		"a context kept in a global":  {app{"a.js": `const key = "appModelContext"; globalThis[key] ??= document.modelContext; globalThis[key].registerTool(TOOL("a"))`}, "a"},
		"one tool in two components":  {app{"a.jsx": `const t = TOOL("a"); export function A() { document.modelContext.registerTool(t) } export function B() { document.modelContext.registerTool(t) }`}, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			if code := extract(test.app); summary(code) != test.want {
				t.Errorf("got %q, want %q; gaps: %v", summary(code), test.want, messages(code))
			}
		})
	}
}

func messages(code *model.Code) (all []string) {
	for _, gap := range code.Gaps {
		all = append(all, gap.Message)
	}
	return all
}

func TestScopes(t *testing.T) {
	for name, test := range map[string]struct {
		app      app
		together bool
	}{
		"one page":           {app{"a.html": `<script>ADD("a")</script><script src="b.js"></script>`, "b.js": `ADD("a")`}, true},
		"two pages":          {app{"a.html": `<script>ADD("a")</script>`, "b.html": `<script>ADD("a")</script>`}, false},
		"imported together":  {app{"a.js": `ADD("a")`, "b.js": `ADD("a")`, "main.js": "import './a';\nimport './b.js';"}, true},
		"imported on demand": {app{"a.js": `ADD("a")`, "b.js": `ADD("a")`, "main.js": "import('./a');\nimport('./b');"}, false},
		"two components":     {app{"a.js": `export function A() { ADD("a") } export function B() { ADD("a") }`}, false},
		"one hook, two pages": {app{"a.jsx": `const use = (t) => useEffect(() => { document.modelContext.registerTool(t) });
			export function A() { use(TOOL("a")) } export function B() { use(TOOL("a")) }`}, false},
		"one component, two pages": {app{"a.jsx": `function T({ of }) { document.modelContext.registerTool(of) }
			export const A = () => <T of={TOOL("a")} />, B = () => <T of={TOOL("a")} />`}, false},
		"removed in between": {app{"a.js": `const c = new AbortController(); ADD("a"); c.abort(); ADD("a")`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			found := extract(test.app).Definitions
			if len(found) != 2 || (found[0].Scope == found[1].Scope) != test.together {
				t.Errorf("got %v, want two that are together: %v", found, test.together)
			}
		})
	}
}

func TestSchemas(t *testing.T) {
	const controls = `<label for="q">Words &amp; more</label><input id="q" name="q" maxlength="9" required>
		<input type="number" name="n" min="1" toolparamdescription="N"><input type="hidden" name="h">
		<select name="s"><option value="">-<option>A<option value="b" disabled>B</select>
		<input type="radio" name="r" value="x"><input type="radio" name="r" value="y"><button name="go">Go</button>`
	for name, test := range map[string]struct {
		app  app
		want string
	}{
		"builders": {app{"a.ts": `import * as kit from "KIT"; kit.registerTool({ name: "a", inputSchema: kit.objectInputSchema({
			s: kit.stringParam({ maxLength: 2 }), l: kit.arrayParam(kit.enumParam([1, 2]), { minItems: 1 }), b: kit.booleanParam("B"), m: kit.enumParam([1, "x"]) }, { required: ["s"] }) })`},
			`{"type":"object","properties":{"s":{"type":"string","maxLength":2},"l":{"type":"array","items":{"type":"integer","enum":[1,2]},"minItems":1},` +
				`"b":{"type":"boolean","description":"B"},"m":{"enum":[1,"x"]}},"required":["s"],"additionalProperties":false}`},
		"declarative": {app{"a.html": `<FORM ToolName=a>` + controls + `</form><input name="outside">`},
			`{"type":"object","properties":{"q":{"type":"string","maxLength":9,"description":"Words & more"},"n":{"type":"number","minimum":1,"description":"N"},` +
				`"s":{"type":"string","enum":["A"]},"r":{"type":"string","enum":["x","y"]}},"required":["q"]}`},
		"registerFormTool": {app{
			"a.html": `<form id="f"><input name="q"><input type="hidden" name="h"></form>`,
			"a.ts":   `import { registerFormTool } from "KIT"; registerFormTool({ form: document.querySelector("#f"), name: "a", fields: { q: { description: "Q" } } })`,
		}, `{"type":"object","properties":{"q":{"type":"string","description":"Q"},"h":{"type":"string","description":"h"}},"required":[],"additionalProperties":false,"x-webmcp-source":"form"}`},
		"the other webmcp-kit": {app{"a.ts": `import { defineTool } from "webmcp-kit"; import { z } from "zod";
			defineTool({ name: "a", inputSchema: z.object({ q: z.string() }), execute() {} }).register()`},
			`{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{"q":{"type":"string"}},"required":["q"],"additionalProperties":false}`},
		"JSX": {app{"a.jsx": `const Field = ({ label, ...rest }) => <><label htmlFor="i">{label}</label><input id="i" {...rest} /></>;
			export const A = () => <form toolname="a"><Field label="L" name="q" required maxLength={3} disabled={false} /></form>`},
			`{"type":"object","properties":{"q":{"type":"string","maxLength":3,"description":"L"}},"required":["q"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			d := extract(test.app).Definitions[0]
			if got := d.Converter.Input(d.Schema).JSON.JSON(); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestComponentInAFormMakesItsSchemaPartlyUnknown(t *testing.T) {
	for name, text := range (app{
		"a.vue": `<template><form toolname="a"><Field /></form></template>`,
		"a.jsx": `import { Field } from "ui"; export const A = () => <form toolname="a"><Field /></form>`,
	}) {
		if d := extract(app{name: text}).Definitions[0]; !d.Schema.Value.Get("properties").HidesKeys() {
			t.Errorf("%s: got %s", name, d.Schema.Value.JSON())
		}
	}
}

func TestPlacesSurviveMarkup(t *testing.T) {
	for name, text := range (app{
		"a.html":   "\ufeff<p>é 日本 😀\r\n\u2028😀</p> <script>/* 😀 */ ADD('a')</script>",
		"a.vue":    "<template>\r\n😀</template><script setup>ADD('a')</script>",
		"a.svelte": "<p>{'😀'}</p><script>ADD('a')</script>",
	}) {
		d := extract(app{name: text}).Definitions[0]
		if d.Span.Text() != "'a'" || d.Registration.Text() != "document.modelContext.registerTool" || d.Handler.Span.File.Path != name {
			t.Errorf("%s: the name is at %q and the registration at %q", name, d.Span.Text(), d.Registration.Text())
		}
	}
}

func TestManyTools(t *testing.T) {
	const components, each = 100, 10
	sources := app{}
	for i := range components {
		sources[fmt.Sprintf("src/C%d.jsx", i)] = fmt.Sprintf(`export function C() { for (let i = 0; i < %d; i++) ADD("t%d_" + i) }`, each, i)
	}
	if code := extract(sources); len(code.Definitions) != components*each || !code.Complete() {
		t.Errorf("got %d tools and the gaps %v", len(code.Definitions), messages(code))
	}
}

func TestOnlyTheNearPartOfALargeAppIsEvaluated(t *testing.T) {
	const links = 40
	sources := app{
		"src/tools.js": "import { near } from '@/lib/0';\nimport { far } from './relay/0';\nADD(near); ADD(far)",
		"src/lib/0.js": `export const near = "near"`,
	}
	for i := range links {
		sources[fmt.Sprintf("src/relay/%d.js", i)] = fmt.Sprintf("export { far } from './%d';\n//", i+1) + strings.Repeat("x", 100_000)
	}
	sources[fmt.Sprintf("src/relay/%d.js", links)] = `export const far = "far"`
	if code := extract(sources); summary(code) != "near !" {
		t.Errorf("got %q; gaps: %v", summary(code), messages(code))
	}
}

func TestABuiltAppIsJudgedByItsOutput(t *testing.T) {
	const page, form = `<script type="module" src="./main.js"></script>`, `<form toolname="form" tooldescription="Does it."></form>`
	for want, sources := range map[string]app{
		"built":      {"index.html": form, "src/main.ts": `ADD("source")`, "dist/index.html": page, "dist/main.js": `ADD("built")`},
		"built form": {"index.html": form, "src/main.ts": `ADD("source")`, "dist/main.js": `ADD("built")`},
		"source":     {"public/main.js": `ADD("source")`, "dist/server.js": `console.log("serves the public folder")`},
	} {
		if got := summary(extractFrom(sources, true)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := summary(extract(sources)); strings.Contains(got, "built") {
			t.Errorf("the source gives %q", got)
		}
	}
}
