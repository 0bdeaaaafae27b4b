// ArkType. A type is a function, which validates; its node says what it accepts.
(/** @param {SchemaHost} host @param {(text: string) => ArkNode | undefined} parse @param {boolean} isVersion3 */
function (host, parse, isVersion3) {
  const DIALECTS = /** @type {Record<string, string>} */ ({
    "draft-07": "http://json-schema.org/draft-07/schema#",
    "draft-2020-12": "https://json-schema.org/draft/2020-12/schema",
  });
  /** The methods that build a type which is not modelled, or that validate. */
  const UNMODELLED = `allows as assert atLeast atLeastLength atMost atMostLength divisibleBy exactlyLength exclude extends extract from keyof
    lessThan lessThanLength map matching moreThan moreThanLength onDeepUndeclaredKey overlaps select traverse`.split(/\s+/);

  /** @type {WeakMap<Function, ArkNode>} */
  const nodes = new WeakMap();
  /** @type {(what?: string) => ArkNode} */
  const unknownNode = (what = ".type()") => ({ branches: [{ keywords: host.unknown(what) }] });
  const unitsOf = (/** @type {unknown[]} */ values) => /** @type {ArkNode} */ ({ branches: values.map((value) => ({ keywords: {}, unit: [value] })) });

  /** @param {any} definition @returns {ArkNode} */
  function read(definition) {
    if (host.isUnknown(definition)) return unknownNode();
    if (typeof definition === "string") return parse(definition) ?? unknownNode();
    if (typeof definition === "function") return nodes.get(definition) ?? unknownNode();
    if (definition instanceof RegExp) return { branches: [{ keywords: { type: "string", pattern: definition.source } }], isRefined: definition.flags !== "" };
    if (Array.isArray(definition)) return readTuple(definition);
    return definition && typeof definition === "object" ? readObject(definition) : unknownNode();
  }

  /** @param {any[]} items an expression such as ["string", "=", "a"], or else a tuple @returns {ArkNode} */
  function readTuple(items) {
    const [left, operator, right] = items;
    if (left === "===") return unitsOf(items.slice(1));
    switch (operator) {
      case "[]": return operations.array(read(left));
      case "?": return operations.optional(read(left));
      case "=": return operations.default(read(left), right);
      case "@": return operations.configure(read(left), right);
      case "|": return operations.or(read(left), right);
      case "&": return operations.and(read(left), right);
      case ":": case "=>": return operations.narrow(read(left));
    }
    return items.includes("...") ? unknownNode() : { branches: [{ keywords: { type: "array" }, tuple: items.map(read) }] };
  }

  /** @param {Record<string, any>} definition @returns {ArkNode} */
  function readObject(definition) {
    const properties = new Map();
    const branch = /** @type {ArkBranch} */ ({ keywords: { type: "object" }, properties });
    for (const [key, value] of Object.entries(definition)) {
      if (key === "+") branch.keywords = undeclared(value);
      else if (key === "[string]") branch.rest = read(value);
      else if (key === "...") objectIn(read(value))?.properties?.forEach((property, name) => properties.set(name, property));
      else if (key.startsWith("[")) return unknownNode();
      else {
        const node = read(value);
        properties.set(key.replace(/\?$/, ""), { node, isOptional: key.endsWith("?") || node.isOptional || node.fallback, written: [definition, key] });
      }
    }
    return "..." in definition && !objectIn(read(definition["..."])) ? unknownNode() : { branches: [branch] };
  }

  const undeclared = (/** @type {string} */ policy) => ({ type: "object", ...(policy === "reject" && { additionalProperties: false }) });
  const objectIn = (/** @type {ArkNode} */ { branches }) => (branches.length === 1 && branches[0].properties ? branches[0] : undefined);

  /** @param {ArkNode} node @param {(properties: [string, ArkProperty][]) => [string, ArkProperty][]} change */
  function withProperties(node, change) {
    const object = objectIn(node);
    return object ? { isRefined: node.isRefined, branches: [{ ...object, properties: new Map(change([...(object.properties ?? [])])) }] } : unknownNode();
  }

  /** The methods that make a type from another. @type {Record<string, (node: ArkNode, ...args: any[]) => ArkNode>} */
  const operations = {
    array: (node) => ({ branches: [{ keywords: { type: "array" }, items: node }] }),
    optional: (node) => ({ ...node, isOptional: true }),
    default: (node, value) => ({ ...node, fallback: [typeof value === "function" ? value() : value] }),
    describe: (node, description) => operations.configure(node, { description }),
    configure: (node, meta) => ({ ...node, meta: { ...node.meta, ...(typeof meta === "string" ? { description: meta } : meta) } }),
    narrow: (node) => ({ ...node, isRefined: true }),
    brand: (node) => node,
    readonly: (node) => node,
    or(node, definition) {
      const other = read(definition);
      return { branches: [...described(node), ...described(other)], isRefined: node.isRefined || other.isRefined };
    },
    merge(node, definition) {
      const added = objectIn(read(definition))?.properties;
      return added ? withProperties(node, (properties) => [...properties, ...added]) : unknownNode();
    },
    and(node, definition) {
      const overlaps = [...(objectIn(read(definition))?.properties?.keys() ?? [])].some((key) => objectIn(node)?.properties?.has(key));
      return overlaps ? unknownNode() : operations.merge(node, definition);
    },
    get: (node, ...keys) => keys.reduce((holder, key) => objectIn(holder)?.properties?.get(key)?.node ?? unknownNode(), node),
    pick: (node, ...keys) => withProperties(node, (properties) => properties.filter(([key]) => keys.includes(key))),
    omit: (node, ...keys) => withProperties(node, (properties) => properties.filter(([key]) => !keys.includes(key))),
    partial: (node) => withProperties(node, (properties) => properties.map(([key, property]) => [key, { ...property, isOptional: true }])),
    required: (node) => withProperties(node, (properties) => properties.map(([key, property]) => [key, { ...property, isOptional: false }])),
    onUndeclaredKey: (node, policy) => (objectIn(node) ? { ...node, branches: [{ ...node.branches[0], keywords: undeclared(policy) }] } : unknownNode()),
  };
  operations.filter = operations.pipe = operations.to = operations.narrow;

  /** @type {(node: ArkNode) => ArkBranch[]} */
  const described = ({ branches, meta }) =>
    branches.map((branch) => (meta && branch.keywords.type !== "boolean" ? { ...branch, keywords: { ...branch.keywords, ...meta } } : branch));

  /** @param {ArkNode} node @param {Conversion} options @returns {JsonSchema} */
  function convert(node, options) {
    const branches = isVersion3 || node.branches.length === 1 ? node.branches : described(node); // version 2 describes each branch too
    const isUnit = (/** @type {ArkBranch} */ branch) => branch.unit && Object.keys(branch.keywords).length === 0;
    let json;
    if (branches.length === 1) json = convertBranch(branches[0], options);
    else if (!branches.every(isUnit)) json = { [isVersion3 && isDiscriminated(branches) ? "oneOf" : "anyOf"]: branches.map((branch) => convertBranch(branch, options)) };
    else json = typed(branches.map((branch) => branch.unit?.[0]).sort(), "enum");
    if (host.isUnknown(json) && !node.meta) return json;
    return { ...json, ...node.meta, ...(options.marksRefinements && node.isRefined && { "~refined": true }) };
  }

  /** Whether every branch is an object, and one key has another constant in each. @param {ArkBranch[]} branches */
  function isDiscriminated(branches) {
    return [...(branches[0].properties?.keys() ?? [])].some((key) => {
      const tags = branches.map(({ properties }) => properties?.get(key)?.node.branches[0].unit?.[0]);
      return !tags.includes(undefined) && new Set(tags).size === tags.length;
    });
  }

  /** Version 3 states the type of a constant. @param {unknown[]} values @param {"enum" | "const"} keyword */
  function typed(values, keyword) {
    if (values.includes(undefined)) return host.unknown(".undefined");
    const isUniform = values.every((value) => value !== null && typeof value === typeof values[0]);
    return { ...(isVersion3 && isUniform && { type: typeof values[0] }), [keyword]: keyword === "enum" ? values : values[0] };
  }

  /** @param {ArkBranch} branch @param {Conversion} options @returns {JsonSchema} */
  function convertBranch({ keywords, unit, properties, rest, items, tuple }, options) {
    if (host.isUnknown(keywords)) return keywords;
    const json = { ...(unit && (unit[0] === null ? { type: "null" } : typed(unit, "const"))), ...keywords };
    if (properties?.size || (isVersion3 && properties && !rest)) json.properties = {};
    for (const [key, { node, isOptional, written }] of properties ?? []) {
      json.properties[key] = node.fallback ? { ...convert(node, options), default: node.fallback[0] } : convert(node, options);
      host.place(json.properties, key, ...written);
      if (!isOptional) (json.required ??= []).push(key);
    }
    if (rest) json.additionalProperties = convert(rest, options);
    if (items) json.items = convert(items, options);
    if (items && Object.keys(json.items).length === 0) delete json.items;
    if (tuple) Object.assign(json, { minItems: tuple.length, prefixItems: tuple.map((item) => convert(item, options)), items: false });
    return json;
  }

  /** @param {ArkNode} node @param {Conversion} [options] */
  function toJsonSchema(node, options = {}) {
    const json = convert(node, options);
    return host.isUnknown(json) ? json : { $schema: DIALECTS[options.target ?? "draft-2020-12"], ...json };
  }

  const nodeOf = (/** @type {Function} */ type) => nodes.get(type) ?? unknownNode();
  const methods = Object.create(Function.prototype, {
    description: { get() { return nodeOf(this).meta?.description ?? host.unknown(".description"); } },
    "~standard": {
      get() {
        const input = (/** @type {Conversion} */ options) => toJsonSchema(nodeOf(this), options);
        return { version: 1, vendor: "arktype", validate: host.unknown(".validate"), jsonSchema: { input, output: input } };
      },
    },
  });
  methods.toJsonSchema = function (/** @type {Conversion} */ options) { return toJsonSchema(nodeOf(this), options); };
  for (const name of [...UNMODELLED, "expression", "json", "in", "out", "props"]) {
    Object.defineProperty(methods, name, { get: () => host.unknown(".type()." + name) });
  }
  for (const [name, operation] of Object.entries(operations)) {
    methods[name] = function (/** @type {any[]} */ ...args) { return typeOf(operation(nodeOf(this), ...args)); };
  }

  /** @param {ArkNode} node */
  function typeOf(node) {
    const type = Object.setPrototypeOf(() => host.unknown(".type()()"), methods);
    nodes.set(type, node);
    return type;
  }

  const type = Object.assign((/** @type {any[]} */ ...definition) => typeOf(read(definition.length === 1 ? definition[0] : definition)), {
    enumerated: (/** @type {unknown[]} */ ...values) => typeOf(unitsOf(values)),
    unit: (/** @type {unknown} */ value) => typeOf(unitsOf([value])),
    ...Object.fromEntries(["string", "number", "boolean", "unknown"].map((name) => [name, typeOf(read(name))])),
  });
  return { type: Object.setPrototypeOf(type, host.unknown(".type")) };
});
