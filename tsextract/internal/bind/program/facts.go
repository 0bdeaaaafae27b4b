package program

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// spelling returns what the bundler has made of a global's name.
func spelling(name string) string {
	switch name {
	case "import.meta":
		return bundle.ImportMeta
	case "require":
		return "__require"
	}
	return name
}

// Globals implements model.Tree.
func (p *Program) Globals(name string) []model.Use {
	var uses []model.Use
	spelt := spelling(name)
	p.search(spelt, func(at path) {
		identifier, ok := at.node().(*ast.Identifier)
		if !ok || !strings.HasPrefix(identifier.Name.String(), spelt) {
			return
		}
		v := p.Symbols().Of(identifier)
		isCommonJS := v.Name == "__require" || v.Kind == symbols.Parameter && v.Owner.IsModule
		// The bundler has uses of its own for the names of CommonJS.
		if v.Kind == symbols.Global && v.Name == spelt || isCommonJS && v.Declaration != identifier && p.Span(identifier).Text() == name {
			uses = append(uses, p.use(name, at))
		}
	})
	return uses
}

func (p *Program) use(name string, at path) model.Use {
	use := model.Use{Span: p.Span(at.node()), Chain: name, Timing: p.timing(at)}
	for member := at.memberRead(); member != ""; member = at.memberRead() {
		use.Chain, at = use.Chain+"."+member, at.up()
	}
	use.ChainSpan = p.Span(at.node())
	switch parent := at.up().node().(type) {
	case *ast.AssignExpression:
		use.IsAssigned = at.isAt(parent.Left)
	case *ast.CallExpression:
		if at.isAt(parent.Callee) {
			use.Call = new(p.call(at.up(), parent.Callee, parent.ArgumentList))
		}
	case *ast.BinaryExpression:
		if slices.Contains([]token.Token{token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL}, parent.Operator) {
			other := parent.Left
			if at.isAt(other) {
				other = parent.Right
			}
			use.ComparedWith, use.ComparisonSpan = new(p.operand(other)), p.Span(parent)
		}
	}
	return use
}

// Calls implements model.Tree.
func (p *Program) Calls(name string) []model.Call {
	var calls []model.Call
	p.search(name, func(at path) {
		var callee ast.Expression
		var arguments []ast.Expression
		switch n := at.node().(type) {
		case *ast.CallExpression:
			callee, arguments = n.Callee, n.ArgumentList
		case *ast.NewExpression:
			callee, arguments = n.Callee, n.ArgumentList
		}
		if strings.HasPrefix(syntax.LastName(callee), name) && p.Symbols().NameOf(callee) == name {
			calls = append(calls, p.call(at, callee, arguments))
		}
	})
	return calls
}

func (p *Program) call(at path, callee ast.Expression, arguments []ast.Expression) model.Call {
	call := model.Call{Span: p.CalleeSpan(callee), Callee: p.chain(callee), Timing: p.timing(at)}
	for _, argument := range arguments {
		call.Arguments = append(call.Arguments, p.operand(argument))
	}
	for at.memberRead() != "" {
		if method, ok := at.up().up().node().(*ast.CallExpression); !ok || !at.up().isAt(method.Callee) {
			break
		}
		at = at.up().up()
	}
	var target ast.Expression
	switch holder := at.up().node().(type) {
	case *ast.Binding:
		target, call.Target = holder.Target, p.Symbols().NameOf(holder.Target)
	case *ast.AssignExpression:
		target, call.Target = holder.Left, p.Symbols().NameOf(holder.Left)
	case *ast.PropertyKeyed:
		target, call.Target = holder.Key, syntax.KeyName(holder.Key, holder.Computed)
	case *ast.FieldDefinition:
		target, call.Target = holder.Key, syntax.KeyName(holder.Key, holder.Computed)
	}
	if member, ok := target.(*ast.DotExpression); ok {
		target = &member.Identifier
	}
	call.TargetSpan = p.Span(target)
	return call
}

// chain spells a.b.c with the author's names, and returns "" for any other kind of expression.
func (p *Program) chain(expression ast.Expression) string {
	switch e := syntax.Unwrap(expression).(type) {
	case *ast.Identifier:
		return p.Symbols().NameOf(e)
	case *ast.ThisExpression:
		return "this"
	case *ast.DotExpression:
		// The bundler reads what is imported from a module that it lacks as a member: import_zod.z.
		if root, ok := e.Left.(*ast.Identifier); ok && p.Span(root).Text() == p.Span(e).Text() {
			return e.Identifier.Name.String()
		}
		if object := p.chain(e.Left); object != "" {
			return object + "." + e.Identifier.Name.String()
		}
	}
	return ""
}

func (p *Program) operand(expression ast.Expression) model.Operand {
	operand := model.Operand{Span: p.Span(expression)}
	value := p.Symbols().Resolve(expression)
	operand.Text, operand.IsLiteral = syntax.Text(value)
	for sum, ok := value.(*ast.BinaryExpression); ok && sum.Operator == token.PLUS; sum, ok = value.(*ast.BinaryExpression) {
		value = sum.Left
		operand.Text, _ = syntax.Text(p.Symbols().Resolve(value))
	}
	if template, ok := value.(*ast.TemplateLiteral); ok && template.Tag == nil {
		operand.Text = template.Elements[0].Parsed.String()
	}
	return operand
}

// Bindings implements model.Tree.
func (p *Program) Bindings(name string) []model.Binding {
	var bindings []model.Binding
	for _, v := range p.Symbols().Variables() {
		if v.Declaration == nil || !strings.HasPrefix(v.Name, name) || p.Symbols().OriginalName(v) != name || !p.IsOwn(v.Declaration) {
			continue
		}
		binding := model.Binding{Span: p.Span(v.Declaration), IsConstant: v.IsConstant()}
		for _, reference := range v.References {
			binding.References = append(binding.References, p.Span(reference.Node))
		}
		bindings = append(bindings, binding)
	}
	return bindings
}

// Uses implements model.Tree.
func (p *Program) Uses(text string) bool {
	found := false
	p.search(text, func(at path) {
		var name string
		switch n := at.node().(type) {
		case *ast.DotExpression:
			name = n.Identifier.Name.String()
		case *ast.PropertyShort:
			name = n.Name.Name.String()
		case *ast.PropertyKeyed:
			name = syntax.KeyName(n.Key, n.Computed)
		case *ast.FieldDefinition:
			name = syntax.KeyName(n.Key, n.Computed)
		case *ast.MethodDefinition:
			name = syntax.KeyName(n.Key, n.Computed)
		case *ast.RegExpLiteral: // /^(a|b)$/
			found = found || strings.Contains(n.Pattern, text)
		default:
			if !p.isDiscarded(n, at.up().node()) {
				name, _ = syntax.Text(n)
			}
		}
		found = found || name == text
	})
	return found
}

// isDiscarded reports whether a value is a statement by itself, or goes to a variable that nothing reads.
func (p *Program) isDiscarded(value, parent ast.Node) bool {
	var target ast.Node
	switch holder := parent.(type) {
	case *ast.ExpressionStatement:
		return true
	case *ast.Binding:
		target = holder.Target
	case *ast.AssignExpression:
		target = holder.Left
	}
	v := p.Symbols().Of(target)
	return v != nil && len(v.References) == 0 && ast.Node(v.Init) == value
}
