package version_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestGuardedRegistrations(t *testing.T) {
	loading := func(body string) rule.Example {
		return rule.Example{
			"package.json": `{"dependencies": {"@weavetab/sdk": "^2.6.0"}}`,
			"src/index.ts": `const it = { name: "list", description: "Lists.", handler: () => "" }; export default { onLoad(ctx) { ` + body + ` } };`,
		}
	}
	const warns = "warning unavailable-api: came later"
	linttest.Run(t, model.Weavetab, "version/", map[string]linttest.Case{
		"unguarded":          {Files: loading(`ctx.cli.registerCommand(it);`), Want: warns},
		"the wrong guard":    {Files: loading(`ctx.mcp?.registerPrompt(it);`), Want: warns},
		"one of two":         {Files: loading(`ctx.cli.registerCommand(it); ctx.cli?.registerCommand({ ...it, name: "b" });`), Want: warns},
		"optional holder":    {Files: loading(`ctx.cli?.registerCommand(it);`)},
		"optional call":      {Files: loading(`ctx.mcp.registerPrompt?.(it);`)},
		"both":               {Files: loading(`ctx.cli?.registerCommand?.(it);`)},
		"holder tested":      {Files: loading(`if (ctx.cli) ctx.cli.registerCommand(it);`)},
		"method's type told": {Files: loading(`if (typeof ctx.mcp.registerPrompt === "function") ctx.mcp.registerPrompt(it);`)},
	})
}
