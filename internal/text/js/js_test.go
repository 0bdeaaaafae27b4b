package js_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// read takes a file's extension, a space and its text. An apostrophe stands for a backtick when doubled.
func read(sample string) *js.File {
	extension, text, _ := strings.Cut(sample, " ")
	return js.Of(&source.File{Path: "a." + extension, Text: strings.ReplaceAll(text, "''", "`")})
}

// In each of these, every "yes" is code and no "no" is.
var samples = []string{
	`js yes // no` + "\r" + `yes /* no */ "no\"no" + 'no' + yes`,
	"js // no\u2028yes",
	`js ''no ${yes + ''no${{ yes }}no''} no ${yes} \${no}'' + yes`,
	`js a = /no["/]no/g; yes / yes / yes; f(/'no/); yes`,
	`js if (a) /no'/.test(yes); (a) / yes / 2; a++ / yes / 2; a.return / yes / 2; return /no"/; yes`,
	`ts a! / yes / 2; <T>yes; !/no'/.test(yes)`,
	`jsx <a b="no\" c={yes} {...yes}>no's // no {yes /* no */}<b/>no</a>; yes < yes; <>no</>; yes`,
	`tsx const f = <T,>(yes: T) => yes; let g: <T>(yes: T) => T; <Table<Row> a="no">no "</Table>; yes`,
	`js #!/usr/bin/env no` + "\nyes",
	"js 'no\nyes; \"no\\\r\nno\"; yes",
	`html <p>no's <!-- <script>no</script> --><SCRIPT a=">">yes; "no" // no</script> no <script>yes</script>`,
	"astro ---\nyes // no\n---\n<p>no</p>",
}

func TestCodeIsToldFromText(t *testing.T) {
	for _, sample := range samples {
		file, found := read(sample), 0
		for range file.Find("yes") {
			found++
		}
		if found != strings.Count(sample, "yes") || file.Has("no") {
			t.Errorf("%s: found %d, and the other word: %t", sample, found, file.Has("no"))
		}
	}
}

func flags(pairs ...any) (set string) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1].(bool) {
			set += " " + pairs[i].(string)
		}
	}
	return set
}

func TestImports(t *testing.T) {
	for code, want := range map[string]string{
		`import "a"`: "a effect load",
		`import b, { c /* , d */, e as f, type G, type, "h i" as j } from '\u0061'`: "a default load c e type h i",
		`import type { B } from "a"; import type from "b"`:                          "a type B; b default load",
		`import * as b from "a" with { type: "json" }`:                              "a namespace load with map[type:json]",
		`export * from "a"; export { b } from "c"; export { d }; export type E = 1`: "a namespace load; c load b",
		`import b = require("a"); a.require("b"); require("c" + d)`:                 "a require load",
		`let b: import("a").B; import("c", { with: { type: "json" } })`:             "a dynamic type; c dynamic load with map[type:json]",
		`// import "a"` + "\n" + `"import 'b'"; import.meta.url`:                    "",
		`try { require("a"); f(() => require("b")); import("c") } catch {}`:         "a require caught; b require; c dynamic",
		`try { if (x) { await import("a") } } catch { require("b") }`:               "a dynamic caught; b require",
		`import("a").then(f).catch(g); import("b").then(f)`:                         "a dynamic load caught; b dynamic load",
		`function f(): T { require("a") } x = { a: f(require("b")) }`:               "a require; b require load",
		`x ? require("a") : 0, require("b"); if (x)` + "\n" + `require("c")`:        "a require; b require load; c require",
		"const f = () => x\nconst b = require('a')":                                 "a require load",
	} {
		var got []string
		for _, i := range read("ts " + code).Imports() {
			text := i.Specifier + flags("require", i.Require, "dynamic", i.Dynamic, "type", i.TypeOnly, "default", i.Default,
				"namespace", i.Namespace, "effect", i.IsForEffect(), "load", i.RunsOnLoad(), "caught", i.IsCaught())
			for _, name := range i.Names {
				text += " " + name.Name
			}
			if i.Keyword.IsValid() {
				text += fmt.Sprint(" ", i.Keyword.Text(), " ", i.Attributes)
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestExports(t *testing.T) {
	for code, want := range map[string]string{
		`export default a; export async function* b() {} export const enum C {}`:   "default=a; b=b; C=C",
		"export const a: Map<K, V> = f(x, y), { b, c: [d], ...e } = g\nlet h, i":   "a=a; b=b; e=e; d=d",
		`export { a as b, type C }; export * as d from "x"; export interface E {}`: "b=a; C=C type; d=; E=E type",
		`module.exports = 1; exports.a = 2; module.exports.b = 3; x.exports.c = 4`: "default= cjs; a= cjs; b= cjs",
		`namespace A { export const b = 1 } "export default 1"; x = { export: 1 }`: "",
	} {
		var got []string
		for _, e := range read("ts " + code).Exports() {
			got = append(got, e.Name+"="+e.Local+flags("type", e.TypeOnly, "cjs", e.CommonJS))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", code, got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, sample string) {
		file, end := read(sample), 0
		for token := range file.Tokens() {
			span := token.Span()
			if span.Start < end || span.End <= span.Start || slices.ContainsFunc(file.Comments(), func(comment source.Span) bool { return comment.Contains(span) }) {
				t.Fatalf("a token at [%d, %d) after one that ends at %d", span.Start, span.End, end)
			}
			end = span.End
			token.Value()
		}
		for _, imported := range file.Imports() {
			imported.RunsOnLoad()
			imported.IsCaught()
		}
		file.Exports()
	})
}

func TestReleasedFileAnswersAsBefore(t *testing.T) {
	file := read(`js try { require("a"); } catch {} // note`)
	file.Release()
	if imports := file.Imports(); len(imports) != 1 || !imports[0].IsCaught() || !file.Has("catch", "{") || len(file.Comments()) != 1 {
		t.Errorf("imports %v, comments %v", imports, file.Comments())
	}
}
