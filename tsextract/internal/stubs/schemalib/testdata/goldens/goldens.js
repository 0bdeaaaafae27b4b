// Writes ../LIBRARY.tsv: on each line an expression, and the JSON Schema that the real library makes of it.
// Besides a fixed list, each library gets types drawn at random from its grammar, with a fixed seed.
import { writeFileSync } from "node:fs";
import { Type as typeBox0 } from "@sinclair/typebox";
import { toJsonSchema } from "@valibot/to-json-schema";
import { type as arkType3 } from "arktype";
import { type as arkType2 } from "arktype2";
import typeBox1 from "typebox";
import * as valibot from "valibot";

let seed = 1;
/** @type {<T>(choices: T[]) => T} */
const pick = (choices) => choices[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * choices.length)];

/** In a form, # is any type, and @ a field's. @typedef {{ leaves: string[], forms: string[], fields: string[] }} Grammar */

/** @param {Grammar} grammar @param {number} depth @returns {string} */
function draw(grammar, depth) {
  const form = depth === 0 ? pick(grammar.leaves) : pick(grammar.forms);
  return form.replaceAll("@", () => pick(grammar.fields)).replaceAll("#", () => draw(grammar, pick([0, depth - 1])));
}

/** @type {Grammar} */
const valibotGrammar = {
  leaves: [
    ...["string", "number", "boolean", "null", "any", "unknown", "never"].map((name) => `v.${name}()`),
    `v.literal("a")`, `v.picklist(["b", "a"])`, `v.picklist([1, "a"])`, `v.enum({ A: 1, 1: "A", B: 2, 2: "B" })`,
    ...["email()", "url()", "uuid()", "ipv4()", "isoDate()", "isoTimestamp()", "minLength(2)", "maxLength(9)", "length(3)", "nonEmpty()",
      "regex(/^a+$/)", `startsWith("a.")`, `endsWith("$")`, `includes("(")`, `title("t")`, `examples(["a"])`, `metadata({ title: "t" })`,
    ].map((action) => `v.pipe(v.string(), v.${action})`),
    ...["integer()", "minValue(1)", "maxValue(9)", "gtValue(0)", "ltValue(5)", "multipleOf(2)"].map((action) => `v.pipe(v.number(), v.${action})`),
    `v.pipe(v.string(), v.description("d"), v.transform(Number), v.minValue(1))`,
  ],
  forms: [
    "v.object({ a: @, b: @ })", "v.strictObject({ a: @ })", "v.looseObject({ a: @ })", "v.objectWithRest({ a: @ }, #)", "v.array(#)",
    "v.pipe(v.array(#), v.minLength(1), v.maxLength(4))", "v.tuple([#, #])", "v.record(v.string(), #)", "v.union([#, #])", "v.intersect([#, #])",
    `v.variant("k", [v.object({ k: v.literal("a"), a: @ }), v.object({ k: v.literal("b") })])`, "v.nullable(#)", `v.pipe(#, v.description("d"))`,
    "v.partial(v.object({ a: @, b: @ }))", `v.pick(v.object({ a: @, b: @ }), ["a"])`, `v.omit(v.object({ a: @, b: @ }), ["a"])`,
    "v.object({ ...v.object({ a: @ }).entries, b: @ })",
  ],
  fields: ["#", "#", "v.optional(#)", `v.optional(#, "x")`, "v.nullish(#)", "v.exactOptional(#)", `v.pipe(v.optional(#), v.description("d"))`],
};

/** @type {Grammar} */
const typeBoxGrammar = {
  leaves: [
    ...["String", "Number", "Integer", "Boolean", "Null", "Any", "Unknown", "Never"].map((name) => `Type.${name}()`),
    `Type.String({ description: "d", minLength: 1 })`, `Type.Literal("a")`, "Type.Literal(1)", `Type.Enum({ A: "a", B: "b" })`,
    `Type.Unsafe({ type: "string", enum: ["a"] })`, "Type.Object({})",
  ],
  forms: [
    "Type.Object({ a: @, b: @ })", "Type.Object({ a: @ }, { additionalProperties: false })", "Type.Array(#, { maxItems: 3 })", "Type.Tuple([#, #])",
    `Type.Union([#, #], { description: "d" })`, "Type.Record(Type.String(), #)", "Type.Intersect([Type.Object({ a: @ }), Type.Object({ b: @ })])",
    `Type.Partial(Type.Object({ a: @ }, { title: "t" }))`, "Type.Required(Type.Object({ a: @ }))", `Type.Pick(Type.Object({ a: @, b: @ }), ["a"])`,
    `Type.Omit(Type.Object({ a: @, b: @ }), ["a"])`,
  ],
  fields: ["#", "#", "Type.Optional(#)"],
};

/** @type {Grammar} */
const arkTypeGrammar = {
  leaves: [
    ...["string", "number", "boolean", "null", "unknown", "object", "'a'", "'b' | 'a'", "1 | 2", "string[]", "unknown[]", "string[] > 0", "string > 0",
      "2 < string <= 5", "string == 3", "1 <= number.integer < 10", "number > -1.5", "number % 2", "string | number | null", "boolean | string",
      "'a' | 1 | string[]", "('a' | 'b')[]", "/^a+$/", "Record<string, unknown>", "Record<string, string[]>",
    ].flatMap((definition) => [`type("${definition}")`, `type("${definition}").describe("d")`]),
    `type.enumerated("b", "a")`, `type.unit("a")`, "type(/^b/)", "type({})", `type({ a: "boolean = true", b: ["string", "=", "x"], c: "number?" })`,
    `type({ a: type("number").describe("n").default(1) })`, `type("number", "\\u0040", "d")`,
  ],
  forms: [
    `type({ a: @, "b?": # })`, `type({ a: @, "+": "reject" })`, `type({ "[string]": # })`, "#.array()", "type([#, #])", `type({ a: { b: @ } }).describe("d")`,
    `type({ a: # }).get("a")`, "type({ a: @, b: @ }).partial()", `type({ a: @, b: @ }).pick("a")`, `type({ a: @, b: @ }).omit("a")`,
    "type({ a: @ }).and({ b: @ })", "type({ a: @ }).merge({ a: @ })", `type({ "...": type({ a: @ }), b: @ })`, `type({ k: "'a'", a: @ }).or({ k: "'b'" })`,
  ],
  fields: ["#", "#", "#.optional()"],
};

/** @param {string} library @param {Grammar} grammar @param {string} name @param {unknown} value @param {(type: any) => unknown} convert */
function record(library, grammar, name, value, convert) {
  const drawn = Array.from({ length: 120 }, () => draw(grammar, 2));
  const lines = [...new Set([...grammar.leaves, ...drawn])].map(
    (expression) => `${expression}\t${JSON.stringify(convert(new Function(name, "return " + expression)(value)))}\n`,
  );
  writeFileSync(new URL(`../${library}.tsv`, import.meta.url), lines.join(""));
}

record("valibot", valibotGrammar, "v", valibot, (type) => toJsonSchema(type, { typeMode: "input" }));
record("typebox0", typeBoxGrammar, "Type", typeBox0, (type) => type);
record("typebox1", typeBoxGrammar, "Type", typeBox1, (type) => type);
record("arktype2", arkTypeGrammar, "type", arkType2, (type) => type.toJsonSchema());
record("arktype3", arkTypeGrammar, "type", arkType3, (type) => type.toJsonSchema());
