// A function, not a class, because older code inherits with EventEmitter.call(this).
(function () {
  /** @type {WeakMap<object, Map<unknown, Function[]>>} */
  const tables = new WeakMap();

  /**
   * @param {object} emitter
   * @param {unknown} event
   */
  function listenersOf(emitter, event) {
    const table = tables.get(emitter) ?? new Map();
    tables.set(emitter, table);
    if (!table.has(event)) table.set(event, []);
    return /** @type {Function[]} */ (table.get(event));
  }

  function EventEmitter() {}

  /** @type {Record<string, (this: any, event: unknown, ...rest: any[]) => unknown>} */
  const methods = {
    on(event, listener) {
      listenersOf(this, event).push(listener);
      return this;
    },
    once(event, listener) {
      const once = (/** @type {unknown[]} */ ...args) => listener.apply(this.off(event, once), args);
      return this.on(event, Object.assign(once, { listener }));
    },
    off(event, listener) {
      const listeners = listenersOf(this, event);
      if (listeners.includes(listener)) listeners.splice(listeners.indexOf(listener), 1);
      return this;
    },
    emit(event, ...args) {
      const listeners = [...listenersOf(this, event)];
      for (const listener of listeners) listener.apply(this, args);
      return listeners.length > 0;
    },
    removeAllListeners(event) {
      listenersOf(this, event).length = 0;
      return this;
    },
    listeners(event) {
      return listenersOf(this, event).map((/** @type {any} */ added) => added.listener ?? added);
    },
    listenerCount(event) {
      return listenersOf(this, event).length;
    },
    setMaxListeners() {
      return this;
    },
    getMaxListeners: () => 10,
  };
  Object.assign(EventEmitter.prototype, methods, {
    addListener: methods.on,
    prependListener: methods.on,
    prependOnceListener: methods.once,
    removeListener: methods.off,
  });
  return Object.assign(EventEmitter, {
    EventEmitter,
    default: EventEmitter,
    defaultMaxListeners: 10,
    setMaxListeners() {},
    once: (/** @type {any} */ emitter, /** @type {unknown} */ event) =>
      new Promise((resolve) => emitter.once(event, (/** @type {unknown[]} */ ...args) => resolve(args))),
  });
});
