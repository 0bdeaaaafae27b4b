// fastmcp, on top of the stand-in for the SDK. A definition replaces an earlier one of its name.
(/**
 * @param {any} sdk
 * @param {(server: object, noun: string, definition: unknown) => void} add
 * @param {(server: object, noun: string, name: unknown) => void} remove
 * @param {any} EventEmitter
 * @param {any} unknown
 */
function (sdk, add, remove, EventEmitter, unknown) {
  /** @type {WeakMap<object, any>} */
  const servers = new WeakMap();

  class FastMCP extends EventEmitter {
    /** @type {unknown[]} */
    sessions = [];

    /** @param {object} options */
    constructor(options) {
      super();
      this.options = options;
      servers.set(this, new sdk.Server(options));
    }
    /** @param {{ transportType?: string }} [options] */
    async start(options) {
      const isStdio = (options?.transportType ?? "stdio") === "stdio";
      await servers.get(this).connect(isStdio ? new sdk.StdioServerTransport() : new sdk.StreamableHTTPServerTransport());
    }
    async stop() {}
    getApp() {
      return unknown.getApp();
    }
  }

  for (const noun of ["Tool", "Prompt", "Resource", "ResourceTemplate"]) {
    for (const [verb, act] of Object.entries({ add, remove })) {
      Object.assign(FastMCP.prototype, {
        [verb + noun](/** @type {unknown} */ item) {
          act(servers.get(this), noun, item);
        },
        [verb + noun + "s"](/** @type {unknown[]} */ items) {
          for (const item of items) act(servers.get(this), noun, item);
        },
      });
    }
  }
  return { FastMCP, UserError: class extends Error {} };
});
