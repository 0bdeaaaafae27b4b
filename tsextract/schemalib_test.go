package tsextract_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

func TestOtherSchemaLibraries(t *testing.T) {
	const header = `import { McpServer } from "@modelcontextprotocol/server"; import { type } from "arktype";
		import * as v from "valibot"; import { toStandardJsonSchema as standard } from "@valibot/to-json-schema"; import { id } from "absent";`
	for written, want := range map[string]schema.Guarantee{
		`standard(v.object({ a: v.string() }))`:                            {IsString: true},
		`standard(v.object({ a: v.optional(v.picklist(["x", "y"])) }))`:    {Inert: true},
		`standard(v.object({ a: v.pipe(v.string(), v.check(Boolean)) }))`:  {IsString: true},
		`standard(v.object({ a: v.pipe(v.string(), v.regex(/^\w+$/)) }))`:  {IsString: true, Formats: make([]schema.Check, 1)},
		`standard(v.object({ a: v.pipe(v.string(), v.hexadecimal()) }))`:   {Uncertain: true},
		`standard(v.object({ a: id }))`:                                    {Uncertain: true},
		`type({ "a?": "string[] | number" })`:                              {},
		`type({ a: "number > 0" })`:                                        {Inert: true},
		`type({ a: type("string").narrow((text) => text.includes("x")) })`: {IsString: true},
		`type({ a: "string.uuid" })`:                                       {Uncertain: true},
	} {
		code := extractServer(map[string]string{"src/index.ts": header + `new McpServer({}).registerTool("t", { inputSchema: ` + written + ` }, () => {});`})
		if outline(code) != "t" {
			t.Errorf("%s: got %q; gaps: %v", written, outline(code), code.Gaps)
			continue
		}
		served := code.Definitions[0].Converter.Input(code.Definitions[0].Schema)
		if key := served.JSON.Get("properties").Member("a").KeySpan.Text(); served.Failure != nil || key != "a" && key != `"a?"` {
			t.Errorf("%s: the key is at %q in %s, with %v", written, key, served.JSON.JSON(), served.Failure)
		}
		if got := served.Enforces("a"); got.Inert != want.Inert || got.Uncertain != want.Uncertain || got.IsString != want.IsString || len(got.Formats) != len(want.Formats) {
			t.Errorf("%s: got %+v, want %+v", written, got, want)
		}
	}
}
