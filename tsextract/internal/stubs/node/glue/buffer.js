// Completes goja_nodejs's Buffer.
(/**
 * @param {any} Buffer
 * @param {(value: unknown) => boolean} isUnknown
 * @param {(text: string) => boolean} hasUnknownText
 * @param {(...args: unknown[]) => void} checkFrom looks at the arguments of Buffer.from
 * @param {() => void} doubt ends a trial
 */
function (Buffer, isUnknown, hasUnknownText, checkFrom, doubt) {
  const from = Buffer.from;
  /** Spells an encoding as goja_nodejs does. */
  function spelt(/** @type {unknown} */ encoding) {
    if (typeof encoding !== "string") return encoding;
    if (!/^(utf-?8|hex|base64(url)?)$/i.test(encoding)) doubt();
    return encoding.toLowerCase().replace("url", "Url");
  }
  Object.assign(Buffer, {
    from(/** @type {any[]} */ ...args) {
      checkFrom(...args);
      if (isUnknown(args[0])) return args[0];
      if (args[0]?.type === "Buffer") args[0] = args[0].data; // what JSON makes of one
      return from.apply(Buffer, args.map((argument, i) => (i === 1 ? spelt(argument) : argument)));
    },
    isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,
    byteLength: (/** @type {any} */ value) => (typeof value === "string" ? from(value) : value).length,
    allocUnsafe: Buffer.alloc,
    allocUnsafeSlow: Buffer.alloc,
  });
  const { indexOf, subarray } = Uint8Array.prototype;
  /**
   * @this {Uint8Array}
   * @param {[number?, number?]} range
   */
  function view(...range) {
    return Object.setPrototypeOf(subarray.apply(new Uint8Array(this.buffer, this.byteOffset, this.length), range), Buffer.prototype);
  }
  const { toString } = Buffer.prototype;
  Object.assign(Buffer.prototype, {
    /** Text with an unknown part stays unknown in every encoding. */
    toString(/** @type {unknown} */ encoding, /** @type {unknown[]} */ ...range) {
      const text = encoding && !/^utf-?8$/i.test(String(encoding)) ? toString.call(this) : "";
      return hasUnknownText(text) ? text : toString.call(this, spelt(encoding), ...range);
    },
    subarray: view,
    slice: view,
    /**
     * @this {Uint8Array}
     * @param {number | string | Uint8Array} needle
     */
    indexOf(needle, start = 0) {
      const bytes = typeof needle === "number" ? [needle] : from(needle);
      let at = indexOf.call(this, bytes[0], start);
      while (at >= 0 && !bytes.every((/** @type {number} */ byte, /** @type {number} */ i) => this[at + i] === byte)) {
        at = indexOf.call(this, bytes[0], at + 1);
      }
      return at;
    },
    /** @this {any} */
    includes(/** @type {unknown[]} */ ...args) {
      return this.indexOf(...args) >= 0;
    },
  });
  return {
    Buffer,
    atob: (/** @type {string} */ text) => (isUnknown(text) ? text : String.fromCharCode(...from(text, "base64"))),
    btoa: (/** @type {string} */ text) =>
      hasUnknownText(String(text)) ? String(text) : from([...String(text)].map((c) => c.charCodeAt(0))).toString("base64"),
  };
});
