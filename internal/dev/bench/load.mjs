// The baseline: import a built plugin and run its onLoad, and nothing else.
const [entry, expected] = process.argv.slice(2);
const { default: plugin } = await import(entry);
let tools = 0;
await plugin.onLoad({ mcp: { registerTool: () => tools++ } });
process.exitCode = tools === Number(expected) ? 0 : 1;
