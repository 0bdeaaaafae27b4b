package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestTypesInResults(t *testing.T) {
	const input = `inputSchema: { a: z.number(), b: z.number(), s: z.string() }`
	structured := func(output, content string) string {
		return `tool({ ` + input + `, outputSchema: ` + output + ` }, (args) => { const { a, b, s } = { ...args }; return { ...say(JSON.stringify(args)), structuredContent: ` + content + ` } })`
	}
	count := func(n string) string { return structured(`{ n: z.number() }`, `{ n: `+n+` }`) }
	text := func(before, text string) string {
		return `async function load() { return "a" }; const read = async () => "a"; tool({ ` + input + ` }, async ({ a, b, s }) => { console.error(a, b, s); ` +
			before + `; return { content: [{ type: "text", text: ` + text + ` }] } })`
	}
	const parser = `const Output = z.object({ n: z.coerce.number(), m: z.number().default(1) }); `
	table{
		count(`a + 1`):                                                 "",
		count(`(a ?? 0) + 0.5`):                                        "",
		count(`Number(a.toFixed(2))`):                                  "",
		count(`(a / b).toFixed(2)`):                                    `warning wrong-result: a string as "n"`,
		count("`${s.length}`"):                                         `warning wrong-result: a string as "n"`,
		text(``, `a + b`):                                              "warning wrong-result: a number",
		text(``, `String(a + b)`):                                      "",
		text(``, `a + s`):                                              "",
		text(`const c = String(a)`, `c + b`):                           "",
		text(``, `load()`):                                             "warning wrong-result: a promise",
		text(`const note = read()`, `note`):                            "warning wrong-result: a promise",
		text(`const note = read()`, `await note`):                      "",
		text(`let note = read(); note = await note`, `note`):           "",
		text(`const r = await fetch("https://a.example")`, `r.text()`): "warning wrong-result: a promise",
		text(`const r = await fetch("https://a.example")`, `await r.text()`): "",
		`const read = async () => "a"; tool({}, async () => { const content = [{ type: "text", text: read() }]; for (const block of content) block.text = await block.text; return { content } })`: "",

		structured(`{ n: z.enum(["ok"]) }`, `{ n: " ok ".trim() }`): "",
		structured(`{ n: z.enum(["ok"]) }`, `{ n: " no ".trim() }`): `error wrong-result: "no"`,

		parser + structured(`Output.shape`, `Output.parse({ n: "1", other: s })`):        "",
		parser + structured(`Output.shape`, `{ ...Output.parse({ n: "1", other: s }) }`): "",
		parser + structured(`Output.shape`, `{ n: 1, m: 1, other: 1 }`):                  `error wrong-result: "other"`,
	}.checkOn(t, model.MCP, newest, inServer)
}
