// The store lasts only as long as the call, which is enough for code that starts up inside one.
(/** @param {() => void} doubt ends a trial */
function (doubt) {
  return {
    AsyncLocalStorage: class {
      /** @type {unknown} */
      #store;
      getStore() {
        if (this.#store === undefined) doubt();
        return this.#store;
      }
      enterWith(/** @type {unknown} */ store) {
        this.#store = store;
      }
      /**
       * @param {unknown} store
       * @param {Function} callback
       * @param {unknown[]} args
       */
      run(store, callback, ...args) {
        const outer = this.#store;
        this.#store = store;
        try {
          return callback(...args);
        } finally {
          this.#store = outer;
        }
      }
      disable() {}
    },
  };
});
