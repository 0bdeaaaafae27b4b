package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestModuleScope(t *testing.T) {
	loading := func(statements, packagePatch string) rule.Example {
		return rule.Example{"src/index.ts": statements + "\nexport default { tools: [] };", "package.json": packagePatch}
	}
	const byTSC, reads = `{"scripts": {"build": "tsc"}}`, `const a = __dirname + "/a", b = __dirname + "/b";`
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"read twice":               {Files: loading(reads, byTSC), Want: `error module-scope: "__dirname"`},
		"first operand":            {Files: loading(`const a = __filename || "";`, byTSC), Want: `error module-scope: "__filename"`},
		"module.exports":           {Files: rule.Example{"src/index.ts": "module.exports = { tools: [] };", "package.json": byTSC}, Want: `error module-scope: "module"`},
		"module.exports in a text": {Files: loading("const page = `\nmodule.exports = 1`;", byTSC)},
		"cleaned first":            {Files: loading(reads, `{"scripts": {"build": "rimraf dist && tsc"}}`), Want: "error module-scope: __dirname"},
		"checked, then bundled":    {Files: loading(reads, `{"scripts": {"build": "tsc --noEmit; tsup"}}`)},
		"declared":                 {Files: loading(`const __dirname = import.meta.dirname; `+reads, byTSC)},
		"set as a global":          {Files: loading(`globalThis.__dirname = "."; `+reads, byTSC)},
		"tested first":             {Files: loading(`const a = typeof __dirname === "string" ? __dirname : ".";`, byTSC)},
		"a fallback":               {Files: loading(`const a = import.meta.dirname ?? __dirname;`, byTSC)},
		"caught":                   {Files: loading(`try { `+reads+` } catch {}`, byTSC)},
		"a property":               {Files: loading(`const a = { __dirname: "." };`, byTSC)},
		"a bundler builds":         {Files: loading(reads, `{"scripts": {"build": "tsup --shims"}}`)},
		"CommonJS":                 {Files: loading(reads, `{"type": null}`)},
	})
}
