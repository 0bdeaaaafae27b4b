package flow

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// An index is what the text of the bundle says about names.
type index struct {
	// reassigned holds the variables, and with a dot in front the properties, that are assigned to.
	reassigned map[string]bool
	// members holds the methods of every class, by name.
	members map[string][]ast.Expression
	loaders map[string]bool
}

func newIndex(p *program.Program) *index {
	x := &index{reassigned: map[string]bool{}, members: map[string][]ast.Expression{}, loaders: map[string]bool{}}
	for _, statement := range p.Statements() {
		if declaration, ok := statement.(*ast.VariableStatement); ok {
			x.addLoader(declaration.List[0])
		}
		syntax.Inspect(statement, func(node ast.Node) bool {
			x.add(node)
			return true
		})
	}
	return x
}

func (x *index) addLoader(binding *ast.Binding) {
	if call, ok := binding.Initializer.(*ast.CallExpression); ok {
		if helper := helperName(call.Callee); helper == "__esm" || helper == "__commonJS" {
			x.loaders[syntax.LastName(binding.Target)] = true
		}
	}
}

func (x *index) add(node ast.Node) {
	switch n := node.(type) {
	case *ast.AssignExpression:
		x.assign(n.Left)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			x.assign(n.Operand)
		}
	case *ast.MethodDefinition:
		if n.Kind == ast.PropertyKindMethod {
			name := memberName(n.Key, n.Computed)
			x.members[name] = append(x.members[name], n.Body)
		}
	}
}

func (x *index) assign(target ast.Expression) {
	if variable, ok := target.(*ast.Identifier); ok {
		x.reassigned[variable.Name.String()] = true
	} else {
		x.reassigned["."+syntax.LastName(target)] = true
	}
}

// memberName keeps a private name apart from the public one.
func memberName(key ast.Expression, computed bool) string {
	if _, isPrivate := key.(*ast.PrivateIdentifier); isPrivate {
		return "#" + syntax.KeyName(key, false)
	}
	return syntax.KeyName(key, computed)
}

// helperName is the name of a compiler's helper, without the number that bundling may have added.
func helperName(callee ast.Expression) string {
	return strings.TrimRight(syntax.LastName(callee), "0123456789$")
}
