package zod_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

const imports = `import { z } from "zod"; import * as mini from "zod/mini"; import toJSON, { zodToJsonSchema } from "zod-to-json-schema";
import absent from "absent"; const caught = (f) => { try { f() } catch (error) { return error } };
`

// Each claim is true of the real library too.
func TestWhatCodeSees(t *testing.T) {
	both := []string{
		`z.object({a: z.string()}).shape.a instanceof z.ZodString`,
		`z.string().optional() instanceof z.ZodType && !(z.string() instanceof z.ZodObject) && z.string().shape === undefined`,
		`z.string().optional().unwrap().constructor.name === "ZodString"`,
		`z.enum(["a", "b"]).options.join() === "a,b" && z.enum(["a"]).enum.a === "a"`,
		`z.enum(["a", "b", "c"]).exclude(["b"]).extract(["c"]).options.join() === "c"`,
		`z.object({a: z.any(), b: z.any()}).keyof().options.join() === "a,b"`,
		`z.union([z.literal(1), z.null()]).options[0].value === 1`,
		`z.array(z.number().int().min(2)).element.minValue === 2 && z.string().describe("d").description === "d"`,
		`z.string().default("x").isOptional() && !z.string().isNullable()`,
		`z.string()["~standard"].validate(1).issues.length === 1`,
		`["1", "2"].map(z.coerce.number().parse)[1] === 2`,
		`z.object({PORT: z.coerce.number().default(80), HOST: z.string().transform((s) => s + "!")}).parse({HOST: "h"}).PORT === 80`,
		`((e) => e instanceof z.ZodError && e instanceof Error && e.message.includes("API_KEY"))(caught(() => z.object({API_KEY: z.string()}).parse({})))`,
		`z.object({k: z.string().min(1, "give k")}).safeParse({k: ""}).error.flatten().fieldErrors.k[0] === "give k"`,
		`z.object({a: z.object({b: z.string()})}).safeParse({a: {}}).error.format().a.b._errors.length === 1`,
		`await z.string().parseAsync(1).then(() => false, () => true)`,
		`Object.isFrozen(Object.freeze(z.string()))`,
		`toJSON === zodToJsonSchema`,
		`(z.ZodType.prototype.shout = function () { return this.describe("!") }, z.number().shout().description === "!")`,
	}
	for version, claims := range map[string][]string{
		"^3.23.0": {
			`z.toJSONSchema === undefined && z.email === undefined && !("_zod" in z.string())`,
			`z.string().optional()._def.typeName === z.ZodFirstPartyTypeKind.ZodOptional`,
			`z.object({a: z.string().max(3)})._def.shape().a._def.checks[0].value === 3`,
			`z.string().default("x")._def.defaultValue() === "x" && z.string().refine(Boolean).innerType() instanceof z.ZodString`,
			`new z.ZodObject({...z.object({a: z.string()})._def, unknownKeys: "strict"}).safeParse({a: "", b: 1}).success === false`,
			`z.object({a: z.object({b: z.string()})}).deepPartial().safeParse({a: {}}).success`,
		},
		"^4.1.0": {
			`z.string().optional()._zod.def.innerType.def.type === "string" && z.number().type === "number"`,
			`z.string().meta({id: "a", title: "t"}).min(1).meta().title === "t"`,
			`z.globalRegistry.get(z.string().describe("d")).description === "d"`,
			`((r) => r.get(z.string().register(r, {n: 1})).n === 1)(z.registry())`,
			`z.object({}).toJSONSchema().additionalProperties === false`,
			`z.string()["~standard"].jsonSchema.input({target: "draft-07"}).$schema.includes("draft-07")`,
			`caught(() => z.toJSONSchema(z.date())) instanceof Error`,
			`z.prettifyError(z.object({KEY: z.url()}).safeParse({}).error).includes("KEY")`,
			`mini.string().optional === undefined && mini.parse(mini._default(mini.string(), "x"), undefined) === "x"`,
			`Object.keys(zodToJsonSchema(z.object({a: z.string()}))).join() === "$schema"`,
		},
		"4.3.6": {`z.toJSONSchema(z.string().nullable()).anyOf.length === 2`, `z.toJSONSchema(z.tuple([z.string()])).minItems === undefined`},
	} {
		for _, claim := range append(claims, both...) {
			if realm, exports := load(t, version, imports+"export const holds = "+claim); realm.Get(exports, "holds").Export() != true {
				t.Errorf("on %s this is false: %s", version, claim)
			}
		}
	}
}

func read(t *testing.T, version, expression string) *schema.Node {
	t.Helper()
	realm, exports := load(t, version, imports+"export const schema = "+expression)
	return zod.Read(realm, realm.Get(exports, "schema"), source.Span{})
}

func TestWhatCannotBeKnownIsUnknown(t *testing.T) {
	for _, field := range []string{
		`absent.id`, `absent.id.optional()`, `z.enum(absent.names)`, `z.enum([...absent.names, "a"])`, `z.array(absent.id)`, `z.string().max(absent.limit)`,
		`z.string().describe("for " + absent.name)`, `z.object({...absent.shape})`, `z.object({}).extend(absent.shape)`, `z.object({}).merge(absent.id)`,
		`z.string().openapi({})`, `z.string().regex(absent.pattern)`, `z.number().default(absent.port)`, `z.record(absent.id, z.string())`,
		`z.lazy(() => { throw 1 })`, `(function endless() { return z.object({next: z.lazy(endless)}) })()`,
	} {
		for _, version := range []string{"3", "4"} {
			served := schema.MCP1.Input(read(t, version, `{known: z.string(), field: `+field+`}`))
			if served.Failure != nil || !served.JSON.Get("properties", "field").HasUnknown() || served.JSON.Get("properties", "known").HasUnknown() {
				t.Errorf("Zod %s, %s: got %.200s, %v", version, field, served.JSON.JSON(), served.Failure)
			}
		}
	}
	for _, whole := range []string{`z.fromJSONSchema({})`, `{field: absent.id}`, `z.toJSONSchema(z.object({}), {override() {}})`, `({"~standard": {vendor: "valibot"}})`} {
		if n := read(t, "4", whole); n.Kind != schema.Undetermined {
			t.Errorf("%s is read as %s", whole, n.Kind)
		}
	}
}

func TestSpansSurviveConversion(t *testing.T) {
	const object = `z.object({ "pair": z.tuple([z.string()]).describe("d").optional() })`
	for _, given := range [][2]string{
		{"3", object}, {"4", object}, {"3", "{..." + object + ".shape}"}, {"3", object + ".partial()"},
		{"3", "zodToJsonSchema(" + object + ")"}, {"4", "{...z.toJSONSchema(" + object + ")}"},
	} {
		n := read(t, given[0], given[1])
		converter := map[bool]schema.Converter{true: schema.AsWritten, false: schema.MCP1}[n.Kind == schema.JSON]
		pair := converter.Input(n).JSON.Get("properties").Member("pair")
		if key, value := pair.KeySpan.Text(), pair.Value.Where().Text(); key != `"pair"` || value != "z.tuple([z.string()])" {
			t.Errorf("%v: the key is at %q and the type at %q", given, key, value)
		}
	}
}

func TestEnforces(t *testing.T) {
	for field, want := range map[string]string{
		`z.enum(["a"]).optional()`:                            "inert",
		`z.array(z.coerce.number())`:                          "inert",
		`z.union([z.literal("a"), z.boolean()])`:              "inert",
		`z.string().pipe(z.coerce.number())`:                  "inert",
		`z.object({n: z.number()})`:                           "inert",
		`z.object({n: z.number()}).passthrough()`:             "",
		`z.record(z.string(), z.number())`:                    "",
		`z.union([z.string().uuid(), z.string()])`:            "",
		`z.union([z.number(), z.string().uuid()])`:            "uuid",
		`z.string().regex(/^a$/m).transform((s) => s.trim())`: "regex",
		`z.string().refine(Boolean)`:                          "",
		`z.any()`:                                             "",
	} {
		for _, version := range []string{"3", "4"} {
			served := schema.MCP1.Input(read(t, version, "{field: "+field+"}"))
			g := served.Enforces("field")
			got := map[bool]string{true: "inert"}[g.Inert] + map[bool]string{true: "uncertain"}[g.Uncertain]
			for _, format := range g.Formats {
				got += format.Name
			}
			if got != want || !served.Enforces("undeclared").Inert {
				t.Errorf("Zod %s, %s: got %q, want %q", version, field, got, want)
			}
		}
	}
}

// The Weavetab SDK is not on npm, so these answers come from reading its exporter.
func TestExport(t *testing.T) {
	for written, want := range map[string]string{
		`z.number().int().positive().multipleOf(2)`:         `{"type":"integer","minimum":0}`,
		`z.string().length(2).url().regex(/a/i).nullable()`: `{"type":"string","format":"uri","pattern":"a"}`,
		`z.string().default("in").default("out")`:           `{"type":"string","default":"in"}`,
		`z.object({a: z.any()}).strict().describe("lost")`:  `{"type":"object","properties":{"a":{}},"required":["a"]}`,
		`{a: z.number().optional().readonly(), b: 1}`:       `{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string"}},"required":["a"]}`,
		`z.literal(null).or(z.null())`:                      `{"anyOf":[{"type":"object","enum":[null]},{"type":"string"}]}`,
		`z.nativeEnum({A: 0, 0: "A"})`:                      `{"enum":["A",0]}`,
		`z.record(z.boolean().describe("d").array())`:       `{"type":"object","additionalProperties":{"type":"array","items":{"description":"d","type":"boolean"}}}`,
	} {
		if got, _ := schema.Export(read(t, "3", written)); got.JSON() != want {
			t.Errorf("%s: got %s", written, got.JSON())
		}
	}
}

func TestReuseCannotBlowUp(t *testing.T) {
	n := read(t, "4", `Array.from({length: 60}).reduce((s) => z.object({a: s, b: s}), z.string())`)
	if served := schema.MCP1.Input(n); !served.JSON.HasUnknown() {
		t.Error("2^60 copies were written out")
	}
}

// BenchmarkTools builds and converts schemas of five fields, in a new realm each time.
func BenchmarkTools(b *testing.B) {
	for _, count := range []int{0, 1, 4000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			header := map[bool]string{true: `import { z } from "zod";`}[count > 0]
			compiled, fsys := compile(b, header+"export const schemas = ["+strings.Repeat(`z.object({text: z.string().min(1).describe("Text"),
				limit: z.number().int().max(50).default(10), tags: z.array(z.string()).optional(), mode: z.enum(["a", "b"]), on: z.boolean()}),`, count)+"]")
			for b.Loop() {
				realm := sandbox.New(compiled, fsys, nil)
				zod.Install(realm, "3")
				schemas, _ := realm.Items(realm.Get(realm.Load(), "schemas"))
				for _, value := range schemas {
					schema.MCP1.Input(zod.Read(realm, value, source.Span{}))
				}
			}
		})
	}
}
