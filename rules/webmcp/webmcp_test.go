package webmcp_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	. "github.com/weavetab-lint/weavetab-lint/rules/webmcp" //nolint:revive // these tests are mostly its example builders
)

type cases = map[string]linttest.Case

const untested = "note untested: no test invokes"

func TestWhatIsRejected(t *testing.T) {
	schema := func(text string) rule.Example { return KitTool(Taking("a", text)) }
	linttest.Run(t, model.WebMCP, "webmcp/", cases{
		"the clean app":             {},
		"blank for the kit":         {Files: KitTool(`description: " "`), Want: "error missing-field: no description"},
		"blank for the browser":     {Files: NativeTool("", `description: " "`, "inputSchema:")},
		"empty for the browser":     {Files: NativeTool("", `description: ""`, "execute:"), Want: "error missing-field: no description; error missing-field: execute"},
		"no schema":                 {Files: KitTool("inputSchema:"), Want: "error missing-field: input schema"},
		"an unknown spread":         {Files: KitTool("inputSchema:", "execute:", "description:", "...window.shared")},
		"fields that are set later": {Files: Importing("registerTool", "let later; export const add = () => registerTool("+Tool("description: later", "execute: later", "inputSchema: later")+");")},
		"a form's description":      {Files: rule.Example{"index.html": `<form toolname="list_tags"></form>`}, Want: "warning missing-field: tooldescription"},
		"reserved only in the kit":  {Files: NativeTool("", `name: "tool_sequence"`)},
		"a type":                    {Files: schema(`{ type: "text" }`), Want: `error invalid-schema: properties.a.type is "text"`},
		"a list of types":           {Files: schema(`{ type: ["string", "null"] }`)},
		"a boolean schema":          {Files: schema(`true`), Want: "error invalid-schema: is true"},
		"a tuple":                   {Files: schema(`{ type: "array", items: [{}] }`), Want: "error invalid-schema: a.items"},
		"a bound":                   {Files: schema(`{ anyOf: [{ maxLength: -1 }] }`), Want: "error invalid-schema: anyOf[0].maxLength"},
		"a pattern":                 {Files: schema(`{ pattern: "(?i)a" }`), Want: "error invalid-schema: pattern"},
		"an unknown part":           {Files: schema(`window.schema`)},
		"an output schema":          {Files: KitTool(`outputSchema: { required: true }`), Want: "error invalid-schema: outputSchema.required"},
		"an empty enum":             {Files: Importing("enumParam", "enumParam([]);"), Want: "error invalid-schema: enumParam"},
		"a key from the build":      {Files: Importing("initWebMCP", "initWebMCP({ accessKey: import.meta.env.KEY });"), Want: "warning no-model: whenever"},
		"remote http":               {Files: NativeTool(`, { exposedTo: ["http://a.example", "http://[::1]", "http://a.localhost"] }`), Want: "error exposed-to: a.example"},
		"no endpoint":               {Files: ServerTool(), Want: "warning endpoint: no endpoint"},
		"a harmless header":         {Files: ServerTool(`endpoint: "http://127.0.0.1/x"`, `headers: { Accept: "application/json", Authorization: "Bearer " + window.token }`)},
	})
}

func TestProtection(t *testing.T) {
	guard := func(code string) rule.Example { return KitTool("guard: " + code) }
	approver := func(code string) rule.Example {
		return Importing("setConfirmationHandler", "setConfirmationHandler("+code+");")
	}
	linttest.Run(t, model.WebMCP, "webmcp/", cases{
		"bare return":            {Files: guard("() => { if (!ok) return; return true }"), Want: "warning ineffective-guard: never block; " + untested},
		"an object":              {Files: guard("() => ({ ok })"), Want: "warning ineffective-guard: never block; " + untested},
		"an error":               {Files: guard(`() => ok ? true : new Error("no")`), Want: "warning ineffective-guard: an object; " + untested},
		"null allows":            {Files: guard(`() => ok ? null : "no"`), Want: untested},
		"an assertion":           {Files: guard("async () => { await check() }"), Want: untested},
		"a comparison":           {Files: guard("() => n > 0"), Want: untested},
		"an async scope":         {Files: KitTool("scope: async () => ({ available: true })"), Want: "warning ineffective-scope: async; " + untested},
		"a misspelt scope":       {Files: KitTool("scope: () => ({ enabled })"), Want: "warning ineffective-scope: no \"available\"; " + untested},
		"a reason alone":         {Files: KitTool(`name: "delete_note"`, `confirmation: { reason: "Gone." }`), Want: "warning ignored-protection: never asks"},
		"a native guard":         {Files: NativeTool("", "guard: () => true"), Want: "warning ignored-protection: the browser ignores"},
		"a form's guard":         {Files: Importing("registerFormTool", "registerFormTool("+Tool("form", "inputSchema:", "guard: () => true")+");"), Want: "warning ignored-protection: registerFormTool; " + untested},
		"a handler without word": {Files: approver("(tool) => { confirm(tool.name) }"), Want: "warning confirmation-bypass: returns nothing"},
		"a promise of an answer": {Files: approver("() => new Promise(show)")},
		"confirmed in the app":   {Files: Importing("invokeTool", `export const go = () => invokeTool({ toolName: "a", confirmed: true });`), Want: "warning confirmation-bypass: skips"},
		"no handler":             {Files: KitTool(`confirmation: { required: true, reason: "Gone." }`), Want: "note bare-confirmation: window.confirm; " + untested},
	})
}

func TestMutationsGoByWholeWords(t *testing.T) {
	all := cases{
		"by description": {Files: KitTool(`name: "note_gone"`, `description: "Deletes the note that is open, and cannot be undone."`), Want: "warning unconfirmed: delete"},
		"native":         {Files: NativeTool("", `name: "delete_note"`)},
	}
	for name, want := range map[string]string{
		"note_delete": "delete", "delete_list": "delete", "email_notes": "email", "checkout": "check out",
		"avoid_duplicates": "", "get_last_update": "", "email_search": "", "payload_size": "", "remove_filter": "",
	} {
		if want != "" {
			want = "warning unconfirmed: " + want
		}
		all[name] = linttest.Case{Files: KitTool(`name: "` + name + `"`), Want: want}
	}
	linttest.Run(t, model.WebMCP, "webmcp/", all)
}

func TestLooseInput(t *testing.T) {
	const open = `inputSchema: { type: "object", properties: { query: { type: "string" } } }`
	linttest.Run(t, model.WebMCP, "webmcp/", cases{
		"no object":        {Files: KitTool(`inputSchema: {}`), Want: "warning open-schema: not an object"},
		"nothing required": {Files: KitTool(`inputSchema: { type: "object", properties: { a: {} }, additionalProperties: false }`), Want: "note open-schema: requires nothing"},
		"a pattern's key":  {Files: KitTool(Taking("title", "{}"), "execute: ({ titel }) => titel"), Want: `warning undeclared-input: "titel"`},
		"an alias":         {Files: NativeTool("", open, "execute: (input) => input.query ?? input.q"), Want: `note undeclared-input: "q"`},
		"a changed input":  {Files: NativeTool("", open, "execute(input) { input = parse(input); return input.q }")},
		"a format":         {Files: KitTool(Taking("to", `{ type: "string", format: "email" }`)), Want: "note ignored-keyword: format"},
		"a keyword's name": {Files: KitTool(Taking("format", `{ type: "string" }`))},
		"a Zod default": {Files: Script(`import { defineZodTool } from "@vampaz/webmcp-kit/zod"; import { z } from "zod"; export const t = defineZodTool(` +
			Tool("inputSchema:", `schema: z.object({ sort: z.string().default("a"), to: z.email() })`) + ")"), Want: `warning ignored-keyword: default of "sort"`},
		"a quantity":         {Files: KitTool(Taking("quantity", `{ type: "integer" }`)), Want: "note unguarded-input: negative"},
		"a key":              {Files: NativeTool("", Taking("apiKey", `{ type: "string" }`)), Want: `warning secret-input: "apiKey"`},
		"a page token":       {Files: NativeTool("", Taking("page_token", `{ type: "string" }`))},
		"a vague name":       {Files: KitTool(`name: "do_thing"`), Want: "warning name-style: does not tell"},
		"a nameless control": {Files: FormTool(`toolname="find_note"`, `<input><input type="submit">`), Want: "note form-control: no name"},
		"a removed method":   {Files: Script("document.modelContext.clearContext(); document.modelContext.unregisterTool?.('a');"), Want: "note outdated-api: clearContext"},
	})
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]bool{
		"(": true, "a)": true, "[a": true, "*a": true, "a++": true, `a\`: true, "(?P<n>a)": true, "[z-a]": true, "(|+)": true,
		`^[\w-.]+?$`: false, "[^]": false, "(?<n>a)(?!b)*": false, `\(a{2}?`: false, "[a-][-+]": false, "[(*]": false, "(?i:a)": false,
	} {
		if IsBrokenPattern(pattern) != want {
			t.Errorf("%s: want broken to be %v", pattern, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`^(?:[a-z]+|\d)*?$`)
	f.Fuzz(func(t *testing.T, pattern string) {
		if IsBrokenPattern(regexp.QuoteMeta(pattern)) || !IsBrokenPattern(pattern) && IsBrokenPattern("(?:"+pattern+")") {
			t.Errorf("escaping or grouping breaks %q", pattern)
		}
	})
}

func TestUnregisteredHoweverItIsWritten(t *testing.T) {
	const tool = `e({name:"list_notes",description:"Lists the title of every note on the page.",inputSchema:{type:"object",properties:{},additionalProperties:!1},execute:t=>[t]})`
	const unregistered = "warning unregistered: list_notes"
	all := cases{}
	for code, want := range map[string]string{
		"const t=%s;export const n=1;":  unregistered,
		"const n=1,t=%s;export{n as o}": unregistered,
		"console.log(1),%s":             unregistered,
		"(()=>{const o=%s})()":          unregistered,
		"const t=%s;r(t)":               "",
		"const t=%s;export{t as n}":     "",
		"const t=%s;export default t":   "",
		"export const n=1,t=%s":         "",
		"export const{n}={},t=%s":       "",
		"const t=%s;export const n={t}": "",
	} {
		text := `import{defineTool as e,registerTool as r}from"@vampaz/webmcp-kit";` + strings.Replace(code, "%s", tool, 1)
		all[code] = linttest.Case{Files: rule.Example{"src/index.ts": text}, Want: want}
	}
	linttest.Run(t, model.WebMCP, "webmcp/", all)
}
