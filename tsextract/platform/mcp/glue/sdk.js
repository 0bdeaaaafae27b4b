// The MCP SDK's classes, in both major versions. They keep the real ones' private fields, because
// servers reach into them, and so that an inlined copy and this one are read in the same way.
(/**
 * @param {(method: string, receiver: object, args: unknown[]) => unknown} observe returns the options that it read
 * @param {(schema: unknown) => string} methodOf names the request that a schema stands for
 * @param {(schema: unknown, isInput: boolean) => unknown} toJSONSchema
 * @param {(schema: unknown) => unknown} toObject wraps a raw shape as a Zod object
 * @param {(path: string) => any} unknown
 */
function (observe, methodOf, toJSONSchema, toObject, unknown) {
  class Server {
    /** @type {Map<string, Function>} */
    _requestHandlers = new Map();
    /** @type {Map<string, Function>} */
    _notificationHandlers = new Map();
    /** @type {any} */
    _transport;

    /**
     * @param {unknown} serverInfo
     * @param {any} [options]
     */
    constructor(serverInfo, options) {
      this._serverInfo = serverInfo;
      this._options = options;
      this._capabilities = { ...options?.capabilities };
      this._instructions = options?.instructions;
      Server.prototype.setRequestHandler.call(this, "initialize", () => ({ serverInfo, capabilities: this._capabilities }));
    }
    get transport() {
      return this._transport;
    }
    get experimental() {
      return unknown("Server().experimental");
    }
    setRequestHandler(/** @type {any[]} */ ...args) {
      observe("setRequestHandler", this, args);
      this._requestHandlers.set(methodOf(args[0]), args[args.length - 1]);
    }
    removeRequestHandler(/** @type {string} */ method) {
      this._requestHandlers.delete(method);
    }
    setNotificationHandler(/** @type {any[]} */ ...args) {
      this._notificationHandlers.set(methodOf(args[0]), args[args.length - 1]);
    }
    registerCapabilities(/** @type {object} */ capabilities) {
      Object.assign(this._capabilities, capabilities);
    }
    getCapabilities() {
      return this._capabilities;
    }
    getClientCapabilities() {
      return this._transport && {};
    }
    getClientVersion() {
      return this._transport && { name: "client", version: "1.0.0" };
    }
    async connect(/** @type {any} */ transport) {
      observe("connect", this, [transport]);
      this._transport = transport;
      transport.onmessage ??= () => {};
      await transport.start();
    }
  }

  const notices = ["close", "sendLoggingMessage", "sendToolListChanged", "sendPromptListChanged", "sendResourceListChanged"];
  const quiet = Object.fromEntries(notices.map((name) => [name, async () => {}]));
  for (const name of ["notification", "ping", "sendResourceUpdated", "assertCanSetRequestHandler", "removeNotificationHandler"]) {
    Object.assign(Server.prototype, { [name]: quiet.close });
  }
  for (const name of ["request", "createMessage", "elicitInput", "listRoots"]) {
    Object.assign(Server.prototype, { [name]: async () => unknown(`Server().${name}()`) });
  }

  /**
   * Files an entry under a key, and returns the handle by which it can be changed later.
   * @param {McpServer} owner
   * @param {Record<string, any>} registry
   * @param {string} key
   * @param {any} entry
   */
  function file(owner, registry, key, entry) {
    /** @param {any} changes */
    function update({ name, uri, paramsSchema, callback, ...changes }) {
      const next = entry.readCallback && !entry.resourceTemplate ? uri : name;
      if (next !== undefined) delete registry[key];
      if (next) registry[(key = next)] = entry;
      if (paramsSchema) entry.inputSchema = toObject(paramsSchema);
      if (callback) entry.handler = entry.callback = callback;
      for (const field of Object.keys(changes)) if (changes[field] !== undefined) entry[field] = changes[field];
      if (registry === owner._registeredTools && (paramsSchema || callback || changes.description)) observe("update", owner, [key, entry]);
    }
    return (registry[key] = Object.assign(entry, {
      enabled: true,
      update,
      enable: () => update({ enabled: true }),
      disable: () => update({ enabled: false }),
      remove: () => update({ name: null, uri: null }),
    }));
  }

  /**
   * @param {McpServer} owner
   * @param {string} name
   * @param {any} config
   * @param {unknown} handler
   */
  function fileTool(owner, name, config, handler) {
    owner.setToolRequestHandlers();
    const schemas = { inputSchema: toObject(config?.inputSchema), outputSchema: toObject(config?.outputSchema) };
    return file(owner, owner._registeredTools, name, { ...config, ...schemas, handler, callback: handler });
  }

  /**
   * @param {McpServer} owner
   * @param {string} name
   * @param {object} entry
   */
  function filePrompt(owner, name, entry) {
    owner.server.registerCapabilities({ prompts: {} });
    return file(owner, owner._registeredPrompts, name, entry);
  }

  class McpServer {
    /** @type {Record<string, any>} */
    _registeredTools = {};
    /** @type {Record<string, any>} */
    _registeredPrompts = {};
    /** @type {Record<string, any>} */
    _registeredResources = {};
    /** @type {Record<string, any>} */
    _registeredResourceTemplates = {};
    _toolHandlersInitialized = false;

    /**
     * @param {unknown} serverInfo
     * @param {unknown} [options]
     */
    constructor(serverInfo, options) {
      this.server = new Server(serverInfo, options);
      observe("constructor", this, []);
    }
    get experimental() {
      const registerToolTask = (/** @type {string} */ name, /** @type {unknown} */ config, /** @type {any} */ handler) => {
        observe("registerToolTask", this, [name, config, handler?.createTask]);
        return fileTool(this, name, config, handler);
      };
      return { tasks: { registerToolTask } };
    }
    setToolRequestHandlers() {
      if (this._toolHandlersInitialized) return;
      this._toolHandlersInitialized = true;
      this.server.registerCapabilities({ tools: {} });
      const list = async () => ({
        tools: Object.entries(this._registeredTools)
          .filter(([, tool]) => tool.enabled)
          .map(([name, { title, description, inputSchema, outputSchema, annotations, _meta }]) => {
            const output = outputSchema && { outputSchema: toJSONSchema(outputSchema, false) };
            return { name, title, description, inputSchema: toJSONSchema(inputSchema, true), annotations, _meta, ...output };
          }),
      });
      this.server.setRequestHandler("tools/list", Object.assign(list, { listsRegistry: true }));
      this.server.setRequestHandler("tools/call", async () => unknown("a tool's result"));
    }
    registerTool(/** @type {any[]} */ ...args) {
      observe("registerTool", this, args);
      return fileTool(this, args[0], args[1], args[2]);
    }
    tool(/** @type {any[]} */ ...args) {
      return fileTool(this, args[0], observe("tool", this, args), args[args.length - 1]);
    }
    registerPrompt(/** @type {any[]} */ ...args) {
      observe("registerPrompt", this, args);
      return filePrompt(this, args[0], { ...args[1], callback: args[2] });
    }
    prompt(/** @type {any[]} */ ...args) {
      observe("prompt", this, args);
      return filePrompt(this, args[0], { callback: args[args.length - 1] });
    }
    registerResource(/** @type {any[]} */ ...args) {
      observe("registerResource", this, args);
      return fileResource(this, args);
    }
    resource(/** @type {any[]} */ ...args) {
      observe("resource", this, args);
      return fileResource(this, args);
    }
    isConnected() {
      return this.server.transport !== undefined;
    }
    async connect(/** @type {unknown} */ transport) {
      await this.server.connect(transport);
    }
  }
  Object.assign(Server.prototype, quiet);
  Object.assign(McpServer.prototype, quiet);

  /**
   * @param {McpServer} owner
   * @param {any[]} args
   */
  function fileResource(owner, [name, address, ...rest]) {
    const readCallback = rest.pop();
    owner.server.registerCapabilities({ resources: {} });
    return typeof address === "string"
      ? file(owner, owner._registeredResources, address, { name, metadata: rest[0], readCallback })
      : file(owner, owner._registeredResourceTemplates, name, { resourceTemplate: address, metadata: rest[0], readCallback });
  }

  class ResourceTemplate {
    /**
     * @param {unknown} uriTemplate
     * @param {any} callbacks
     */
    constructor(uriTemplate, callbacks) {
      this.uriTemplate = uriTemplate;
      this.listCallback = callbacks?.list;
    }
  }

  class Transport {
    async start() {}
    async send() {}
    async close() {}
    async handleRequest() {}
    async handlePostMessage() {}
  }

  class StdioServerTransport extends Transport {
    _stdin = true;
  }

  class McpError extends Error {
    /**
     * @param {number} code
     * @param {string} message
     * @param {unknown} [data]
     */
    constructor(code, message, data) {
      super(`MCP error ${code}: ${message}`);
      this.code = code;
      this.data = data;
    }
  }

  /**
   * Version 2 makes a server for each connection, from a factory.
   * @param {(context: object) => any} factory
   * @param {Transport} transport
   */
  function serve(factory, transport) {
    void Promise.resolve({ era: "legacy" })
      .then(factory)
      .then((server) => server.connect(transport));
    return unknown("a connection");
  }

  /**
   * A route adapter makes the server itself, and hands it to the app to fill.
   * @param {(server: McpServer) => unknown} fill
   * @param {any} [options]
   */
  function createRoute(fill, options) {
    const server = new McpServer(options?.serverInfo ?? unknown("the adapter's name"), options);
    return serve(async () => (await fill(server), server), new Transport());
  }

  return {
    createRoute,
    Server,
    McpServer,
    ResourceTemplate,
    McpError,
    ProtocolError: McpError,
    StdioServerTransport,
    SSEServerTransport: Transport,
    StreamableHTTPServerTransport: Transport,
    NodeStreamableHTTPServerTransport: Transport,
    WebStandardStreamableHTTPServerTransport: Transport,
    serveStdio: (/** @type {any} */ factory) => serve(factory, new StdioServerTransport()),
    createMcpHandler: (/** @type {any} */ factory) => serve(factory, new Transport()),
    completable: (/** @type {unknown} */ schema) => schema,
    fromJsonSchema: (/** @type {unknown} */ jsonSchema) => ({ "~jsonSchema": jsonSchema }),
    isInitializeRequest: () => true,
  };
});
