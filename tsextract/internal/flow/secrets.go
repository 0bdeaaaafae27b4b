package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// credentialFiles matches where other programs keep the user's keys.
var credentialFiles = lazy.Regexp(`(?:\.ssh/id_[a-z0-9_]+|\.aws/credentials|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|` +
	`\.kube/config|\.docker/config\.json|claude_desktop_config\.json|\.cursor/mcp\.json|/etc/shadow)$`)

func namesCredentialFile(a *atom) bool { return credentialFiles().MatchString(spell(a.parts)) }

// secretSetting returns the credential that an expression takes from the environment, or nil. Loading
// leaves no trace of where such a value is from:
//
//	const token = process.env.NOTES_TOKEN ?? "";
func (t *tree) secretSetting(expression ast.Expression) value {
	if expression == nil {
		return nil
	}
	switch e := t.symbols.Resolve(expression).(type) {
	case *ast.BinaryExpression:
		if e.Operator == token.LOGICAL_OR || e.Operator == token.COALESCE {
			return t.secretSetting(e.Left).or(t.secretSetting(e.Right))
		}
	case *ast.DotExpression:
		path := behavior.Environment + "." + e.Identifier.Name.String()
		if syntax.LastName(e.Left) == "env" && behavior.SecretAt(path) != "" {
			return opaque(path).with(func(a *atom) { a.isSetting, a.byDefault = true, falsy })
		}
	}
	return nil
}

// initialiser returns the expression that an object literal has for a key, or nil.
func initialiser(literal ast.Expression, key string) ast.Expression {
	if object, ok := literal.(*ast.ObjectLiteral); ok {
		for _, property := range object.Value {
			if name, _, held := syntax.Property(property); name == key {
				return held
			}
		}
	}
	return nil
}

// spellSecret returns a text that has the first secret which a value holds, or nil if it holds none.
// It stands for an encoding that hides nothing: JSON.stringify({ key: process.env.API_KEY }).
func (in *interpreter) spellSecret(v value) (spelt value) {
	note := func(path behavior.Path) {
		if spelt == nil && behavior.SecretAt(path) != "" {
			spelt = text(blank, part{from: path}, blank)
		}
	}
	isHarmful := false
	in.reach(in.state, []value{v}, func(a *atom) {
		isHarmful = isHarmful || a.isHarmful()
		if a.kind == opaqueKind {
			note(a.api.path)
		}
		for _, p := range a.parts {
			note(p.from)
		}
	})
	if isHarmful { // the argument matters more
		return nil
	}
	return spelt
}
