// Answers as `mcpb validate` does, for package mutants. The argument is the folder of @anthropic-ai/mcpb.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @param {string} name */
const load = (name) => import(pathToFileURL(resolve(process.argv[2], "dist/shared", name)).href);
const { MANIFEST_SCHEMAS } = await load("constants.js");
const { getManifestVersionFromRawData } = await load("manifestVersionResolve.js");

for await (const line of createInterface({ input: process.stdin })) {
  const manifest = JSON.parse(line);
  console.log(MANIFEST_SCHEMAS[getManifestVersionFromRawData(manifest)]?.safeParse(manifest).success ? "ok" : "refused");
}
