package program

import (
	"regexp"
	"slices"
	"testing"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// bigPower is what goja's compiler may fold for minutes. Only the worker's limits stop that.
var bigPower = regexp.MustCompile(`(?s)\dn.*(\*\*|<<|>>)`)

// FuzzCompile takes TypeScript through the bundler, the syntax walker and the instrumenter.
func FuzzCompile(f *testing.F) {
	f.Add("import * as a from 'a'; export default { b, [c]: d?.e(...f), async *g({ h = 1, ...i }, [j]) { yield await h } }")
	f.Add("class A extends B { #a = /x/v; static { this.b ??= () => this } get [c]() { return super.d`${this.#a}` } }")
	f.Add("for await (const a of b) switch (a) { case 1: default: if (!a) s.tool(...a); else throw new A }")
	f.Add("enum E { a } x: do { try { using a = b } catch { continue x } finally { [a, { b }] = c } } while (a ? b : c); for (var k in o);")
	f.Fuzz(func(t *testing.T, code string) {
		fsys := files.InMemory(map[string]string{"a.ts": code})
		joined := bundle.Build(bundle.Options{Files: fsys, Layout: entry.NewLayout(fsys, "."), Entry: "a.ts", Modelled: func(string) bool { return false }})
		if joined.Script == nil || bigPower.MatchString(code) {
			return
		}
		p, err := Parse(joined)
		if err != nil {
			return
		}
		nodes := func() (all []ast.Node) {
			for _, statement := range p.Statements() {
				syntax.Inspect(statement, func(node ast.Node) bool { all = append(all, node); return true })
			}
			return all
		}
		before := nodes()
		for _, node := range before {
			if span := p.Span(node); span.IsValid() && (span.Start > span.End || span.End > len(span.File.Text)) {
				t.Fatalf("a %T is at [%d, %d)", node, span.Start, span.End)
			}
			if name, ok := node.(*ast.Identifier); ok && p.Symbols().Of(name) == nil {
				t.Fatalf("%s is not bound", name.Name)
			}
		}
		p.index()
		p.TopLevelAwait()
		leads := p.FindLeads(lead.Rules{IsSite: func(call *ast.CallExpression) bool { return syntax.LastName(call.Callee) == "tool" }})
		_, _ = p.CompileTolerant(leads, nil)
		_, _ = p.Compile(leads, nil) // goja refuses some code that esbuild accepts
		if !slices.Equal(before, nodes()) {
			t.Fatal("the instrumentation was not undone")
		}
	})
}
