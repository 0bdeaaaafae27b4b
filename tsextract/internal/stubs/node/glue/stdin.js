// Standard input, on which nothing arrives unless the host pushes it, and readline on top of that.
(/**
 * @param {any} EventEmitter
 * @param {(path: string) => any} unknown
 */
function (EventEmitter, unknown) {
  /**
   * Returns an emitter on which for await gives each event of one kind.
   * @param {string} event
   * @param {string} idleMethods
   */
  function newSource(event, idleMethods) {
    const source = new EventEmitter();
    for (const name of idleMethods.split(" ")) source[name] = () => source;
    source[Symbol.asyncIterator] = () => ({
      next: () => EventEmitter.once(source, event).then((/** @type {unknown[]} */ [value]) => ({ value, done: false })),
    });
    return source;
  }

  const stdin = Object.assign(newSource("data", "resume pause ref unref destroy"), {
    fd: 0,
    readable: true,
    isTTY: undefined,
    pipe: unknown("node:process.stdin.pipe"),
    setEncoding: (/** @type {string} */ readableEncoding) => Object.assign(stdin, { readableEncoding }),
    push: (/** @type {string} */ text) => stdin.emit("data", stdin.readableEncoding ? text : Buffer.from(text)),
  });

  /** @param {any} options */
  function createInterface(options) {
    const other = unknown("node:readline.createInterface()");
    if ((options.input ?? options) !== stdin) return other;
    const lines = Object.assign(newSource("line", "resume pause close prompt setPrompt write"), { question: other.question });
    stdin.on("data", (/** @type {unknown} */ line) => lines.emit("line", String(line).trimEnd())); // the host pushes whole lines
    return lines;
  }
  return { stdin, createInterface };
});
