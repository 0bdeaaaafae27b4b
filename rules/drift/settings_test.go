package drift_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestUnusedSettings(t *testing.T) {
	const unread = `warning unused-setting: "width"`
	cases := map[string]linttest.Case{}
	for body, want := range map[string]string{
		`interface Settings { width?: number; other: { width: number } } // width`: unread,
		`ctx.logger.info("The width is fixed.")`:                                   unread,
		`const { width: columns } = { ...ctx.config }; ctx.logger.info(columns)`:   "",
		`ctx.logger.info(ctx.config["width"])`:                                     "",
		`ctx.logger.info(ctx.config[process.argv[2]])`:                             "",
		`for (const key in ctx.config) ctx.logger.info(ctx.config[key])`:           "",
		`ctx.logger.info(JSON.stringify(ctx.config))`:                              "",
		`const c = ctx.config; ctx.logger.info(JSON.stringify(c))`:                 "",
		`ctx.hooks.onPageNavigate(() => draw(ctx.config))`:                         "",
		`ctx.hooks.onPageNavigate(() => draw({ ...ctx.config, a: 1 }))`:            "",
		`const c = { ...ctx.config }; ctx.hooks.onPageNavigate(() => draw(c))`:     "",
	} {
		code := "import { draw } from \"charts\";\nexport default { defaultConfig: { width: 20 }, onLoad(ctx) { " + body + "\n} };"
		cases[body] = linttest.Case{Files: rule.Example{"src/index.ts": code}, Want: want}
	}
	linttest.Run(t, model.Weavetab, "drift/", cases)
}

func TestHiddenFields(t *testing.T) {
	pair := func(stated, actual, want string) linttest.Case {
		return linttest.Case{Want: want, Files: rule.Example{
			"weavetab.json": `{"tools": [{"name": "a", "description": "Adds.", "parameters": {"type": "object", "properties": {"rule": ` + stated + `}}}]}`,
			"src/index.ts": `import { z } from "@weavetab/sdk";
export default { tools: [{ name: "a", description: "Adds.", schema: { rule: ` + actual + `.optional() }, handler: () => "" }] };`,
		}}
	}
	const object, hides = `z.object({ script: z.string() })`, `warning schema: shows no fields in the manifest, and has "script"`
	linttest.Run(t, model.Weavetab, "drift/", map[string]linttest.Case{
		"an object":         pair(`{"type": "object"}`, object, hides),
		"a list of objects": pair(`{"type": "array"}`, `z.array(`+object+`)`, hides),
		"a list of strings": pair(`{"type": "array"}`, `z.array(z.string())`, ""),
		"a record":          pair(`{"type": "object"}`, `z.record(z.string())`, ""),
	})
}
