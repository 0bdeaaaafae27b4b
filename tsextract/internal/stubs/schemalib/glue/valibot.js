// Valibot and its converter. A type is a record with the fields that Valibot's has, since code reads them.
(/** @param {SchemaHost} host */
function (host) {
  /** @typedef {Record<string, any>} Item a type, or an action in a pipe */

  const DIALECTS = /** @type {Record<string, string>} */ ({
    "draft-07": "http://json-schema.org/draft-07/schema#",
    "draft-2020-12": "https://json-schema.org/draft/2020-12/schema",
  });
  const OPTIONAL = ["optional", "exact_optional", "nullish"];
  const FORMATS = /** @type {Record<string, string>} */ ({
    email: "email", rfcEmail: "email", url: "uri", uuid: "uuid", ipv4: "ipv4", ipv6: "ipv6",
    isoDate: "date", isoDateTime: "date-time", isoTimestamp: "date-time", isoTime: "time",
  });
  const BOUNDS = /** @type {Record<string, string>} */ ({
    minValue: "minimum", maxValue: "maximum", gtValue: "exclusiveMinimum", ltValue: "exclusiveMaximum", multipleOf: "multipleOf",
  });

  const snakeCase = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (letter) => "_" + letter.toLowerCase());
  const escape = (/** @type {string} */ text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

  /** @type {(type: string, fields?: Item) => Item} */
  function schema(type, fields) {
    const made = { kind: "schema", type, async: false, ...fields };
    return Object.assign(made, { "~standard": standard(made) });
  }

  /** Only toStandardJsonSchema adds a converter to the real interface, but every framework brings one. @param {Item} type */
  function standard(type) {
    const input = (/** @type {Conversion} */ options) => toJsonSchema(type, options);
    return { version: 1, vendor: "valibot", validate: host.unknown(".validate"), jsonSchema: { input, output: input } };
  }

  /** @param {Item} type @param {Conversion} [options] */
  function toJsonSchema(type, options = {}) {
    if (Object.keys(options).some((key) => key.startsWith("override") || key === "definitions") || options.target === "openapi-3.0") {
      return host.unknown(".toJsonSchema()");
    }
    const json = convert(type, options);
    return host.isUnknown(json) ? json : Object.assign(json, { $schema: DIALECTS[options.target ?? "draft-07"] });
  }

  /** @param {Item} type @param {Conversion} options @returns {JsonSchema} */
  function convert(type, options) {
    if (host.isUnknown(type)) return type;
    if (type.pipe) return convertPipe(type.pipe, options);
    const each = (/** @type {Item[]} */ types) => types.map((member) => convert(member, options));
    const fallback = type.default !== undefined && { default: typeof type.default === "function" ? type.default() : type.default };
    switch (type.type) {
      case "string": case "number": case "boolean": case "null":
        return { type: type.type };
      case "any": case "unknown":
        return {};
      case "never":
        return { not: {} };
      case "literal":
        return { const: type.literal };
      case "picklist": case "enum": {
        const kinds = [...new Set(type.options.map((/** @type {unknown} */ option) => typeof option))];
        return { enum: type.options, type: kinds.length === 1 ? kinds[0] : ["string", "number"] };
      }
      case "array":
        return { type: "array", items: convert(type.item, options) };
      case "tuple":
        return { type: "array", [options.target === "draft-2020-12" ? "prefixItems" : "items"]: each(type.items), minItems: type.items.length };
      case "record":
        return { type: "object", propertyNames: convert(type.key, options), additionalProperties: convert(type.value, options) };
      case "union":
        return { anyOf: each(type.options) };
      case "variant":
        return { oneOf: each(type.options) };
      case "intersect":
        return { allOf: each(type.options) };
      case "nullable": case "nullish":
        return { anyOf: [convert(type.wrapped, options), { type: "null" }], ...fallback };
      case "optional": case "exact_optional": case "undefinedable":
        return { ...convert(type.wrapped, options), ...fallback };
      default:
        return type.entries ? convertObject(type, options) : host.unknown("." + type.type);
    }
  }

  /** @param {Item} type @param {Conversion} options */
  function convertObject({ type, entries, rest }, options) {
    const json = /** @type {JsonSchema} */ ({ type: "object", properties: {}, required: [] });
    for (const [key, entry] of Object.entries(/** @type {Record<string, Item>} */ (entries))) {
      json.properties[key] = convert(entry, options);
      host.place(json.properties, key, entries, key);
      if (!host.isUnknown(entry) && !OPTIONAL.includes(entry.type)) json.required.push(key);
    }
    if (type === "strict_object") json.additionalProperties = false;
    if (rest) json.additionalProperties = convert(rest, options);
    return json;
  }

  /** Describes the input: what follows a transform says nothing of that. @param {Item[]} pipe @param {Conversion} options */
  function convertPipe([first, ...actions], options) {
    const json = convert(first, options);
    if (host.isUnknown(json)) return json;
    for (const action of actions) {
      const keywords = host.isUnknown(action) ? action : action.keywordsFor?.(json);
      Object.assign(json, keywords);
      if (options.marksRefinements && (!keywords || action.requirement?.flags)) json["~refined"] = true;
      if (action.kind === "schema" || action.type === "transform") break;
    }
    return json;
  }

  /** @type {Record<string, (...args: any[]) => Item>} */
  const exports = {
    literal: (literal) => schema("literal", { literal }),
    picklist: (options) => (host.isUnknown(options) ? options : schema("picklist", { options })),
    enum: (members) => schema("enum", { enum: members, options: Object.keys(members).filter((key) => Number.isNaN(Number(key))).map((key) => members[key]) }),
    array: (item) => schema("array", { item }),
    tuple: (items) => schema("tuple", { items }),
    record: (key, value) => schema("record", { key, value }),
    union: (options) => schema("union", { options }),
    variant: (key, options) => schema("variant", { key, options }),
    intersect: (options) => schema("intersect", { options }),
    objectWithRest: (entries, rest) => schema("object_with_rest", { entries, rest }),
    pipe: (first, ...actions) => (host.isUnknown(first) ? first : schema(first.type, { ...first, pipe: [...(first.pipe ?? [first]), ...actions] })),
    pick: (type, keys) => withEntries(type, (key, entry) => keys.includes(key) && entry),
    omit: (type, keys) => withEntries(type, (key, entry) => !keys.includes(key) && entry),
    partial: (type, keys) => withEntries(type, (key, entry) => (!keys || keys.includes(key) ? exports.optional(entry) : entry)),
  };
  exports.enum_ = exports.enum;
  for (const name of ["string", "number", "boolean", "null", "any", "unknown", "never"]) exports[name] = () => schema(name);
  exports.null_ = exports.null;
  for (const name of ["object", "looseObject", "strictObject"]) exports[name] = (entries) => schema(snakeCase(name), { entries });
  for (const name of ["optional", "exactOptional", "undefinedable", "nullable", "nullish"]) {
    exports[name] = (wrapped, fallback) => schema(snakeCase(name), { wrapped, default: fallback });
  }

  /** @param {Item} type @param {(key: string, entry: Item) => Item | false} change gives false to drop an entry */
  function withEntries(type, change) {
    if (host.isUnknown(type)) return type;
    const entries = /** @type {Item} */ ({});
    for (const [key, entry] of Object.entries(/** @type {Record<string, Item>} */ (type.entries))) {
      const changed = change(key, entry);
      if (!changed) continue;
      entries[key] = changed;
      host.place(entries, key, type.entries, key);
    }
    return schema(type.type, { ...type, entries });
  }

  /** @param {string} name @param {(requirement: any, json: JsonSchema) => JsonSchema} [keywords] none for an action that JSON Schema cannot show */
  function action(name, keywords) {
    exports[name] = (requirement) => ({
      kind: "validation", type: snakeCase(name), requirement, keywordsFor: keywords && ((/** @type {JsonSchema} */ json) => keywords(requirement, json)),
    });
  }
  const sized = (/** @type {"min" | "max"} */ bound, /** @type {number} */ size, /** @type {JsonSchema} */ json) =>
    ({ [bound + (json.type === "array" ? "Items" : "Length")]: size });

  for (const name in FORMATS) action(name, () => ({ format: FORMATS[name] }));
  for (const name in BOUNDS) action(name, (bound) => ({ [BOUNDS[name]]: bound }));
  for (const name of ["description", "title", "examples"]) action(name, (value) => ({ [name]: value }));
  for (const name of ["check", "transform", "trim", "toLowerCase", "toUpperCase"]) action(name);
  for (const name of ["brand", "readonly"]) action(name, () => ({}));
  action("metadata", (metadata) => metadata);
  action("integer", () => ({ type: "integer" }));
  action("minLength", (size, json) => sized("min", size, json));
  action("maxLength", (size, json) => sized("max", size, json));
  action("length", (size, json) => ({ ...sized("min", size, json), ...sized("max", size, json) }));
  action("nonEmpty", (_, json) => sized("min", Math.max(1, json.minLength ?? json.minItems ?? 0), json));
  action("regex", (expression) => ({ pattern: expression.source }));
  action("startsWith", (text) => ({ pattern: "^" + escape(text) }));
  action("endsWith", (text) => ({ pattern: escape(text) + "$" }));
  action("includes", (text) => ({ pattern: escape(text) }));

  const toStandardJsonSchema = (/** @type {Item} */ type) => (host.isUnknown(type) ? type : { "~standard": standard(type) });
  return { valibot: exports, "@valibot/to-json-schema": { toJsonSchema, toStandardJsonSchema } };
});
