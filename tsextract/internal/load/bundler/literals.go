package bundler

import (
	"path"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// objectLiterals returns every object that a script spells out, nested ones too. Options reach a bundler
// through helpers and presets that are not installed, so their keys say more than a run would.
func objectLiterals(file *source.File) (objects []*jsontree.Value) {
	// goja parses no module, and CommonJS has no top-level await.
	var awaits []source.Edit
	for keyword := range js.Of(file).Find("await") {
		if !keyword.IsMember() && !keyword.Next().Is(":") {
			awaits = append(awaits, source.Edit{Span: keyword.Span()})
		}
	}
	script := api.Transform(file.Apply(awaits), api.TransformOptions{
		Loader: api.LoaderTS, Format: api.FormatCommonJS, Target: api.ES2020, Supported: map[string]bool{"dynamic-import": false}, LogLevel: api.LogLevelSilent,
	})
	tree, err := parser.ParseFile(nil, "", string(script.Code), 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil
	}
	table := symbols.Bind(symbols.Script{Statements: tree.Body, Vars: tree.DeclarationList, Size: len(script.Code)})
	r := reader{symbols: table, values: map[ast.Expression]*jsontree.Value{}}
	syntax.Inspect(tree, func(node ast.Node) bool {
		if object, ok := node.(*ast.ObjectLiteral); ok {
			objects = append(objects, r.value(object))
		}
		return true
	})
	return objects
}

// A reader gives the value of an expression, as far as it is written out.
type reader struct {
	symbols *symbols.Table
	values  map[ast.Expression]*jsontree.Value
}

func unknown() *jsontree.Value { return &jsontree.Value{Kind: jsontree.Unknown} }

func (r reader) value(expression ast.Expression) *jsontree.Value {
	if r.values[expression] == nil {
		r.values[expression] = unknown() // for one that refers to itself
		r.values[expression] = r.read(expression)
	}
	return r.values[expression]
}

func (r reader) read(expression ast.Expression) *jsontree.Value {
	if text, ok := syntax.Text(expression); ok {
		return jsontree.NewString(text)
	}
	switch e := expression.(type) {
	case *ast.BooleanLiteral:
		return jsontree.NewBool(e.Value)
	case *ast.Identifier:
		if variable := r.symbols.Of(e); variable != nil {
			return r.value(variable.Init)
		}
	case *ast.ArrayLiteral:
		list := jsontree.NewArray()
		for _, item := range e.Value {
			list.Items = append(list.Items, r.value(item))
		}
		return list
	case *ast.ObjectLiteral:
		object := jsontree.NewObject()
		for _, property := range e.Value {
			if key, _, value := syntax.Property(property); key != "" {
				object.Set(key, r.value(value))
			}
		}
		return object
	case *ast.CallExpression:
		return r.call(syntax.LastName(e.Callee), e.ArgumentList)
	case *ast.NewExpression:
		return r.call(syntax.LastName(e.Callee), e.ArgumentList)
	}
	return unknown()
}

var pathFunctions = []string{"resolve", "join", "fileURLToPath", "URL"}

// call knows JSON.stringify("1.0.0"), and paths such as resolve(__dirname, "src"), whose unknown parts
// are taken for the package's folder.
func (r reader) call(name string, arguments []ast.Expression) *jsontree.Value {
	var parts []string
	for _, argument := range arguments {
		if text, ok := r.value(argument).AsString(); ok {
			parts = append(parts, text)
		}
	}
	switch {
	case len(parts) == 0:
	case name == "stringify":
		return jsontree.NewString(jsontree.NewString(parts[0]).JSON())
	case slices.Contains(pathFunctions, name):
		return jsontree.NewString(path.Join(parts...))
	}
	return unknown()
}
