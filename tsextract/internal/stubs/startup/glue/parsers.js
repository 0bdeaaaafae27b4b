// The small argument parsers, by package name, for when they are not installed. Each option has its
// default, and a flag takes no value.
(/** @param {(options: object) => any} asSetting */
function (asSetting) {
  const words = () => process.argv.slice(2);
  const positionals = () => words().filter((word) => !word.startsWith("-"));
  const camelCase = (/** @type {string} */ name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

  /**
   * @param {Record<string, unknown>} defaults
   * @param {(flag: string) => string} [keyOf]
   */
  function read(defaults, keyOf = camelCase) {
    const flags = words().filter((word) => word.startsWith("--"));
    return asSetting({ ...defaults, ...Object.fromEntries(flags.map((flag) => [keyOf(flag.slice(2)), true])) });
  }

  /** @param {Record<string, any>} [options] by name */
  const defaultsOf = (options = {}) => Object.fromEntries(Object.entries(options).map(([name, option]) => [name, option?.default]));

  /** @type {(args: unknown, options?: any) => object} */
  const minimist = (_, options) => read({ _: positionals(), ...options?.default }, String);

  /** @param {any[]} args the help text may come first */
  const meow = (...args) => ({ input: positionals(), flags: read(defaultsOf(args.at(-1)?.flags)), pkg: {}, showHelp: () => process.exit(2) });

  /** @type {(options: any, callback?: Function) => object} */
  function cleye(options, callback) {
    const command = options.commands?.find((/** @type {any} */ command) => command.options.name === positionals()[0]);
    const parsed = { command: command?.options.name, _: positionals(), flags: read(defaultsOf((command?.options ?? options).flags)), showHelp() {} };
    (command ? command.callback : callback)?.(parsed);
    return parsed;
  }

  /** @type {(command: any) => Promise<unknown>} */
  async function citty(command) {
    const resolve = (/** @type {any} */ value) => (typeof value === "function" ? value() : value);
    const context = { args: read({ _: positionals(), ...defaultsOf(await resolve(command.args)) }, String), rawArgs: words(), cmd: command };
    await command.setup?.(context);
    const inner = await resolve((await resolve(command.subCommands))?.[positionals()[0]]);
    return inner ? citty(inner) : command.run?.(context);
  }

  /** @type {(definitions: any[]) => object} */
  const commandLineArgs = (definitions) => read(Object.fromEntries(definitions.map((option) => [option.name, option.defaultValue])), String);

  /** @param {Function} parse */
  const asDefault = (parse) => Object.assign(parse, { default: parse });
  return {
    arg: asDefault(() => read({ _: positionals() }, (flag) => "--" + flag)),
    citty: { defineCommand: (/** @type {unknown} */ command) => command, runMain: citty },
    cleye: { cli: cleye, command: (/** @type {unknown} */ options, /** @type {unknown} */ callback) => ({ options, callback }) },
    "command-line-args": asDefault(commandLineArgs),
    meow: asDefault(meow),
    minimist: asDefault(minimist),
    mri: minimist,
    "yargs-parser": minimist,
  };
});
