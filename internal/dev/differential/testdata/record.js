// Records how mutants of sound servers fare under the real SDKs: node record.js [FOLDER [COUNT]]
// It reads FOLDER/servers and writes FOLDER/outcomes.jsonl. Each kind of mutation has its turn until there are COUNT mutants.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { apply, mutantsOf } from "./mutate.js";
import { exit, outcomeOf } from "./session.js";

const [folder = ".", count = "2000"] = process.argv.slice(2);
const complain = console.error;
console.warn = console.error = () => {}; // the SDK logs what a mutant does wrong

/** @typedef {import("./mutate.js").Mutant & { server: string }} Drawn */

const servers = readdirSync(join(folder, "servers")).sort();
const sourceOf = (/** @type {string} */ server) => readFileSync(join(folder, "servers", server), "utf8");

/**
 * Runs a mutant. Types are erased unchecked, as tsx and esbuild do.
 * @param {Drawn} mutant
 */
function run({ server, edits }) {
  const source = apply(sourceOf(server), edits);
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
  if (!server.endsWith(".ts")) return outcomeOf(source);
  const { outputText, diagnostics = [] } = ts.transpileModule(source, { compilerOptions, reportDiagnostics: true });
  return diagnostics.length > 0 ? { failure: "build: a syntax error", declined: 0 } : outcomeOf(outputText);
}

/** @returns {Drawn[]} the same ones for the same servers */
function draw() {
  const shuffled = servers
    .flatMap((server) => mutantsOf(sourceOf(server)).map((mutant) => ({ server, ...mutant })))
    .map((mutant, index) => ({ mutant, index, turn: 0, lot: createHash("sha1").update(JSON.stringify(mutant)).digest().readUInt32BE() }))
    .sort((a, b) => a.lot - b.lot);
  /** @type {Record<string, number>} */
  const turns = {};
  for (const entry of shuffled) entry.turn = turns[entry.mutant.kind] = (turns[entry.mutant.kind] ?? 0) + 1;
  return shuffled.sort((a, b) => a.turn - b.turn).slice(0, Number(count)).sort((a, b) => a.index - b.index).map(({ mutant }) => mutant);
}

const lines = [];
/** How many calls each sound server declines. @type {Record<string, number>} */
const usual = {};
for (const mutant of [...servers.map((server) => ({ server, kind: "none", edits: [] })), ...draw()]) {
  const { failure, declined } = await run(mutant);
  usual[mutant.server] ??= declined;
  if (failure && mutant.kind === "none") {
    complain(`${mutant.server} is not sound: ${failure}`);
    exit(1);
  }
  lines.push(JSON.stringify({ ...mutant, failure, declines: (!failure && declined > usual[mutant.server]) || undefined }) + "\n");
}
writeFileSync(join(folder, "outcomes.jsonl"), lines.join(""));
exit(0);
