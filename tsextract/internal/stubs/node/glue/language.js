// Standard globals that goja lacks.
(function () {
  /**
   * @param {any} value
   * @param {Map<object, unknown>} copies
   * @returns {unknown}
   */
  function clone(value, copies) {
    if (typeof value !== "object" || value === null || value instanceof RegExp || value instanceof Error) return value;
    if (copies.has(value)) return copies.get(value);
    if (value instanceof Date) return new Date(value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof Object.getPrototypeOf(Uint8Array)) return value.slice();
    if (value instanceof Map || value instanceof Set) {
      /** @type {any} */
      const collection = value instanceof Map ? new Map() : new Set();
      copies.set(value, collection);
      for (const [key, item] of value.entries()) (collection.set ?? collection.add).call(collection, clone(key, copies), clone(item, copies));
      return collection;
    }
    /** @type {any} */
    const copy = Array.isArray(value) ? [] : {};
    copies.set(value, copy);
    for (const key of Object.keys(value)) copy[key] = clone(value[key], copies);
    return copy;
  }

  /**
   * @param {any} items
   * @param {(item: unknown, index: number) => unknown} [map]
   * @param {unknown} [self]
   */
  async function fromAsync(items, map, self) {
    const all = [];
    for await (const item of items[Symbol.asyncIterator] ? items : Array.from(items)) {
      all.push(map ? await map.call(self, item, all.length) : item);
    }
    return all;
  }

  return {
    fromAsync,
    structuredClone: (/** @type {unknown} */ value) => clone(value, new Map()),
    queueMicrotask: (/** @type {() => void} */ job) => void Promise.resolve().then(job),
    WeakRef: class {
      constructor(/** @type {object} */ target) {
        this.deref = () => target;
      }
    },
  };
});
