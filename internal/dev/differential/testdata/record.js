// Records how mutants of the sound servers fare under the real SDKs: node record.js [EVERY [FILE]]
// It takes every EVERYth mutant of each kind, and more of the kinds that are rare.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { apply, mutantsOf } from "./mutate.js";
import { failureOf } from "./session.js";

const [every = "16", output = new URL("outcomes.jsonl", import.meta.url)] = process.argv.slice(2);
const RARE = 12;
const folder = new URL("servers/", import.meta.url);
const complain = console.error;
console.warn = console.error = () => {}; // the SDK logs what a mutant does wrong

const lines = [];
/** @type {Map<string, number>} */
const counts = new Map();
for (const server of readdirSync(folder).sort()) {
  const source = readFileSync(new URL(server, folder), "utf8");
  const failure = await failureOf(source);
  if (failure) {
    complain(`${server} is not sound: ${failure}`);
    process.exit(1);
  }
  for (const { kind, edits } of [{ kind: "none", edits: [] }, ...mutantsOf(source)]) {
    const count = counts.get(kind) ?? 0;
    counts.set(kind, count + 1);
    if (count >= RARE && count % Number(every) !== 0) continue;
    lines.push(JSON.stringify({ server, kind, edits, failure: await failureOf(apply(source, edits)) }) + "\n");
  }
}
writeFileSync(output, lines.join(""));
process.exit();
