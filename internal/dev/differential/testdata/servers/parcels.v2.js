import express from "express";
import { McpServer } from "@modelcontextprotocol/server";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import * as z from "zod";

const TARIFF = Object.freeze({ domestic: 4.5, europe: 9, world: 16 });

const parcel = z.object({
  zone: z.enum(["domestic", "europe", "world"]),
  weightKg: z.number().positive(),
  size: z.object({ length: z.number(), width: z.number(), height: z.number() }).optional(),
  insured: z.boolean().default(false),
});

async function priceParcel({ zone, weightKg, size, insured }) {
  const volumetric = size ? (size.length * size.width * size.height) / 5000 : 0;
  const billed = Math.ceil(Math.max(weightKg, volumetric));
  const lines = [`Billed weight: ${billed} kg`];
  let price = TARIFF[zone] + billed * 1.2;
  if (insured) {
    price += 3;
    lines.push("Insurance included");
  }
  lines.push(price.toLocaleString("de-DE", { style: "currency", currency: "EUR" }));
  return { content: lines.map((text) => ({ type: "text", text })) };
}

async function readTariff(uri) {
  return { contents: [{ uri: uri.href, mimeType: "application/json", text: JSON.stringify(TARIFF) }] };
}

async function mcpRoute(req, res, next) {
  try {
    const server = new McpServer({ name: "parcels", version: "2.3.0" });
    server.registerTool("price_parcel", { description: "What a parcel costs to send", inputSchema: parcel }, priceParcel);
    server.registerResource("tariff", "parcels://tariff", { description: "Base prices by zone" }, readTariff);
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    res.once("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(req, res, req.body);
  } catch (err) {
    next(err);
  }
}

const app = express();
app.post("/mcp", express.json(), mcpRoute);
app.all("/mcp", (req, res) => res.sendStatus(405));
app.listen(5050, "127.0.0.1");
