// Completes goja_nodejs's Buffer.
(/**
 * @param {any} Buffer
 * @param {(value: unknown) => boolean} isUnknown
 * @param {(text: string) => boolean} hasUnknownText
 */
function (Buffer, isUnknown, hasUnknownText) {
  const from = Buffer.from;
  Object.assign(Buffer, {
    from: (/** @type {any[]} */ ...args) => (isUnknown(args[0]) ? args[0] : from.apply(Buffer, args)),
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
    toString(/** @type {unknown[]} */ ...args) {
      const text = args[0] && !/^utf-?8$/i.test(String(args[0])) ? toString.call(this) : "";
      return hasUnknownText(text) ? text : toString.apply(this, args);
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
