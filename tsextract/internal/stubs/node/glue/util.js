(/** @param {(value: unknown) => boolean} isUnknown */
function (isUnknown) {
  return {
    // An unknown function stays itself, so that flow analysis still knows promisify(exec) as exec.
    promisify: (/** @type {Function} */ callbackStyle) =>
      isUnknown(callbackStyle)
        ? callbackStyle
        : (/** @type {unknown[]} */ ...args) =>
            new Promise((resolve, reject) =>
              callbackStyle(...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) => (error ? reject(error) : resolve(value))),
            ),
    inherits: (/** @type {Function} */ child, /** @type {Function} */ parent) => void Object.setPrototypeOf(child.prototype, parent.prototype),
    deprecate: (/** @type {Function} */ deprecated) => deprecated,
    format: (/** @type {unknown[]} */ ...parts) => parts.map(String).join(" "),
    inspect: Object.assign((/** @type {unknown} */ value) => (typeof value === "object" ? "[object]" : String(value)), {
      custom: Symbol.for("nodejs.util.inspect.custom"),
    }),
    /** @param {{ args?: string[], options?: Record<string, any> }} [config] */
    parseArgs({ args = process.argv.slice(2), options = {} } = {}) {
      const values = Object.create(null);
      for (const [name, option] of Object.entries(options)) if (option.default !== undefined) values[name] = option.default;
      const words = [...args];
      for (const word of words) if (word.startsWith("--")) values[word.slice(2)] = true;
      return { values, positionals: words.filter((word) => !word.startsWith("--")), tokens: [] };
    },
    TextEncoder: class {
      encode(text = "") {
        return Uint8Array.from(Buffer.from(text));
      }
    },
    TextDecoder: class {
      decode(bytes = new Uint8Array()) {
        return Buffer.from(bytes).toString();
      }
    },
  };
});
