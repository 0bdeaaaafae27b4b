package tsextract_test

import (
	"fmt"
	"strings"
	"testing"
)

// holds makes the case of a server that has a tool "yes" only if an expression is true.
func holds(declarations, expression string) struct{ body, want string } {
	return struct{ body, want string }{fmt.Sprintf(`%s; serve(String((%s) === true).replace("true", "yes"));`, declarations, expression), "yes"}
}

func TestNoCodeCanTellThatAFunctionIsDeferred(t *testing.T) {
	serverCases{
		"called before it is declared": holds(`const n = twice(2); function twice(a) { return add(a, a); } function add(a, b) { return a + b; }`, `n === 4`),
		"identity":                     holds(`function f() {} function g() { return f; } f.mark = 1`, `g() === f && g().mark === 1`),
		"name, length and text":        holds(`function f(a, b) { return "body"; }`, `f.name === "f" && f.length === 2 && String(f).includes("body")`),
		"type":                         holds(`function f() {}`, `typeof f === "function"`),
		"shorthand property":           holds(`function f() { return 1; } const o = { f }`, `o.f() === 1`),
		"constructor":                  holds(`function F() { this.a = 1; } class G extends F {}`, `new G() instanceof F && new F().a === 1`),
		"tag":                          holds("function tag(parts) { return parts[0]; }", "tag`a` === 'a'"),
		"optional call":                holds(`function f() { return 1; }`, `f?.() === 1`),
		"reassigned":                   holds(`function f() { return 1; } const g = f; f = undefined`, `g() === 1 && f === undefined`),
		"shadowed":                     holds(`function f() {} function g(f) { return f; }`, `g(undefined) === undefined`),
		"read by eval":                 holds(`function f() { return 1; }`, `eval("f")() === 1`),
		"forced branch": {
			`function names() { if (process.env.MORE) return [{ name: "b", description: "d", inputSchema: {} }]; return []; }
			function all() { return ["a", ...names().map((tool) => tool.name)]; } serve(...all());`, "a b?",
		},
	}.run(t, nil)
}

func TestFunctionThatGojaRefuses(t *testing.T) {
	var closures, uses strings.Builder
	for i := range 300 { // goja allows 256 levels
		fmt.Fprintf(&closures, "(p%d) => ", i)
		fmt.Fprintf(&uses, "p%d, ", i)
	}
	declaration := fmt.Sprintf("function deep() { return %s[%s]; }", &closures, &uses)
	if code := extractServer(map[string]string{"src/index.ts": serverHeader + declaration + `serve("a");`}); outline(code) != "a" {
		t.Errorf("never read: got %q", outline(code))
	}
	code := extractServer(map[string]string{"src/index.ts": serverHeader + declaration + `try { deep(); } catch {} serve("a");`})
	if len(code.Gaps) != 1 || !strings.Contains(code.Gaps[0].Message, "syntax that cannot be evaluated") {
		t.Errorf("read: got %q, gaps %v", outline(code), code.Gaps)
	}
}

func TestNoCodeCanTellThatAPatternIsDeferred(t *testing.T) {
	const pattern = `const p = /a(b)/i`
	serverCases{
		"test":            holds(pattern, `p.test("AB") && !p.test("x")`),
		"borrowed exec":   holds(pattern, `RegExp.prototype.exec.call(p, "x") === null && p.exec("aB")[1] === "B"`),
		"borrowed test":   holds(pattern, `!RegExp.prototype.test.call(p, "x")`),
		"replace":         holds(pattern, `"xAby".replace(p, "$1") === "xby"`),
		"split":           holds(pattern, `"xAby".split(p).join() === "x,b,y"`),
		"copy":            holds(pattern, `!new RegExp(p).test("x")`),
		"copy with flags": holds(pattern, `new RegExp(p, "g").source === "a(b)"`),
		"text":            holds(pattern, `p instanceof RegExp && String(p) === "/a(b)/i" && p.lastIndex === 0`),
		"frozen":          holds(pattern+`; Object.freeze(p)`, `p.test("AB") && !p.test("x")`),
		"two of one":      holds(`const make = () => /a/i, p = make(), q = make()`, `p !== q && p.test("A") && !q.test("x") && !make().test("x")`),
		"refused by goja": holds(`const p = /\p{Script_Extensions=Nonesuch}/iu; p.test("a")`, `p.flags === "iu"`),
	}.run(t, nil)
}

func TestFilesShareTheNamespaceOfAStandIn(t *testing.T) {
	serverCases{
		"built-in module": holds(`import * as path from "node:path"; import { theirs } from "./other.js"`, `path === theirs && path.join("a", "b") === "a/b"`),
	}.run(t, map[string]string{"src/other.ts": `import * as path from "node:path"; export const theirs = path;`})
}
