package sandbox

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// provenanceOf judges a primitive that an expression, perhaps nil, gave. It asks for a literal that spells
// the value, so it need not know the stand-ins: none of them can make one.
func (r *Realm) provenanceOf(value goja.Value, written ast.Expression) jsontree.Provenance {
	switch {
	case r.spells(written, value):
		return jsontree.Literal
	// A setting may have chosen the literal, as in describe(ctx.config.brief ? SHORT : LONG).
	case len(r.Settings) == 0 && goja.IsString(value) && r.Program.OnlyLiteral(value.String()) != nil:
		return jsontree.Named
	case written == nil:
		return r.ProvenanceOfArgument(value)
	default:
		return jsontree.Computed
	}
}

// ProvenanceOfArgument judges a primitive that a stand-in was called with, as in max(9) or enum(["a", "b"]).
func (r *Realm) ProvenanceOfArgument(value goja.Value) jsontree.Provenance {
	first := r.Argument(0)
	candidates := []ast.Expression{first}
	if list, ok := first.(*ast.ArrayLiteral); ok {
		candidates = list.Value[:min(len(list.Value), maxChoices)]
	}
	if slices.ContainsFunc(candidates, func(written ast.Expression) bool { return r.spells(written, value) }) {
		return jsontree.Named // since it has not the literal's span
	}
	return jsontree.Computed
}

// maxChoices keeps the cost of a long enum from growing with its square.
const maxChoices = 100

// spells compares the value too, since a property may have been assigned after its literal was evaluated.
func (r *Realm) spells(written ast.Expression, value goja.Value) bool {
	switch literal := written.(type) {
	case *ast.NullLiteral:
		return goja.IsNull(value)
	case *ast.BooleanLiteral:
		return value.StrictEquals(r.VM.ToValue(literal.Value))
	case *ast.NumberLiteral:
		return value.StrictEquals(r.VM.ToValue(literal.Value))
	case *ast.UnaryExpression:
		return literal.Operator == token.MINUS && goja.IsNumber(value) && r.spells(literal.Operand, r.VM.ToValue(-value.ToFloat()))
	}
	text, isText := syntax.Text(written)
	return isText && goja.IsString(value) && text == value.String()
}
