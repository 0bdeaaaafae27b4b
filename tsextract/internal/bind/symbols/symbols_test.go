package symbols_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

func bind(t *testing.T, code string) (*ast.Program, *symbols.Table) {
	t.Helper()
	tree, err := goja.Parse("", code)
	if err != nil {
		t.Fatal(err)
	}
	return tree, symbols.Bind(symbols.Script{Statements: tree.Body, Vars: tree.DeclarationList, Size: len(code)})
}

// Each want has a letter for each x in the code: the same for the same variable, and a capital if it is constant.
func TestResolution(t *testing.T) {
	for code, want := range map[string]string{
		`x; var x = 1`:                                            "AA",
		`x = 1; x`:                                                "aa",
		`let x = 1; { let x = 2; x++ } x`:                         "AbbA",
		`{ var x = 1 } x`:                                         "AA",
		`var x = 1; var x = 2`:                                    "aa",
		`let x; x = 1`:                                            "aa",
		`function f(x) { var x; return x } x`:                     "AAAb",
		`const x = 1; (function x() { x }); x`:                    "ABBA",
		`try {} catch ({ a: x }) { x } x`:                         "AAb",
		`for (const x of x_) x; for (var x in o) x`:               "AAbb",
		`for (let x = 0; x < 1; x++) x; x`:                        "aaaab",
		`let x = 1; [{ a: [x = 2] }] = o`:                         "aa",
		`let x = 1; [o[x], { [x]: o.a = x }] = o`:                 "AAAA",
		`let x = 1; ({ x } = o)`:                                  "aa",
		`switch (x) { case 1: x; default: let x = 1 }`:            "aBB",
		`class x { static { var x = 1; x } m() { return { x } }}`: "ABBA",
		`var x; var i = __esm({ "m"() { x = 1 } })`:               "AA",
		`var x; var i = __esm({ "m"() { if (a) x = 1 } })`:        "aa",
		`var x; var i = other({ "m"() { x = 1 } })`:               "aa",
	} {
		_, table := bind(t, code)
		var seen []*symbols.Variable
		var got []byte
		for offset := range code {
			v := table.Of(&ast.Identifier{Name: "x", Idx: syntax.Index(offset)})
			if code[offset] != 'x' || v == nil {
				continue
			}
			if !slices.Contains(seen, v) {
				seen = append(seen, v)
			}
			letter := 'a' + byte(slices.Index(seen, v))
			if v.IsConstant() {
				letter -= 'a' - 'A'
			}
			got = append(got, letter)
		}
		if string(got) != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestFreeVariables(t *testing.T) {
	code := `var top; function f(a, b) { return [() => [this, () => a + top, a, arguments], function g() { return () => [b, g, this, fetch] }] } for (const c of top) () => c`
	_, table := bind(t, code)
	var got []string
	for _, f := range table.Functions {
		var names []string
		for _, v := range f.Free {
			names = append(names, v.Name)
		}
		got = append(got, strings.Join(names, " "))
		if table.FunctionAt(syntax.Start(f.Node)) != f || table.FunctionAt(syntax.End(f.Node)) != f.Parent {
			t.Errorf("function %d is not found at its place", f.Index)
		}
	}
	if want := []string{"", "this a arguments", "a", "b", "b g this", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestResolve(t *testing.T) {
	for code, want := range map[string]string{
		`const a = f(), b = a; b`:  "*ast.CallExpression",
		`let a = f(); a = 1; a`:    "*ast.Identifier",
		`const { a } = f(); a`:     "*ast.Identifier",
		`var a = b, b = a; a`:      "*ast.Identifier",
		`function a() {}; (0, a);`: "*ast.FunctionLiteral",
	} {
		tree, table := bind(t, code)
		last := tree.Body[len(tree.Body)-1].(*ast.ExpressionStatement).Expression
		if got := fmt.Sprintf("%T", table.Resolve(last)); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}
