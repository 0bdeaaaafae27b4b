package flow

import (
	"slices"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A tree is what is known from the text of a program, and so is shared by its runs.
type tree struct {
	program *program.Program
	symbols *symbols.Table
	// roots holds the functions that a host calls.
	roots      map[ast.Node]bool
	properties func() *propertyIndex
	literals   cache[ast.Node, value]
	foreign    cache[ast.Node, bool]
	calling    cache[ast.Node, bool]
	spelt      cache[ast.Node, []string]

	inlinedSinks cache[ast.Node, bool]
}

// A propertyIndex tells of properties what the binder tells of variables.
type propertyIndex struct {
	// classes holds the derived class that each method is written in.
	classes map[ast.Node]*ast.ClassLiteral
	// assigned holds the names that are assigned to, on any object.
	assigned map[string]bool
	// setters holds the names for which some class has one.
	setters map[string]bool
	// methods holds those of every class of the package's own, by name.
	methods map[string][]ast.Expression
	// filled holds the collections that the code adds to: cache.set(key, text).
	filled map[holderName]bool
}

// A holderName is the variable that holds a collection, or else the name of the property that does.
type holderName struct {
	variable *symbols.Variable
	property string
}

func (t *tree) holderName(holder ast.Expression) holderName {
	if v := t.symbols.Of(syntax.Unwrap(holder)); v != nil {
		return holderName{variable: v}
	}
	return holderName{property: syntax.LastName(holder)}
}

func (a *analysis) treeOf(p *program.Program) *tree {
	for _, t := range a.trees {
		if t.program == p {
			return t
		}
	}
	t := &tree{program: p, symbols: p.Symbols(), roots: map[ast.Node]bool{}}
	t.properties = sync.OnceValue(t.indexProperties)
	a.trees = append(a.trees, t)
	return t
}

func (t *tree) indexProperties() *propertyIndex {
	x := &propertyIndex{
		assigned: map[string]bool{}, setters: map[string]bool{}, filled: map[holderName]bool{},
		methods: map[string][]ast.Expression{}, classes: map[ast.Node]*ast.ClassLiteral{},
	}
	assign := func(target ast.Expression) {
		if _, isVariable := target.(*ast.Identifier); !isVariable {
			x.assigned[syntax.LastName(target)] = true
		}
	}
	for _, statement := range t.program.Statements() {
		syntax.Inspect(statement, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.AssignExpression:
				assign(n.Left)
			case *ast.UnaryExpression:
				if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
					assign(n.Operand)
				}
			case *ast.CallExpression:
				if method, ok := syntax.Unwrap(n.Callee).(*ast.DotExpression); ok && slices.Contains(fillMethods, method.Identifier.Name.String()) {
					x.filled[t.holderName(method.Left)] = true
				}
			case *ast.ClassLiteral:
				for _, element := range n.Body {
					if method, ok := element.(*ast.MethodDefinition); ok && !method.Static && n.SuperClass != nil {
						x.classes[method.Body] = n
					}
				}
			case *ast.MethodDefinition:
				if n.Kind == ast.PropertyKindSet {
					x.setters[memberName(n.Key, n.Computed)] = true
				}
				if n.Kind == ast.PropertyKindMethod && !t.isForeign(n.Body) {
					name := memberName(n.Key, n.Computed)
					x.methods[name] = append(x.methods[name], n.Body)
				}
			}
			return true
		})
	}
	delete(x.filled, holderName{})
	return x
}

var fillMethods = []string{"set", "add"}

// memberName keeps a private name apart from the public one.
func memberName(key ast.Expression, computed bool) string {
	if _, isPrivate := key.(*ast.PrivateIdentifier); isPrivate {
		return "#" + syntax.KeyName(key, false)
	}
	return syntax.KeyName(key, computed)
}

// isForeign reports whether a function is a dependency's or a compiler's.
func (t *tree) isForeign(function ast.Node) bool {
	return t.foreign.get(function, func() bool { return !t.program.IsOwn(function) })
}

func (t *tree) makesCalls(function ast.Node) bool {
	return t.calling.get(function, func() bool { return hasNode(function, func(node ast.Node) bool { return calleeOf(node) != nil }) })
}

// isWrittenOut reports whether an expression is the same on every machine: const STRICT = false.
func (t *tree) isWrittenOut(expression ast.Expression) bool {
	if expression == nil {
		return false
	}
	switch e := t.symbols.Resolve(expression).(type) {
	case *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	case *ast.TemplateLiteral:
		return e.Tag == nil && len(e.Expressions) == 0
	case *ast.UnaryExpression: // !1
		_, isNumber := e.Operand.(*ast.NumberLiteral)
		return isNumber
	default:
		return false
	}
}

// isLoader reports whether a variable holds the function by which esbuild loads a module on demand.
func (t *tree) isLoader(v *symbols.Variable) bool {
	call, ok := v.Value().(*ast.CallExpression)
	if !ok || len(call.ArgumentList) != 1 {
		return false
	}
	object, ok := call.ArgumentList[0].(*ast.ObjectLiteral)
	if !ok || len(object.Value) != 1 {
		return false
	}
	_, _, body := syntax.Property(object.Value[0])
	wrapper := t.symbols.Function(body)
	return wrapper != nil && wrapper.IsModule
}
