// Starts a server in this process, and uses all that it offers through the real clients. Its standard
// streams are pipes, and its port is a free one on the loopback interface.
import { rmSync, writeFileSync } from "node:fs";
import { Server as HttpServer } from "node:http";
import { PassThrough } from "node:stream";
import * as client2 from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as HttpTransport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** @type {{ name: string, Client: any, HttpTransport: any }[]} */
const CLIENTS = [
  { name: "client 1", Client: Client1, HttpTransport: HttpTransport1 },
  { name: "client 2", Client: client2.Client, HttpTransport: client2.StreamableHTTPClientTransport },
];
/** How long one step may take, in ticks of a timer. They stop while the process waits for a busy machine. */
const PATIENCE = 200;
const TICK_MS = 15;
const METHOD_NOT_FOUND = -32601;

/** @type {HttpServer[]} */
let listening = [];
const listen = HttpServer.prototype.listen;
HttpServer.prototype.listen = function () {
  listening.push(this);
  return Reflect.apply(listen, this, [0, "127.0.0.1"]);
};

/** What would have ended the server's process. @type {(error: unknown) => void} */
let crash = () => {};
process.on("unhandledRejection", (error) => crash(error)).on("uncaughtException", (error) => crash(error));
process.setMaxListeners(0);

/** Ends this process. A server's own call ends only its session. */
export const exit = process.exit.bind(process);
process.exit = /** @type {any} */ ((/** @type {unknown} */ code) => crash(`process.exit(${code})`));

/**
 * @param {PassThrough} stdin
 * @param {PassThrough} stdout
 */
function pipeTransport(stdin, stdout) {
  return {
    /** @type {((message: unknown) => void) | undefined} */
    onmessage: undefined,
    async start() {
      stdout.on("data", (chunk) => String(chunk).split("\n").filter(Boolean).forEach((line) => this.onmessage?.(JSON.parse(line))));
    },
    async send(/** @type {unknown} */ message) {
      stdin.write(JSON.stringify(message) + "\n");
    },
    async close() {},
  };
}

/**
 * Returns a value that a schema accepts, with all its properties or with the required ones.
 * @param {any} schema
 * @param {boolean} isFull
 * @returns {unknown}
 */
function sample(schema, isFull) {
  if (Array.isArray(schema?.enum)) return schema.enum[0];
  if (schema?.type !== "object") return /** @type {Record<string, unknown>} */ ({ number: 2, integer: 2, boolean: true, array: [] })[schema?.type] ?? "a";
  const properties = Object.entries(schema.properties ?? {}).filter(([key]) => isFull || schema.required?.includes(key));
  return Object.fromEntries(properties.map(([key, property]) => [key, sample(property, isFull)]));
}

/** How many calls the latest server has answered with an error of its own. */
let declined = 0;

/**
 * @param {any} client
 * @param {(step: string) => void} begin
 */
async function useEverything(client, begin) {
  const offered = client.getServerCapabilities();
  begin("tools/list");
  const tools = offered.tools ? (await client.listTools()).tools : [];
  if (tools.length === 0 && !offered.prompts && !offered.resources) throw new Error("it offers nothing");
  for (const { name, inputSchema } of tools) {
    begin("tools/call");
    for (const isFull of [true, false]) {
      const result = await client.callTool({ name, arguments: sample(inputSchema, isFull) });
      if (result.isError && /MCP error|validation error|is not|Cannot |No task|Unknown tool/.test(result.content[0]?.text)) throw new Error(result.content[0].text);
      declined += Number(result.isError === true);
    }
  }
  begin("prompts/list");
  for (const { name, arguments: declared = [] } of offered.prompts ? (await client.listPrompts()).prompts : []) {
    begin("prompts/get");
    await client.getPrompt({ name, arguments: Object.fromEntries(declared.map((/** @type {any} */ argument) => [argument.name, "a"])) });
  }
  if (!offered.resources) return;
  begin("resources/list");
  const { resources } = await client.listResources();
  const { resourceTemplates = [] } = await client.listResourceTemplates().catch((/** @type {any} */ error) => {
    if (error.code !== METHOD_NOT_FOUND) throw error;
    return {};
  });
  begin("resources/read");
  for (const { uri, uriTemplate } of [...resources, ...resourceTemplates]) await client.readResource({ uri: uri ?? uriTemplate.replace(/\{.*?\}/g, "1") });
}

let started = 0;

/** A loop that never ends would stop this whole process, so each turn is counted. */
const MAX_TURNS = 1e6;
let turns = 0;
Object.assign(globalThis, {
  countTurn() {
    if (++turns > MAX_TURNS) throw new Error("Cannot end a loop");
  },
});

/**
 * @param {string} source
 * @param {(typeof CLIENTS)[number]} kind
 * @returns {Promise<string>} the step that failed and why, or ""
 */
async function run(source, { Client, HttpTransport }) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  Object.defineProperties(process, { stdin: { value: stdin, configurable: true }, stdout: { value: stdout, configurable: true } });
  const file = new URL(`mutant-${started++}.mjs`, import.meta.url);
  const [client, second] = [0, 1].map(() => new Client({ name: "differential", version: "1.0.0" }, { capabilities: { elicitation: { form: {} } } }));
  let step = "start";
  let ticks = 0;
  const timer = setInterval(() => ++ticks > PATIENCE && crash("no answer"), TICK_MS);
  function begin(/** @type {string} */ next) {
    step = next;
    ticks = 0;
  }
  async function session() {
    await import(file.href);
    await new Promise((resolve) => setTimeout(resolve, 1));
    begin("initialize");
    const address = /** @type {import("node:net").AddressInfo | undefined} */ (listening[0]?.address());
    const newTransport = () => (address ? new HttpTransport(new URL(`http://127.0.0.1:${address.port}/mcp`)) : pipeTransport(stdin, stdout));
    await client.connect(newTransport());
    await useEverything(client, begin);
    if (!address) return;
    begin("a second client");
    await second.connect(newTransport());
  }
  turns = 0;
  writeFileSync(file, source.replaceAll(/\bwhile \(|\bfor \(let [^;\n]*;(?! ?;)/g, "$& countTurn(),"));
  try {
    await new Promise((resolve, reject) => {
      crash = reject;
      session().then(resolve, reject);
    });
    return "";
  } catch (error) {
    return `${step}: ${String(error).replaceAll(/file:\S*|\/\S*(mutant-|node_modules)\S*/g, "FILE").replaceAll(/\s+/g, " ").slice(0, 120)}`;
  } finally {
    crash = () => {};
    clearInterval(timer);
    rmSync(file);
    await Promise.allSettled([client.close(), second.close()]);
    for (const server of listening) server.close().closeAllConnections();
    listening = [];
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}

/**
 * @param {string} source
 * @returns {Promise<{ failure: string, declined: number }>} how the server fails with the first client that it fails with, or ""
 */
export async function outcomeOf(source) {
  declined = 0;
  for (const kind of CLIENTS) {
    const failure = await run(source, kind);
    if (failure) return { failure: `${kind.name}, ${failure}`, declined };
  }
  return { failure: "", declined };
}
