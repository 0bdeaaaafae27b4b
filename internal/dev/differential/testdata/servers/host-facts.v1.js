import os from "node:os";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as types from "@modelcontextprotocol/sdk/types.js";

const MIB = 1024 * 1024;

// Each fact is computed when it is read.
const facts = [
	{ uri: "host://memory", name: "Memory", read: () => ({ totalMiB: Math.round(os.totalmem() / MIB), freeMiB: Math.round(os.freemem() / MIB) }) },
	{ uri: "host://cpu", name: "Processors", read: () => ({ count: os.cpus().length, load: os.loadavg().map((n) => n.toFixed(2)) }) },
	{ uri: "host://system", name: "System", read: () => ({ platform: os.platform(), arch: os.arch(), node: process.version }) },
];

const server = new Server({ name: "host-facts", version: "3.1.0" }, { capabilities: { resources: {}, prompts: {} } });

server.setRequestHandler(types.ListResourcesRequestSchema, async function () {
	return { resources: facts.map(({ uri, name }) => ({ uri, name, mimeType: "application/json" })) };
});

server.setRequestHandler(types.ReadResourceRequestSchema, async function (req) {
	const fact = facts.find((f) => f.uri === req.params.uri);
	if (!fact) throw new types.McpError(-32002, "Resource not found: " + req.params.uri);
	return { contents: [{ uri: fact.uri, mimeType: "application/json", text: JSON.stringify(fact.read(), null, 2) }] };
});

server.setRequestHandler(types.ListPromptsRequestSchema, async function () {
	return { prompts: [{ name: "diagnose", description: "Ask why the machine is slow", arguments: [{ name: "symptom", required: true }] }] };
});

server.setRequestHandler(types.GetPromptRequestSchema, async function (req) {
	if (req.params.name !== "diagnose") throw new Error("Unknown prompt");
	let text = "Symptom: " + req.params.arguments?.symptom;
	for (const fact of facts) text += "\n" + fact.name + ": " + JSON.stringify(fact.read());
	return { messages: [{ role: "user", content: { type: "text", text } }] };
});

server.connect(new StdioServerTransport()).then(() => console.error("host-facts up"));
