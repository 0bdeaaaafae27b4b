// A client on standard input. It takes each reply as it is passed to JSON.stringify, since the objects
// in it still know where they were written.
(/**
 * @param {any} stdin
 * @param {string} initialize the first message
 */
function (stdin, initialize) {
  const stringify = JSON.stringify;
  /** @type {Map<unknown, (result: unknown) => void>} */
  const waiting = new Map();
  JSON.stringify = (/** @type {any} */ message, /** @type {any[]} */ ...rest) => {
    if (message?.jsonrpc === "2.0" && !message.method) waiting.get(message.id)?.(message.result);
    return stringify(message, ...rest);
  };

  const send = (/** @type {object} */ message) => stdin.push(stringify({ jsonrpc: "2.0", ...message }) + "\n");

  /** @param {any} request */
  function ask({ method, params }) {
    const id = waiting.size + 1; // some servers take 0 for a notification
    return new Promise((resolve) => {
      waiting.set(id, resolve);
      send({ id, method, params });
    });
  }

  return {
    greet: () => ask(JSON.parse(initialize)),
    /**
     * Puts one of the SDK's servers in front of the code that answered.
     * @param {any} sdk
     * @param {any} greeting
     */
    adopt(sdk, greeting) {
      const server = new sdk.Server(greeting.serverInfo, { capabilities: { tools: {}, prompts: {}, resources: {} } });
      server.oninitialized = () => send({ method: "notifications/initialized" });
      server.setRequestHandler("tools/list", ask);
      for (const noun of ["prompts", "resources"]) if (greeting.capabilities?.[noun]) server.setRequestHandler(noun + "/list", ask);
      return server.connect(new sdk.StdioServerTransport());
    },
  };
});
