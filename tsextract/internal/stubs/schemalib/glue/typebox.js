// TypeBox, whose types are JSON Schema already. "@sinclair/typebox" is the 0.x line, and "typebox" version 1.
(/** @param {SchemaHost} host @param {boolean} isVersion1 */
function (host, isVersion1) {
  const OPTIONAL = Symbol("optional");

  /** @type {(keywords: JsonSchema, options?: JsonSchema) => any} */
  const make = (keywords, options) => (isVersion1 ? { ...keywords, ...options } : { ...options, ...keywords });
  const scalar = (/** @type {string} */ type) => (/** @type {JsonSchema} */ options) => make({ type }, options);
  const anything = (/** @type {JsonSchema} */ options) => make({}, options);

  /** @type {(type: any, isOptional: boolean) => any} */
  const withOptional = (type, isOptional) => (host.isUnknown(type) ? type : { ...type, [OPTIONAL]: isOptional });

  /** @param {[key: string, type: any, written: object][]} fields @param {JsonSchema} [options] */
  function objectOf(fields, options) {
    const properties = Object.fromEntries(fields);
    for (const [key, , written] of fields) host.place(properties, key, written, key);
    const required = Object.keys(properties).filter((key) => !host.isUnknown(properties[key]) && !properties[key]?.[OPTIONAL]);
    return make({ type: "object", ...(required.length > 0 && { required }), properties }, options);
  }

  /** @type {(properties: Record<string, any>) => [string, any, object][]} */
  const fieldsOf = (properties) => Object.entries(properties).map(([key, type]) => [key, type, properties]);

  /** @param {any} type @param {JsonSchema | undefined} options @param {(field: [string, any, object]) => [string, any, object][]} change */
  function derive(type, options, change) {
    if (host.isUnknown(type) || !type.properties) return host.unknown(".Type");
    const { type: _type, properties, required: _required, $id: _id, ...kept } = type;
    return objectOf(fieldsOf(properties).flatMap(change), { ...(!isVersion1 && kept), ...options });
  }

  const select = (/** @type {boolean} */ keeps) => (/** @type {any} */ type, /** @type {unknown} */ keys, /** @type {JsonSchema} */ options) =>
    Array.isArray(keys) ? derive(type, options, (field) => (keys.includes(field[0]) === keeps ? [field] : [])) : host.unknown(".Type");

  /** @type {Record<string, (...args: any[]) => any>} */
  const Type = {
    String: scalar("string"),
    Number: scalar("number"),
    Integer: scalar("integer"),
    Boolean: scalar("boolean"),
    Null: scalar("null"),
    Any: anything,
    Unknown: anything,
    Unsafe: anything,
    Never: (options) => make({ not: {} }, options),
    Literal: (value, options) => (host.isUnknown(value) ? value : make({ const: value, type: typeof value }, options)),
    Array: (items, options) => make({ type: "array", items }, options),
    Object: (properties, options) => objectOf(fieldsOf(properties), options),
    Optional: (type) => withOptional(type, true),
    Readonly: (type) => type,
    Partial: (type, options) => derive(type, options, ([key, field, written]) => [[key, withOptional(field, true), written]]),
    Required: (type, options) => derive(type, options, ([key, field, written]) => [[key, withOptional(field, false), written]]),
    Pick: select(true),
    Omit: select(false),
    Union: (types, options) => (types.length === 1 && !isVersion1 ? make(types[0], options) : make({ anyOf: [...types] }, options)),
    Intersect(types, options) {
      const isObject = !isVersion1 && types.every((/** @type {any} */ type) => type.type === "object");
      return make({ ...(isObject && { type: "object" }), allOf: [...types] }, options);
    },
    Enum(members, options) {
      // A numeric enum of TypeScript also maps each number to its name.
      const names = Object.keys(members).filter((key) => Array.isArray(members) || Number.isNaN(Number(key)));
      const values = [...new Set(names.map((name) => members[name]))];
      return isVersion1 ? make({ enum: values }, options) : Type.Union(values.map((value) => Type.Literal(value)), options);
    },
    Tuple: (items, options) =>
      make({ type: "array", items: [...items], additionalItems: false, minItems: items.length, ...(!isVersion1 && { maxItems: items.length }) }, options),
    Record(key, value, options) {
      if (key.type !== "string" || key.const !== undefined) return host.unknown(".Type.Record()");
      return make({ type: "object", patternProperties: { [key.pattern ?? (isVersion1 ? "^.*$" : "^(.*)$")]: value } }, options);
    },
  };
  if (!isVersion1) {
    Type.Composite = (types, options) =>
      types.every((/** @type {any} */ type) => !host.isUnknown(type) && type.properties)
        ? objectOf(types.flatMap((/** @type {any} */ type) => fieldsOf(type.properties)), options)
        : host.unknown(".Type.Composite()");
  }
  return { ...Type, Type: Object.setPrototypeOf({ ...Type }, host.unknown(".Type")) };
});
