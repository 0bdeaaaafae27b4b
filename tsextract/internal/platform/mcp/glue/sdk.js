// The MCP SDK's classes, in both major versions. They keep the real ones' private fields, because
// servers reach into them, and so that an inlined copy and this one are read in the same way.
// Where the real classes throw, these call refuse and go on.

/**
 * @typedef {object} Refusal
 * @property {"misuse" | "undeclared" | "unanswered" | "shared" | "throws"} kind
 * @property {string} message
 * @property {string} help
 * @property {boolean} [unsure] a real run may go otherwise
 * @property {boolean} [racy] it rests on the order of two calls
 * @property {boolean} [serving] the server is connected, and stays so if the process survives the error
 * @property {string} [lost] what is missing if the code catches the error
 *
 * @typedef {object} Loader
 * @property {number} major the version of the SDK, or 0 under a framework
 * @property {(version: string) => boolean} isSince whether the SDK is that release or a later one
 * @property {(method: string, receiver: object, args: unknown[]) => unknown} observe returns the options that it read
 * @property {(server: object | undefined, refusal: Refusal) => void} refuse
 * @property {(...args: unknown[]) => void} passToSDK tells that a transport is to answer an HTTP request
 * @property {() => void} noteChange tells that a definition is about to change
 * @property {(schema: unknown) => string} methodOf names the request that a schema stands for
 * @property {(method: string) => boolean} isRequest whether the protocol has such a request
 * @property {(method: string) => string} capabilityOf what a server declares to handle or send a method
 * @property {(schema: unknown, isInput: boolean) => unknown} toJSONSchema
 * @property {(schema: unknown) => unknown} toObject wraps a raw shape as a Zod object
 * @property {(value: unknown) => boolean} isZod
 * @property {(path: string) => any} unknown
 * @property {(value: unknown) => boolean} isKnown
 */
(/** @param {Loader} loader */
function ({ major, isSince, observe, refuse, noteChange, passToSDK, methodOf, isRequest, capabilityOf, toJSONSchema, toObject, isZod, unknown, isKnown }) {
  const INITIALIZE = "initialize";
  const THROWS = "the MCP SDK will throw here: ";

  /**
   * @param {Server | undefined} server
   * @param {string} reason
   * @param {string} help
   */
  const misuse = (server, reason, help) => refuse(server, { kind: "misuse", message: THROWS + reason, help });

  const lastFunction = (/** @type {unknown[]} */ args) => args.filter((argument) => typeof argument === "function").pop();
  const isShape = (/** @type {any} */ value) =>
    isObject(value) && (Object.keys(value).length === 0 || Object.values(value).some((field) => isZod(field) || !isKnown(field)));
  const isObject = (/** @type {unknown} */ value) => typeof value === "object" && value !== null;

  /**
   * @param {Server} server
   * @param {string} method one that the server is to handle or send
   */
  function needCapability(server, method) {
    const name = capabilityOf(method);
    if (!name || server._capabilities[name] || !isSince(name === "completions" ? "1.22.0" : "0.5.0")) return;
    if (![server._options, server._options?.capabilities, server._capabilities].every(isKnown)) return;
    refuse(server, {
      kind: "undeclared",
      message: `${THROWS}the server does not declare the capability "${name}"`,
      help: `give the server { capabilities: { ${name}: {} } } as its second argument`,
      lost: name,
    });
  }

  /**
   * @param {Server} server
   * @param {any[]} args those of setRequestHandler
   */
  function checkRequest(server, [request, ...rest]) {
    if (major === 2 && typeof request !== "string" && methodOf(request)) {
      misuse(server, "version 2 takes the name of a method, not a schema", `pass "${methodOf(request)}"`);
    } else if (!isKnown(request)) {
      return;
    } else if (major === 1 && (!isObject(request) || isZod(request) && !Object(request).shape?.method)) {
      misuse(server, "version 1 takes the schema of a request as the first argument", "pass a schema from types.js, such as ListToolsRequestSchema");
    } else if (major === 2 && rest.length < 2 && typeof rest[0] !== "function") {
      misuse(server, "the request has no handler", "pass a function after the name of the method");
    } else if (major === 2 && rest.length < 2 && !isRequest(String(request))) {
      misuse(server, `the protocol has no request "${String(request)}"`, "correct the name or, for a method of your own, pass { params } before the handler");
    }
  }

  /**
   * @param {Server} server
   * @param {any} transport the one that it is about to be connected to
   */
  function checkConnection(server, transport) {
    if (isKnown(transport) && typeof transport?.start !== "function") {
      return misuse(server, "connect() is not given a transport", "pass an instance, such as new StdioServerTransport()");
    }
    const isTaken = server._transport instanceof Transport;
    if (!(transport instanceof HttpTransport) || !server._hasServedHttp) {
      if (!isTaken || !isSince("1.26.0")) return;
      const help = "connect once, and make a new server for each transport";
      return refuse(server, { kind: "misuse", message: THROWS + "the server is connected already", help, serving: true });
    }
    // A server that is freed when a response ends fails only while two clients overlap.
    const isCertain = isTaken && isSince("1.26.0") && !(transport instanceof SSEServerTransport);
    const outcome = isCertain ? "the second client fails" : isSince("1.26.0") ? "two clients cannot use it at once" : "a reply can reach the wrong client";
    refuse(server, {
      kind: "shared",
      message: `one server is connected to the transport of every client, so ${outcome}`,
      help: "make the server where the transport is made",
      unsure: !isCertain,
    });
  }

  let serversMade = 0;

  class Server {
    /** @type {Map<string, Function>} */
    _requestHandlers = new Map();
    /** @type {Map<string, Function>} */
    _notificationHandlers = new Map();
    /** @type {any} */
    _transport;
    _hasServedHttp = false;
    _major = major;
    _serial = ++serversMade;

    /**
     * @param {unknown} serverInfo
     * @param {any} [options]
     */
    constructor(serverInfo, options) {
      this._serverInfo = serverInfo;
      this._options = options;
      this._capabilities = { ...options?.capabilities };
      this._instructions = options?.instructions;
      Server.prototype.setRequestHandler.call(this, INITIALIZE, () => this._oninitialize());
    }
    async _oninitialize() {
      return { serverInfo: this._serverInfo, capabilities: this._capabilities };
    }
    get transport() {
      return this._transport;
    }
    get experimental() {
      return unknown("Server().experimental");
    }
    setRequestHandler(/** @type {any[]} */ ...args) {
      const isOwn = args[0] === INITIALIZE || args[1]?.isOfRegistry === true;
      if (!isOwn) checkRequest(this, args);
      needCapability(this, methodOf(args[0]));
      observe("setRequestHandler", this, args);
      this._requestHandlers.set(methodOf(args[0]), args.slice(1).pop());
    }
    removeRequestHandler(/** @type {string} */ method) {
      this._requestHandlers.delete(method);
    }
    setNotificationHandler(/** @type {any[]} */ ...args) {
      this._notificationHandlers.set(methodOf(args[0]), args[args.length - 1]);
    }
    registerCapabilities(/** @type {any} */ capabilities) {
      if (this._transport) {
        refuse(this, { kind: "undeclared", message: THROWS + "capabilities are registered after connect()", help: "register before connecting", racy: true });
      }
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
      checkConnection(this, transport);
      observe("connect", this, [transport]);
      this._transport = transport;
      this._hasServedHttp ||= transport instanceof HttpTransport;
      if (transport instanceof Transport) transport._server = this;
      if (typeof transport?.start !== "function") return;
      transport.onmessage ??= () => {};
      await transport.start();
    }
    async close() {
      this._transport = undefined;
    }
    async notification(/** @type {any} */ notification) {
      notify(this, notification?.method);
    }
    async sendLoggingMessage() {
      if (this._capabilities.logging) notify(this, "notifications/message");
    }
  }

  /**
   * @param {Server} server
   * @param {unknown} method
   */
  function notify(server, method) {
    if (server._transport) {
      if (typeof method === "string") needCapability(server, method);
    } else {
      // The error is a rejection, which the code may handle with a catch() that is not seen here.
      refuse(server, { kind: "misuse", message: THROWS + "a notification is sent before connect()", help: "send it once the server is connected", unsure: true });
    }
  }

  const changes = { sendToolListChanged: "tools/list_changed", sendPromptListChanged: "prompts/list_changed", sendResourceListChanged: "resources/list_changed" };
  for (const [name, method] of Object.entries({ ...changes, sendResourceUpdated: "resources/updated" })) {
    Object.assign(Server.prototype, {
      /** @this {Server} */
      async [name]() {
        notify(this, "notifications/" + method);
      },
    });
  }
  for (const name of ["ping", "assertCanSetRequestHandler", "removeNotificationHandler"]) {
    Object.assign(Server.prototype, { [name]: async () => {} });
  }
  for (const name of ["request", "createMessage", "elicitInput", "listRoots"]) {
    Object.assign(Server.prototype, { [name]: async () => unknown(`Server().${name}()`) });
  }

  /** The requests that an McpServer answers for each capability. */
  const REQUESTS = {
    tools: ["tools/list", "tools/call"],
    prompts: ["prompts/list", "prompts/get"],
    resources: ["resources/list", "resources/templates/list", "resources/read"],
  };

  /**
   * Does what the first registration of a kind does: it takes over the requests, and declares the capability.
   * @param {McpServer} owner
   * @param {keyof typeof REQUESTS} noun
   */
  function takeOver({ server, _takenOver }, noun) {
    if (_takenOver.has(noun)) return;
    _takenOver.add(noun);
    const taken = REQUESTS[noun].find((method) => server._requestHandlers.has(method));
    if (taken) {
      misuse(server, `a handler for "${taken}" has been set by hand`, `offer all ${noun} by registering them, or all by request handlers`);
    } else if (server._transport && [server._options, server._options?.capabilities, server._capabilities].every(isKnown)) {
      const message = `${THROWS}the first of the server's ${noun} is registered after connect()`;
      refuse(server, { kind: "undeclared", message, help: "register before connecting", racy: true, lost: noun });
    }
    const declared = server._capabilities[noun];
    server._capabilities[noun] = { ...(isObject(declared) && declared), listChanged: (major === 2 ? declared?.listChanged : undefined) ?? true };
  }

  /**
   * @param {McpServer} owner
   * @param {unknown} options the argument that describes a registration
   */
  function checkOptions(owner, options) {
    if (options === undefined || options === null) misuse(owner.server, "the registration has no options", "pass an object before the callback, even an empty one");
    else if (isKnown(options) && (!isObject(options) || Array.isArray(options)) && typeof options !== "function") {
      const message = `the registration has ${Array.isArray(options) ? "an array" : "a " + typeof options} for its options, so it loses its description and the callback gets no arguments`;
      refuse(owner.server, { kind: "misuse", message, help: "pass an object before the callback, such as { description }", unsure: true });
    }
  }

  /**
   * @param {McpServer} owner
   * @param {string} subject
   * @param {unknown} callback what stands where the SDK looks for it
   * @param {boolean} [unsure]
   */
  function checkCallback(owner, subject, callback, unsure) {
    if (typeof callback === "function") return;
    refuse(owner.server, {
      kind: "unanswered",
      message: `${subject} will fail on every call: the argument that the MCP SDK takes for its callback is not a function`,
      help: "pass the function directly after the options",
      unsure,
    });
  }

  /**
   * Reads the arguments of tool() as the SDK does: a description, a shape and annotations, each optional.
   * @param {McpServer} owner
   * @param {any[]} args
   */
  function checkTool(owner, [name, ...rest]) {
    if (typeof rest[0] === "string") rest.shift();
    if (!rest.every(isKnown)) return;
    if (rest.length > 1 && isZod(rest[0])) {
      const help = "pass its .shape, or call registerTool()";
      if (isSince("1.28.0")) return misuse(owner.server, "tool() takes a raw shape, not a Zod type", help);
      if (Object.keys(rest[0].shape ?? {}).length === 0) return;
      return refuse(owner.server, { kind: "misuse", message: `tool "${name}" will lose its parameters: tool() takes a raw shape, not a Zod type`, help, unsure: true });
    }
    if (rest.length > 1 && isShape(rest[0])) rest.shift();
    if (rest.length > 1 && isObject(rest[0]) && !isShape(rest[0])) {
      // Anything but annotations is a schema of the wrong kind, which its conversion reports.
      if (Object.values(rest.shift()).some(isObject)) return;
    }
    // What is undefined here may come from a setting, and the first releases pass over it.
    if (isSince("1.11.0")) checkCallback(owner, `tool "${name}"`, rest[0], rest.length > 1 && !isObject(rest[0]));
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
      noteChange();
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
   * @param {any} entry
   */
  function filePrompt(owner, name, entry) {
    takeOver(owner, "prompts");
    checkCallback(owner, `prompt "${name}"`, entry.callback);
    if (major === 1 && isZod(entry.argsSchema)) {
      const message = `every request for prompt "${name}" will fail: version 1 of the MCP SDK takes a raw shape as its arguments, not a Zod type`;
      refuse(owner.server, { kind: "misuse", message, help: "pass its .shape" });
    }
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
    /** @type {Set<string>} */
    _takenOver = new Set();

    /**
     * @param {unknown} serverInfo
     * @param {any} [options]
     */
    constructor(serverInfo, options) {
      this.server = new Server(serverInfo, options);
      observe("constructor", this, []);
      for (const noun of /** @type {const} */ (["tools", "prompts", "resources"])) {
        if (this.server._capabilities[noun] && isSince("1.32.2")) takeOver(this, noun);
      }
    }
    get experimental() {
      const registerToolTask = (/** @type {string} */ name, /** @type {unknown} */ config, /** @type {any} */ handler) => {
        observe("registerToolTask", this, [name, config, handler?.createTask]);
        if (isKnown(this.server._options) && !this.server._options?.taskStore) {
          const message = `every call of tool "${name}" will fail: the server has no "taskStore"`;
          refuse(this.server, { kind: "misuse", message, help: "give the server { taskStore } as its second argument" });
        }
        return fileTool(this, name, config, handler);
      };
      return { tasks: { registerToolTask } };
    }
    setToolRequestHandlers() {
      if (this._toolHandlersInitialized) return;
      this._toolHandlersInitialized = true;
      // Where the constructor has taken the requests over, a handler that was set by hand since then stays.
      const kept = this._takenOver.has("tools") ? [...this.server._requestHandlers.keys()] : [];
      takeOver(this, "tools");
      const list = async () => ({
        tools: Object.entries(this._registeredTools)
          .filter(([, tool]) => tool.enabled)
          .map(([name, { title, description, inputSchema, outputSchema, annotations, _meta }]) => {
            const output = outputSchema && { outputSchema: toJSONSchema(outputSchema, false) };
            return { name, title, description, inputSchema: toJSONSchema(inputSchema, true), annotations, _meta, ...output };
          }),
      });
      const handlers = { "tools/list": Object.assign(list, { listsRegistry: true }), "tools/call": async () => unknown("a tool's result") };
      for (const [method, handler] of Object.entries(handlers)) {
        if (!kept.includes(method)) this.server.setRequestHandler(method, Object.assign(handler, { isOfRegistry: true }));
      }
    }
    registerTool(/** @type {any[]} */ ...args) {
      checkOptions(this, args[1]);
      checkCallback(this, `tool "${String(args[0])}"`, args[2]?.createTask ?? args[2]);
      observe("registerTool", this, args);
      return fileTool(this, args[0], args[1], args[2]);
    }
    tool(/** @type {any[]} */ ...args) {
      checkTool(this, args);
      return fileTool(this, args[0], observe("tool", this, args), lastFunction(args));
    }
    registerPrompt(/** @type {any[]} */ ...args) {
      checkOptions(this, args[1]);
      observe("registerPrompt", this, args);
      return filePrompt(this, args[0], { ...args[1], callback: args[2] });
    }
    prompt(/** @type {any[]} */ ...args) {
      const options = /** @type {object} */ (observe("prompt", this, args));
      const rest = args.slice(typeof args[1] === "string" ? 2 : 1); // a shape, if more follows, and then the callback
      return filePrompt(this, args[0], { ...options, callback: rest.every(isKnown) ? rest[Number(rest.length > 1)] : lastFunction(args) });
    }
    registerResource(/** @type {any[]} */ ...args) {
      checkOptions(this, args[2]);
      observe("registerResource", this, args);
      return fileResource(this, args[0], args[1], args[2], args[3]);
    }
    resource(/** @type {any[]} */ ...args) {
      observe("resource", this, args);
      const hasMetadata = args.length > 3 && typeof args[3] === "function";
      return fileResource(this, args[0], args[1], hasMetadata ? args[2] : undefined, args[hasMetadata ? 3 : 2]);
    }
    isConnected() {
      return this.server.transport !== undefined;
    }
    async connect(/** @type {unknown} */ transport) {
      await this.server.connect(transport);
    }
    async close() {
      await this.server.close();
    }
    async sendLoggingMessage() {
      await this.server.sendLoggingMessage();
    }
  }
  for (const name of Object.keys(changes)) Object.assign(McpServer.prototype, { [name]: () => {} });

  /**
   * @param {McpServer} owner
   * @param {string} name
   * @param {any} address
   * @param {unknown} metadata
   * @param {unknown} readCallback
   */
  function fileResource(owner, name, address, metadata, readCallback) {
    takeOver(owner, "resources");
    if (typeof address === "string") {
      checkCallback(owner, `resource "${String(name)}"`, readCallback);
      return file(owner, owner._registeredResources, address, { name, metadata, readCallback });
    }
    if (isKnown(address) && !address?.uriTemplate) {
      // An address that is undefined here may come from a setting.
      refuse(owner.server, { kind: "misuse", message: THROWS + "the second argument is neither a URI nor a ResourceTemplate", help: "pass the name, then the URI", unsure: !address });
    } else if (address instanceof ResourceTemplate && (address._callbacks ?? null) === null) {
      const message = isSince("1.25.0") ? THROWS + "the ResourceTemplate has no second argument" : "the list of resources will fail: the ResourceTemplate has no second argument";
      refuse(owner.server, { kind: "misuse", message, help: "give it { list: undefined }" });
    } else {
      checkCallback(owner, `resource "${String(name)}"`, readCallback);
    }
    return file(owner, owner._registeredResourceTemplates, name, { resourceTemplate: address, metadata, readCallback });
  }

  class ResourceTemplate {
    /**
     * @param {unknown} uriTemplate
     * @param {any} callbacks
     */
    constructor(uriTemplate, callbacks) {
      if (isKnown(uriTemplate) && uriTemplate && typeof uriTemplate !== "string" && !Object(uriTemplate).match) {
        refuse(undefined, { kind: "misuse", message: "nothing can be read through this ResourceTemplate: its first argument is not a string", help: "pass the URI template first" });
      }
      if (callbacks?.list && typeof callbacks.list !== "function") {
        refuse(undefined, { kind: "misuse", message: 'the list of resources will fail: this ResourceTemplate\'s "list" is not a function', help: "give it a function, or undefined" });
      }
      this.uriTemplate = uriTemplate;
      this._callbacks = callbacks;
      this.listCallback = callbacks?.list;
    }
  }

  class Transport {
    /** @type {Server | undefined} */
    _server;
    _started = false;

    async start() {
      if (this._started) misuse(this._server, "the transport has been started already", "leave start() to connect(), and connect each transport once");
      this._started = true;
    }
    async send() {}
    async close() {
      if (this._server?._transport === this) await this._server.close();
    }
  }

  class StdioServerTransport extends Transport {
    _stdin = true;
  }

  class HttpTransport extends Transport {}

  class SSEServerTransport extends HttpTransport {
    async handlePostMessage(/** @type {unknown[]} */ ...args) {
      passToSDK(...args);
    }
  }

  class StreamableHTTPServerTransport extends HttpTransport {
    /** @type {unknown} */
    _lastRequest;
    _isStreamable = true;

    /** @param {any} [options] */
    constructor(options) {
      super();
      this._options = options;
      this._isStateless = isKnown(options) && !options?.sessionIdGenerator;
    }
    /** A request that is made here is the first of a new client, or follows that up with its session's id. */
    async handleRequest(/** @type {any} */ request, /** @type {any} */ response, /** @type {unknown} */ body) {
      passToSDK(request, response, body);
      if (isKnown(request) && request?._followsUp) {
        if (this._lastRequest || this._isStateless || request._isLent) return;
        const message = "each request gets a new transport with a session of its own, so a client's second request fails";
        return refuse(this._server, { kind: "shared", message, help: "keep each transport under its session's id, or set sessionIdGenerator to undefined", unsure: true });
      }
      if (this._lastRequest && (this._lastRequest !== request || !isKnown(request))) {
        const isCertain = this._isStateless && isSince("1.26.0");
        const outcome = isCertain ? "the second request fails" : this._isStateless ? "a reply can reach the wrong client" : "only the first client can connect";
        refuse(this._server, {
          kind: "shared",
          message: `one ${this._isStateless ? "stateless " : ""}transport handles every request, so ${outcome}`,
          help: `make a transport and a server for each ${this._isStateless ? "request" : "session"}`,
          unsure: !isCertain,
        });
      }
      this._lastRequest = request;
      if (this._isStateless || !isKnown(this._options) || !isKnown(this._options.sessionIdGenerator)) return;
      const id = typeof this._options.sessionIdGenerator === "function" ? this._options.sessionIdGenerator() : null;
      if (isKnown(id) && (id !== undefined || isSince("1.10.2")) && typeof id !== "string" && typeof id !== "number") {
        const message = "no client can keep its session: sessionIdGenerator does not return a string";
        refuse(this._server, { kind: "throws", message, help: "give it () => randomUUID(), without async, or leave it undefined", unsure: true });
      }
      this.sessionId = Object(request)._session = isKnown(id) ? id : "session";
      await this._options.onsessioninitialized?.(this.sessionId);
    }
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

  /** @param {(context: object) => any} factory called for each request */
  function createMcpHandler(factory) {
    return serve(async (context) => {
      const madeBefore = serversMade;
      const made = await factory(context);
      const server = made instanceof McpServer ? made.server : made;
      if (server instanceof Server && server._serial <= madeBefore) {
        const message = "createMcpHandler() is given this one server for every request, so two clients cannot use it at once";
        refuse(server, { kind: "shared", message, help: "make the server inside the factory", unsure: true });
      }
      return made;
    }, new Transport());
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
    ResourceNotFoundError: class extends McpError {
      constructor(/** @type {unknown} */ uri, message = `Resource not found: ${String(uri)}`) {
        super(-32602, message, { uri });
      }
    },
    StdioServerTransport,
    SSEServerTransport,
    StreamableHTTPServerTransport,
    NodeStreamableHTTPServerTransport: StreamableHTTPServerTransport,
    WebStandardStreamableHTTPServerTransport: StreamableHTTPServerTransport,
    serveStdio: (/** @type {any} */ factory) => serve(factory, new StdioServerTransport()),
    createMcpHandler,
    completable: (/** @type {unknown} */ schema) => schema,
    fromJsonSchema(/** @type {unknown} */ jsonSchema) {
      // One that is undefined here may come from a setting.
      if (!jsonSchema) refuse(undefined, { kind: "misuse", message: THROWS + "fromJsonSchema() is given no schema", help: "pass an object", unsure: true });
      return { "~jsonSchema": jsonSchema };
    },
  };
});
