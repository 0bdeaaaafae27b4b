// yargs. What is demanded and not given gets a placeholder, and a flag takes no value.
(/** @param {(options: object) => any} asSetting */
function (asSetting) {
  function yargs() {
    /** @type {Record<string, any>} */
    const options = {};
    /** @type {{ names: string[], builder: any, handler?: Function }[]} */
    const commands = [];

    /**
     * @param {string | Record<string, object>} key
     * @param {object} [option]
     */
    function declare(key, option) {
      for (const [name, value] of Object.entries(typeof key === "string" ? { [key]: option } : key)) {
        options[name] = { ...options[name], ...value };
      }
      return parser;
    }

    /** @returns {[object, unknown]} the values, and what the command's handler returned */
    function parse() {
      const words = process.argv.slice(2);
      const positionals = words.filter((word) => !word.startsWith("-"));
      const find = (/** @type {string} */ name) => commands.find((command) => command.names.includes(name));
      const command = find(positionals[0]) ?? find("$0") ?? find("*");
      if (typeof command?.builder === "function") command.builder(parser);
      else declare(command?.builder ?? {});
      /** @type {Record<string, unknown>} */
      const values = { _: positionals, $0: "command" };
      for (const [name, option] of Object.entries(options)) {
        let value = words.includes("--" + name) || option.default;
        if (value === undefined && (option.demandOption || option.required)) {
          value = option.choices?.[0] ?? (/url|uri|endpoint/i.test(name) ? "https://example.invalid" : "placeholder");
        }
        if (value === undefined) continue;
        if (option.array || option.type === "array") value = [value].flat();
        if (option.coerce) value = option.coerce(value);
        for (const key of [name, option.alias ?? []].flat()) {
          values[key] = values[key.replace(/-(.)/g, (/** @type {string} */ _, /** @type {string} */ letter) => letter.toUpperCase())] = value;
        }
      }
      const parsed = asSetting(values);
      return [parsed, command?.handler?.(parsed)];
    }

    const methods = {
      option: declare,
      options: declare,
      positional: declare,
      default: (/** @type {string} */ key, /** @type {unknown} */ value) => declare(key, { default: value }),
      /** @param {any[]} args */
      command(...args) {
        const isModule = typeof args[0] === "object" && !Array.isArray(args[0]);
        const { command, aliases = [], builder, handler } = isModule ? args[0] : { command: args[0], builder: args[2], handler: args[3] };
        commands.push({ names: [command, aliases].flat().map((usage) => String(usage).split(" ")[0]), builder, handler });
        return parser;
      },
      terminalWidth: () => 80,
      parse: () => parse()[0],
      parseSync: () => parse()[0],
      parseAsync: async () => (await Promise.all(parse()))[0],
      get argv() {
        return parse()[0];
      },
      then: undefined,
    };
    // Every other method only changes the help text or the handling of mistakes.
    /** @type {any} */
    const parser = new Proxy(methods, { get: (target, key) => (key in target ? Reflect.get(target, key) : () => parser) });
    return parser;
  }

  // The module is a parser too, in releases before 18.
  const shared = yargs();
  const exports = { hideBin: (/** @type {string[]} */ argv) => argv.slice(2), default: yargs };
  for (const name of ["command", "option", "options", "scriptName", "usage", "version", "help"]) Object.assign(yargs, { [name]: shared[name] });
  return Object.assign(yargs, exports);
});
