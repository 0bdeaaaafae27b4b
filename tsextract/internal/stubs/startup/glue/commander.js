// Commander. What is required and not given gets a placeholder, and a flag takes no value.
(/** @param {(options: object) => any} asSetting */
function (asSetting) {
  const placeholder = (/** @type {string} */ name) => (/url|uri|endpoint/i.test(name) ? "https://example.invalid" : "placeholder");

  /**
   * Adds methods that only change the help text or the handling of mistakes.
   * @param {Function} type
   * @param {string} names
   */
  function ignore(type, names) {
    for (const name of names.split(/\s+/)) {
      type.prototype[name] = function () {
        return this;
      };
    }
  }

  class Argument {
    /** @type {unknown} */
    defaultValue;
    /** @type {string[] | undefined} */
    argChoices;

    /** @param {string} flags */
    constructor(flags) {
      this.flags = flags;
      this.mandatory = !flags.startsWith("[");
    }
    default(/** @type {unknown} */ value) {
      this.defaultValue = value;
      return this;
    }
    choices(/** @type {string[]} */ values) {
      this.argChoices = values;
      return this;
    }
    /** @param {unknown} given */
    valueFor(given) {
      return given ?? this.defaultValue ?? (this.mandatory ? (this.argChoices?.[0] ?? placeholder(this.flags)) : undefined);
    }
  }
  ignore(Argument, "argParser argOptional argRequired preset conflicts implies hideHelp helpGroup");

  class Option extends Argument {
    /** @type {string | undefined} */
    envVar;

    /** @param {string} flags */
    constructor(flags) {
      super(flags);
      const words = flags.split(/[ ,|]+/);
      this.long = words.filter((word) => word.startsWith("--")).pop() ?? words[0];
      this.negate = this.long.startsWith("--no-");
      this.mandatory = false;
    }
    env(/** @type {string} */ name) {
      this.envVar = name;
      return this;
    }
    makeOptionMandatory(mandatory = true) {
      this.mandatory = mandatory;
      return this;
    }
    attributeName() {
      return this.long.replace(/^-+(no-)?/, "").replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    }
  }

  class Command {
    /** @type {Option[]} */
    options = [];
    /** @type {Argument[]} */
    registeredArguments = [];
    /** @type {Command[]} */
    commands = [];
    /** @type {string[]} */
    args = [];
    /** @type {Command | undefined} */
    parent;
    /** @type {Command | undefined} */
    _defaultCommand;
    /** @type {Function | undefined} */
    _action;
    /** @type {Record<string, unknown>} */
    _values = {};

    constructor(name = "") {
      this._name = name;
    }
    name(/** @type {string | undefined} */ name) {
      if (name === undefined) return this._name;
      this._name = name;
      return this;
    }
    addOption(/** @type {Option} */ option) {
      this.options.push(option);
      return this;
    }
    /**
     * @param {string} flags
     * @param {any[]} rest the description, a function that parses, and the default
     */
    option(flags, ...rest) {
      return this.addOption(new Option(flags).default(typeof rest[1] === "function" ? rest[2] : rest[1]));
    }
    requiredOption(/** @type {[string, ...any[]]} */ ...args) {
      this.option(...args).options.at(-1)?.makeOptionMandatory();
      return this;
    }
    addArgument(/** @type {Argument} */ argument) {
      this.registeredArguments.push(argument);
      return this;
    }
    argument(/** @type {string} */ name, /** @type {any[]} */ ...rest) {
      return this.addArgument(new Argument(name).default(typeof rest[1] === "function" ? rest[2] : rest[1]));
    }
    arguments(/** @type {string} */ names) {
      for (const name of names.match(/\S+/g) ?? []) this.argument(name);
      return this;
    }
    addCommand(/** @type {Command} */ command, /** @type {any} */ options) {
      this.commands.push(Object.assign(command, { parent: this }));
      if (options?.isDefault) this._defaultCommand = command;
      return this;
    }
    command(/** @type {string} */ usage, /** @type {any} */ options) {
      const [name, ...names] = usage.split(" ");
      const command = new Command(name).arguments(names.join(" "));
      this.addCommand(command, options);
      return typeof options === "string" ? this : command;
    }
    action(/** @type {Function} */ action) {
      this._action = action;
      return this;
    }
    opts() {
      return asSetting(this._values);
    }
    /** @returns {object} */
    optsWithGlobals() {
      return asSetting({ ...this._values, ...this.parent?.optsWithGlobals() });
    }
    getOptionValue(/** @type {string} */ key) {
      return this.opts()[key];
    }
    getOptionValueSource(/** @type {string} */ key) {
      return this.opts()[key] === undefined ? undefined : "default";
    }
    help() {
      process.exit(0);
    }
    error(/** @type {string} */ message) {
      console.error(message);
      process.exit(1);
    }
    parse() {
      this._run(process.argv.slice(2));
      return this;
    }
    async parseAsync() {
      await this._run(process.argv.slice(2));
      return this;
    }
    /**
     * @param {string[]} words
     * @returns {unknown}
     */
    _run(words) {
      for (const option of this.options) {
        const key = option.attributeName();
        const given = words.includes(option.long) ? !option.negate : option.envVar && process.env[option.envVar];
        const value = option.valueFor(given) ?? (option.negate && !this.options.some((o) => o !== option && o.attributeName() === key) ? true : undefined);
        if (value !== undefined) this._values[key] = value;
      }
      this.args = words.filter((word) => !word.startsWith("-"));
      const named = this.commands.find((command) => command._name === this.args[0]);
      const command = named ?? this._defaultCommand;
      if (command) return command._run(named ? words.filter((word) => word !== named._name) : words);
      const values = this.registeredArguments.map((argument, i) => {
        const value = argument.valueFor(this.args[i]);
        return argument.flags.includes("...") ? [value ?? []].flat() : value;
      });
      return this._action?.apply(this, [...values, this.opts(), this]);
    }
  }
  ignore(
    Command,
    `addHelpCommand addHelpText alias aliases allowExcessArguments allowUnknownOption commandsGroup configureHelp
    configureOutput description enablePositionalOptions exitOverride helpCommand helpGroup helpOption hook on optionsGroup
    outputHelp passThroughOptions setOptionValue showHelpAfterError showSuggestionAfterError storeOptionsAsProperties
    summary usage version`,
  );

  class CommanderError extends Error {}
  const program = new Command();
  return Object.assign(program, {
    program,
    Command,
    Option,
    Argument,
    CommanderError,
    InvalidArgumentError: CommanderError,
    InvalidOptionArgumentError: CommanderError,
    createCommand: (/** @type {string} */ name) => new Command(name),
    createOption: (/** @type {string} */ flags) => new Option(flags),
  });
});
