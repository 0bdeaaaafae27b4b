package runtime_test

import (
	"testing"
)

func TestPromptsAndResources(t *testing.T) {
	prompt := func(handler string) string {
		return `ctx.mcp.registerPrompt({ name: "a", description: "A", handler: ` + handler + ` })`
	}
	read := func(read string) string {
		return `ctx.mcp.registerResource({ name: "a", uriTemplate: "n://a/{id}", read: ` + read + ` })`
	}
	with := func(members string) string { return read(`() => "a", ` + members) }
	const stored = `await c.storage.get("a")`
	table{
		prompt(`() => ({ messages: [] })`):                                                                                                        "error wrong-result: an empty array",
		prompt(`() => { ctx.logger.info(1); }`):                                                                                                   "error wrong-result: returns nothing",
		prompt(`() => ({ messages: [{ role: "user", content: text("a").content }] })`):                                                            "warning wrong-result: empty message",
		prompt(`() => ({ messages: [{ role: "user", content: { type: "image", data: "AA==" } }] })`):                                              "warning wrong-result: empty message",
		prompt(`() => ({ messages: ["a"] })`):                                                                                                     "warning wrong-result: empty message",
		prompt(`() => ({ messages: [{ role: "user", content: { type: "text", text: "a" } }] })`):                                                  "",
		prompt(`async (a, c) => { const messages = []; for (const content of ` + stored + `) messages.push({ content }); return { messages } }`):  "",
		prompt(`async (a, c) => { const messages = []; (` + stored + `).forEach((content) => messages.push({ content })); return { messages } }`): "",
		prompt(`async (a, c) => ({ messages: (` + stored + `) ?? [] })`):                                                                          "warning wrong-result: an empty array",
		prompt(`async (a, c) => { switch (` + stored + `) { case 1: return "a"; case 2: return "b" } }`):                                          "",
		prompt(`(a, session, c) => c.config.marker`):                                                                                              "warning handler-parameters: does not pass",
		read(`() => ({ contents: [] })`):                                                                                                          "error wrong-result: an empty array",
		read(`() => ({ text: { a: 1 } })`):                                                                                                        `error wrong-result: an object as "text"`,
		read(`(uri) => ({ contents: [{ uri, json: 1 }] })`):                                                                                       `error wrong-result: without "text"`,
		read(`() => ({ blob: "AA==", mimeType: "image/png" })`):                                                                                   "",
		read("(uri, { id }) => ({ contents: [{ uri: `https://a.example/${id}`, text: id }] })"):                                                   "error wrong-result: reserved",
		read(`() => ({ uri: "a.txt", text: "a" })`):                                                                                               "error wrong-result: missing",
		read("(uri, { id }) => ({ uri: `n://a/${id}`, text: id })"):                                                                               "",
		read(`({ id }) => id`):                         `warning handler-parameters: "id" will be undefined`,
		read(`(uri: URL) => uri.pathname`):             `warning handler-parameters: "pathname"`,
		read(`(uri) => uri.href ?? uri`):               "",
		read(`(uri) => uri.split("/").pop()`):          "",
		with(`list: () => ({ resources: [] })`):        "error wrong-result: list of",
		with(`list: () => [{ uri: "n://a/1" }]`):       `error wrong-result: without "name"`,
		with(`list: (extra, c) => c.storage.get("a")`): "warning handler-parameters: does not pass",
		with(`list: async (c) => (` + stored + `).map((name) => ({ uri: "n://a/" + name, name }))`): "",
		with(`list: () => []`):                                                                        "",
		with(`complete: { name: () => [] }`):                                                          "warning ignored-callback: no such variable",
		with(`complete: { id: () => ({ values: ["a"] }) }`):                                           "warning wrong-result: no completions",
		with(`complete: { id: ({ value }) => [value] }`):                                              `warning handler-parameters: "value" will be undefined`,
		with(`complete: { id: (typed, c) => c.storage.get("a") }`):                                    "warning handler-parameters: does not pass",
		with(`complete: () => []`):                                                                    "warning ignored-callback: an object of functions",
		with(`complete: { id: (typed) => ["a"].filter((id) => id.startsWith(typed.toLowerCase())) }`): "",
		`ctx.mcp.registerResource({ name: "a", uriTemplate: "n://{+a}{?b,c*}", read: () => "", complete: { a: () => [], c: () => [] } })`: "",
		`ctx.mcp.registerResource({ name: "a", uri: "n://a", read: () => "", list: () => [] })`:                                           "warning ignored-callback: only a template",
	}.check(t, newest, inOnLoad)
}

func TestOptions(t *testing.T) {
	doing := func(call string) string { return `handler: (a, { tab, session, extension }) => ` + call }
	table{
		doing(`tab.waitForSelector("a", 9000)`):                                   "warning unknown-option: a number",
		doing(`tab.waitForSelector("a", { timeout: 9000, timeoutMs: 9 })`):        "",
		doing(`tab.waitForSelector("a", a.text ? { visible: true } : undefined)`): "",
		doing(`extension.showThought(session, "a", { duration: 9 })`):             `warning unknown-option: "duration"`,
		doing(`extension.mountPanel(session, "a")`):                               "",
		doing(`extension.setHudState(session, { action: "a", detail: 1 })`):       "",
		doing(`tab.session.Page.reload()`):                                        `error missing-member: tab has no "session"`,
	}.check(t, newest, inTool)
}

func TestOverridesAndCommands(t *testing.T) {
	override := func(tool, handler string) string {
		return `ctx.mcp.overrideTool("browser_` + tool + `", ` + handler + `)`
	}
	table{
		override("wait", `() => sleep(MINUTE)`):                                   "",
		override("wait", `() => sleep(3 * MINUTE)`):                               "warning wait-too-long: after 130 s",
		override("navigate", `() => sleep(30000)`):                                "",
		override("navigate", `() => sleep(MINUTE)`):                               "warning wait-too-long: after 35 s",
		override("click", `(a, next) => next(a)`):                                 "warning handler-parameters: calls the session",
		override("click", `(a, s, c, o) => (typeof c === "function" ? c : o)(a)`): "",
		override("click", `(a, s) => s?.config?.marker`):                          "warning host-config: from the session",
		`ctx.cli.registerCommand({ name: "a", description: "Shows it.", requiresSession: true, handler: (f, c) => c.tab.session.Page.reload() })`: "",
	}.check(t, newest, inOnLoad)
}

func TestBeforeHooks(t *testing.T) {
	const stays, refuse = `warning ineffective-rewrite: still get "force"`, ` return { __blocked: true }`
	before := func(body string) string {
		return `ctx.hooks.onBeforeAction((tool, args, session) => { if (tool === "browser_burst")` + refuse + `; ` + body + ` })`
	}
	table{
		before(`delete args.force`):                                                   stays,
		before(`const copy = { ...args }; delete copy.force; return copy`):            stays,
		before(`const { force: _, ...rest } = args; return { ...rest, app: "a" }`):    stays,
		before(`const copy = { ...args }; delete copy.force; ctx.logger.info(copy)`):  "",
		before(`const { force, ...rest } = args; ctx.logger.info(rest); return args`): "",
		before(`const { url, ...rest } = args; return { ...rest, url: url + "?a" }`):  "",
		before(`args.force = undefined`):                                              "",
		before(`if (tool === "browser_tabs") return { url: "about:blank" }`):          "warning ineffective-rewrite: browser_tabs",
		before(`if (tool === "browser_key") args.key = "a"`):                          "warning ineffective-rewrite: browser_key",
		before(`if (tool === "browser_navigate") return { url: "about:blank" }`):      "",

		before(`if (tool === "browser_click" && args.selector === "#pay")` + refuse):                                    `warning guard-bypass: "ref"`,
		before(`if (/pay/.test(args.selector))` + refuse):                                                               `warning guard-bypass: "ref"`,
		before(`if (args.id ?? args.ref ?? args.target ?? args.label ?? args.selector === "#pay")` + refuse):            "",
		before(`if (args.selector === "#pay" || ["id", "ref", "target", "label"].some((key) => key in args))` + refuse): "",
		before(`ctx.logger.info(args.selector); if (Date.now() % 2)` + refuse):                                          "",
		before(`if (tool === "browser_screenshot" && args.selector === "#pay")` + refuse):                               "",
		before(`if (args.url?.includes("pay"))` + refuse):                                                               "",
		before(`const { marker } = session?.config ?? {}; ctx.logger.info(marker)`):                                     "warning host-config: from the session",
		before(`ctx.logger.info(ctx.config.other, session?.config?.marker)`):                                            "warning host-config: from the session",
		before(`ctx.logger.info(session.marker)`):                                                                       `warning host-config: "marker"`,
		before(`ctx.logger.info((session?.config ?? ctx.config).marker)`):                                               "",
	}.check(t, newest, inOnLoad)
}
