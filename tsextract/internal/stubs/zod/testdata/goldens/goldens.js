// Asks real Zod, zod-to-json-schema and the MCP SDKs about generated schemas, and writes a digest
// of each answer to the folder above. Given LIBRARY and PROGRAM, it prints the full answers for that one.

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as Server2 } from "@modelcontextprotocol/server";
import { McpServer as LegacyServer } from "sdk-legacy/server/mcp.js";
import { strictJsonSchema, toJsonSchema } from "xsschema";
import * as zod4 from "zod";
import { zodToJsonSchema } from "zod-to-json-schema";
import * as mini from "zod/mini";
import * as zod3 from "zod3";
import { Generator } from "./generate.js";

/** @typedef {import("./generate.js").Library} Library */

/**
 * Returns the schema that tools/list gives for one tool.
 * @param {any} Server @param {"inputSchema" | "outputSchema"} key @param {unknown} schema
 */
async function listed(Server, key, schema) {
  const server = new Server({ name: "goldens", version: "1.0.0" });
  server.registerTool("tool", { [key]: schema }, () => ({ content: [] }));
  /** @type {any} */
  const transport = { start: async () => {}, close: async () => {} };
  await server.connect(transport);
  const reply = await new Promise((resolve) => {
    transport.send = async (/** @type {unknown} */ message) => resolve(message);
    transport.onmessage({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  });
  return reply.result.tools[0][key];
}

/** The questions that the Go test puts to its converters. @type {Record<string, (s: any) => unknown>} */
const converters = {
  "legacy shape": (s) => listed(LegacyServer, "inputSchema", s.shape),
  "mcp1 shape": (s) => listed(Server1, "inputSchema", s.shape),
  "mcp1 input": (s) => listed(Server1, "inputSchema", s),
  "mcp1 output": (s) => listed(Server1, "outputSchema", s),
  "mcp2 input": (s) => listed(Server2, "inputSchema", s),
  "mcp2 result": (s) => listed(Server2, "outputSchema", { result: s }),
  // What fastmcp 4 calls.
  "fastmcp4 input": async (s) => strictJsonSchema(await toJsonSchema(s)),
};

// The other questions are expressions, which the Go test evaluates with its own z.
const parse = "inputs.map(v=>s.safeParse(v)).map(r=>r.success?[r.data]:r.error.issues[0].path[0])";
const zod4Questions = [...Object.keys(converters).slice(1), "z.toJSONSchema(s)", "z.toJSONSchema(s,options)", parse];
const libraries = {
  zod3: { z: zod3, count: 220, questions: [...Object.keys(converters), "zodToJsonSchema(s)", "zodToJsonSchema(s,options)", parse] },
  zod4: { z: zod4, count: 220, questions: zod4Questions },
  mini: { z: mini, count: 60, questions: zod4Questions },
};

/** @param {string} _ @param {any} value */
const sortKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Returns each answer as JSON with sorted keys, or "throws". @param {Library} library @param {string} program */
async function answers(library, program) {
  const { z, questions } = libraries[library];
  const results = [];
  for (const question of questions) {
    try {
      const [s, options, inputs] = new Function("z", program)(z);
      const answer = converters[question]
        ? await converters[question](s)
        : new Function("z", "zodToJsonSchema", "s", "options", "inputs", `return ${question}`)(z, zodToJsonSchema, s, options, inputs);
      results.push(JSON.stringify(answer ?? null, sortKeys));
    } catch {
      results.push("throws");
    }
  }
  return results;
}

console.warn = () => {}; // zod-to-json-schema warns of each cycle that it cuts

const [chosen, program] = /** @type {[Library?, string?]} */ (process.argv.slice(2));
if (chosen && program) {
  (await answers(chosen, program)).forEach((answer, i) => console.log(`${libraries[chosen].questions[i]}\n  ${answer}`));
} else {
  for (const library of /** @type {Library[]} */ (Object.keys(libraries))) {
    const { count, questions } = libraries[library];
    const generator = new Generator(library, Number(process.env.SEED ?? 1));
    const rows = [[...questions, "program"]];
    while (rows.length <= count) {
      const program = generator.program();
      const digests = (await answers(library, program)).map((answer) =>
        answer === "throws" ? answer : createHash("sha256").update(answer).digest("hex").slice(0, 6),
      );
      rows.push([...digests, program]);
    }
    writeFileSync(new URL(`../${library}.tsv`, import.meta.url), rows.map((row) => `${row.join("\t")}\n`).join(""));
  }
}
