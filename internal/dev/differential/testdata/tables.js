// Writes what the installed SDKs export, and what they hand to a handler, for the linter to embed.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import { McpServer as McpServer2 } from "@modelcontextprotocol/server";

const OUTPUT = new URL("../../../platform/mcp/protocol/sdk.json", import.meta.url);

/**
 * Lists the subpaths of a package, with a pattern such as "./*" expanded to the files that it reaches.
 * @param {URL} folder
 * @param {Record<string, any>} exports
 */
function subpathsOf(folder, exports) {
  return Object.entries(exports).flatMap(([subpath, target]) => {
    if (!subpath.endsWith("*")) return [subpath];
    const files = readdirSync(new URL(target.import.slice(0, -1), folder), { recursive: true, encoding: "utf8" });
    // The examples start servers when they are imported.
    return files.filter((file) => file.endsWith(".js") && !file.startsWith("examples")).sort().map((file) => subpath.slice(0, -1) + file);
  });
}

/** @param {string} name */
async function describePackage(name) {
  const folder = new URL(`node_modules/${name}/`, import.meta.url);
  const { version, exports } = JSON.parse(readFileSync(new URL("package.json", folder), "utf8"));
  /** @type {Record<string, string | null>} */
  const modules = {};
  for (const subpath of subpathsOf(folder, exports)) {
    const specifier = name + subpath.slice(1);
    try {
      modules[specifier] = Object.keys(await import(specifier)).join(" ");
    } catch (error) {
      // A module that needs an optional dependency exists, though its exports cannot be listed.
      if (!String(error).includes("Cannot find module")) modules[specifier] = null;
    }
  }
  return { version, modules };
}

/**
 * Lists the members of a handler's context. Those that only HTTP sets are there too, and undefined.
 * @param {any} Server
 */
async function contextOf(Server) {
  const server = new Server({ name: "probe", version: "1.0.0" });
  /** @type {string[]} */
  let members = [];
  server.registerTool("probe", {}, (/** @type {object} */ context) => ((members = Object.keys(context).sort()), { content: [] }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "probe", version: "1.0.0" });
  await server.connect(far);
  await client.connect(near);
  await client.callTool({ name: "probe" });
  await client.close();
  return members.join(" ");
}

/** @type {Record<string, string>} */
const methods = {};
for (const [name, schema] of Object.entries(types)) {
  const method = /** @type {any} */ (schema)?.shape?.method?.def?.values?.[0];
  if (typeof method === "string") methods[name] = method;
}

/** @type {Record<string, object>} */
const packages = {};
for (const name of ["sdk", "server", "node", "core"]) {
  packages["@modelcontextprotocol/" + name] = await describePackage("@modelcontextprotocol/" + name);
}
const contexts = { 1: await contextOf(McpServer1), 2: await contextOf(McpServer2) };
const express = Object.getOwnPropertyNames(createMcpExpressApp()).sort().join(" ");
writeFileSync(OUTPUT, JSON.stringify({ methods, contexts, express, packages }, null, 2) + "\n");
