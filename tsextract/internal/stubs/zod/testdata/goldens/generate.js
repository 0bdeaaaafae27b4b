// Writes random Zod schemas as source text, each with inputs to parse. One seed gives one output.

/** @typedef {"zod3" | "zod4" | "mini"} Library */
/** @typedef {[code: string, input: string]} Sample a type, and a value that it probably accepts */

const TEXT = '"abc"';
const words = (/** @type {string} */ list) => list.split(" ");

const shared = {
  stringChecks: words(
    'min(2) min(1) max(5) max(9) length(3) nonempty() regex(/^a.c$/i) regex(/b\\/?/) startsWith("a") endsWith("c") ' +
      'includes("w.") trim() toUpperCase() email() url() uuid() cuid() cuid2() ulid() nanoid() emoji() jwt() base64() ' +
      "base64url() datetime() datetime({offset:true}) datetime({local:true,precision:3}) date() time() duration()",
  ),
  numberChecks: words("int() int() min(1) max(9) gt(1) lt(9) gte(2) lte(8) positive() negative() nonnegative() nonpositive() multipleOf(2) step(4) finite() safe()"),
  /** @type {Sample[]} */
  leaves: [
    ["z.boolean()", "true"], ["z.null()", "null"], ["z.any()", "1"], ["z.unknown()", TEXT], ['z.literal("a")', '"a"'],
    ["z.literal(2)", "2"], ["z.literal(null)", "null"], ['z.enum(["a","b"])', '"b"'], ['z.enum(["b","c"])', '"b"'],
    ['z.nativeEnum({A:0,0:"A"})', "0"], ['z.nativeEnum({A:"a",B:1})', '"a"'], ["z.coerce.number()", '"4"'],
    ["z.coerce.string()", "4"], ["z.coerce.boolean()", '""'],
  ],
  /** @type {Sample[]} */
  exotic: [
    ["z.date()", "new Date(5)"], ["z.coerce.date()", '"2020-01-02"'], ["z.bigint()", "1"], ["z.undefined()", "undefined"],
    ["z.void()", "undefined"], ["z.never()", "1"], ["z.nan()", "NaN"], ["z.symbol()", "1"], ["z.custom(v=>v===1)", "1"],
    ["z.instanceof(Date)", "new Date(5)"], ["z.set(z.string())", "1"], ["z.map(z.string(),z.number())", "1"],
  ],
};

/** @type {Sample[]} */
const zod4Leaves = [
  ["z.email()", '"a@b.co"'], ["z.url()", '"https://a.b/"'], ["z.httpUrl()", TEXT], ["z.uuidv4()", TEXT], ["z.guid()", TEXT],
  ["z.ipv4()", '"1.2.3.4"'], ["z.ipv6()", TEXT], ["z.cidrv4()", TEXT], ["z.hostname()", TEXT], ["z.hex()", TEXT], ["z.e164()", TEXT],
  ["z.iso.date()", '"2020-01-02"'], ["z.iso.datetime()", '"2020-01-02T03:04:05Z"'], ["z.iso.time({precision:-1})", '"03:04"'],
  ["z.int()", "4"], ["z.int32()", "4"], ["z.uint32()", "-4"], ["z.float32()", "4"], ['z.literal(["a",1])', "1"], ["z.stringbool()", '"Yes"'],
  ['z.enum({A:"a"})', '"a"'], ["z.json()", "[1]"], ["z.file()", "1"], ['z.templateLiteral(["a.",z.number(),z.enum(["x","y"])])', '"a.1x"'],
  ['z.stringFormat("slug",/^[a-c]+$/)', TEXT], ["z.codec(z.string(),z.number(),{decode:s=>s.length,encode:String})", TEXT],
];

const options = {
  zod3: [
    '"Named"', '{name:"N",nameStrategy:"title"}', '{$refStrategy:"none"}', '{$refStrategy:"seen"}', '{$refStrategy:"relative"}',
    '{target:"openApi3"}', '{target:"jsonSchema2019-09"}', '{removeAdditionalStrategy:"strict",markdownDescription:true}',
    '{rejectedAdditionalProperties:undefined,dateStrategy:["integer","format:date"]}', '{effectStrategy:"any",mapStrategy:"record"}',
    '{definitions:{A:a},definitionPath:"$defs",basePath:["#","x"]}', '{emailStrategy:"pattern:zod",base64Strategy:"format:binary"}',
  ],
  zod4: [
    '{io:"input",unrepresentable:"any"}', '{target:"draft-7",unrepresentable:"any"}', '{target:"draft-4",io:"input"}',
    '{target:"openapi-3.0",unrepresentable:"any"}', '{reused:"ref",io:"input"}', '{cycles:"throw",io:"input"}',
  ],
};

export class Generator {
  /** @type {Sample | undefined} */
  reused;
  ids = 0;

  /** @param {Library} library @param {number} seed */
  constructor(library, seed) {
    this.library = library;
    this.state = seed;
  }

  /** @param {number} bound */
  below(bound) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  /** @template T @param {T[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** @template T @param {number} least @param {number} most @param {(index: number) => T} make */
  some(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }

  /** Returns the body of a function of z that gives [schema, options, inputs]. */
  program() {
    this.reused = undefined;
    this.ids = 0;
    const reused = (this.reused = this.type(1));
    const [code, input] = this.below(6) ? this.object(2) : this.wrap(this.below(2) ? this.object(1) : this.compound(2));
    const chosen = this.pick(options[this.library === "zod3" ? "zod3" : "zod4"]);
    return `const a=${reused[0]},s=${code};return[s,${chosen},[${input},{}]]`;
  }

  /** @param {number} depth @returns {Sample} */
  type(depth) {
    let sample = this.reused && !this.below(7) ? /** @type {Sample} */ (["a", this.reused[1]]) : depth > 0 && this.below(2) ? this.compound(depth) : this.leaf();
    for (let layers = this.below(3); layers > 0; layers--) sample = this.wrap(sample);
    return sample;
  }

  /** @param {string} base @param {string[]} checks @param {string[]} miniChecks */
  checked(base, checks, miniChecks) {
    const mini = this.library === "mini";
    return base + this.some(0, 2, () => (mini ? `.check(z.${this.pick(miniChecks)})` : `.${this.pick(checks)}`)).join("");
  }

  /** @returns {Sample} */
  leaf() {
    const zod3 = this.library === "zod3";
    const roll = this.below(20);
    if (roll < 7) {
      const checks = [...shared.stringChecks, ...words(zod3 ? 'ip() ip({version:"v4"}) cidr()' : "lowercase() ipv4() ksuid() xid()")];
      return [this.checked("z.string()", checks, words('minLength(2) maxLength(5) regex(/b/) startsWith("a") trim()')), TEXT];
    }
    if (roll < 11) return [this.checked("z.number()", shared.numberChecks, words("gte(1) lt(9) positive() multipleOf(2)")), "4"];
    if (roll === 11 && (zod3 || this.below(2))) return this.pick(shared.exotic);
    return this.pick(roll > 16 && !zod3 ? zod4Leaves : shared.leaves);
  }

  /** @param {Sample} sample @returns {Sample} */
  wrap([code, input]) {
    const value = input.replace(/undefined|NaN|new Date\(5\)/g, "1"); // a default must be JSON
    if (this.library === "mini") {
      return [this.pick([
        `z.optional(${code})`, `z.nullable(${code})`, `z.nullish(${code})`, `z._default(${code},${value})`, `z.catch(${code},${value})`,
        `z.readonly(${code})`, `${code}.check(z.describe("d"))`, `${code}.check(z.refine(v=>v!==4))`, `z.pipe(${code},z.transform(v=>[v]))`,
      ]), input];
    }
    const methods = [
      "optional()", "optional()", 'describe("d")', 'describe("e")', "nullable()", "nullish()", `default(${value})`, `default(()=>(${value}))`,
      `catch(${value})`, "readonly()", "brand()", "refine(v=>v!==4)", 'superRefine((v,c)=>{if(!v)c.addIssue({code:"custom"})})',
      "transform(v=>[v])", "pipe(z.any())",
    ];
    if (this.library === "zod4") methods.push('meta({title:"t",examples:[1]})', `meta({id:"id${this.ids++}"})`, `prefault(${value})`, "nonoptional()");
    const wrappers = [`z.lazy(()=>${code})`, `z.preprocess(v=>v??${value},${code})`];
    return [this.pick([...methods.map((method) => `${code}.${method}`), ...wrappers]), input];
  }

  /** @param {number} depth @param {number} first the index of the first key @returns {Sample} */
  object(depth, first = 0) {
    const fields = this.some(1, depth + 2, (index) => ["pqrstuvw"[first + index], ...this.type(depth - 1)]);
    if (depth === 2 && !this.below(8)) fields.push(["self", "z.optional(z.lazy(()=>z.array(s)))", "[]"]);
    const getter = depth === 2 && this.library !== "zod3" && !this.below(8) ? ",get next(){return z.optional(s)}" : "";
    const shape = `{${fields.map(([key, code]) => `${key}:${code}`)}${getter}}`;
    const input = `{${fields.map(([key, , value]) => `${key}:${value}`)}${this.below(3) ? "" : ",x:1"}}`;
    const object = `z.object(${shape})`;
    const mask = `{${fields[0][0]}:true}`;
    const variants =
      this.library === "mini"
        ? [`z.looseObject(${shape})`, `z.partial(${object})`, `z.extend(${object},{x:z.number()})`, `z.pick(${object},${mask})`]
        : words(
            `strict() passthrough() catchall(z.number()) partial() partial(${mask}) required() pick(${mask}) omit(${mask}) ` +
              'extend({x:z.number()}) merge(z.object({x:z.number()}).strict()) describe("o") describe("o").strip() describe("o").partial()',
          ).map((method) => `${object}.${method}`);
    return [this.below(5) > 1 ? object : this.pick([...variants, `z.strictObject(${shape})`]), input];
  }

  /** @param {number} depth @returns {Sample} */
  compound(depth) {
    const [[a, inA], [b, inB]] = [this.type(depth - 1), this.type(depth - 1)];
    const [[left, inLeft], [right, inRight]] = [this.object(depth - 1), this.object(depth - 1, 1)];
    const key = this.pick(["z.string()", "z.string()", 'z.enum(["k","l"])', "z.number()", this.library === "mini" ? "z.hex()" : "z.string().regex(/k/)"]);
    /** @type {Sample[]} */
    const samples = [
      [left, inLeft], [left, inLeft], [`z.array(${a})`, `[${inA}]`],
      [this.checked(`z.array(${a})`, words("min(1) max(3) length(1) nonempty()"), ["minLength(1)"]), `[${inA}]`],
      [`z.union([${a},${b}])`, inB], [`z.union([${this.leaf()[0]},${this.leaf()[0]}])`, TEXT], ['z.union([z.literal("a"),z.literal(1)])', "1"],
      [`z.tuple([${a},${b}])`, `[${inA},${inB}]`], [`z.record(${key},${a})`, `{k:${inA}}`],
      [`z.intersection(${left},${right})`, `{...${inRight},...${inLeft}}`],
      [`z.discriminatedUnion("k",[z.object({k:z.literal(1),v:${a}}),z.object({k:z.literal(2)})])`, `{k:1,v:${inA}}`],
    ];
    if (this.library === "zod3") samples.push([`z.tuple([${a}]).rest(${b})`, `[${inA},${inB}]`], [`z.record(${a})`, `{k:${inA}}`]);
    else {
      samples.push(
        [`z.tuple([${a}],${b})`, `[${inA},${inB}]`], [`z.xor([${a},${b}])`, inA], [`z.partialRecord(${key},${a})`, `{k:${inA}}`],
        [`z.intersection(${left},z.union([${right},z.object({})]))`, inLeft], [`z.looseRecord(${key},${a})`, `{k:${inA}}`],
      );
    }
    return this.pick(samples);
  }
}
