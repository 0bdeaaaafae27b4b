package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestAFieldThatASettingAddsIsDeclared(t *testing.T) {
	withShape := func(code, want string) linttest.Case {
		return linttest.Case{Want: want, Files: rule.Example{"src/index.ts": `import { z } from "@weavetab/sdk";
const on = process.env.WIDE;
` + code + `
export default { tools: [
  { name: "a", description: "Does a.", requiresSession: false, schema: z.object(shape), handler: (a) => a.text + a.width },
  { name: "b", description: "Does b.", requiresSession: false, schema: z.object({ width: z.number() }), handler: (b) => "" + b.width },
] };`}}
	}
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"spread":         withShape(`const shape = { text: z.string(), ...(on && { width: z.number() }) };`, ""),
		"assigned":       withShape(`const shape = { text: z.string() }; if (on) shape.width = z.number();`, ""),
		"another tool's": withShape(`const shape = { text: z.string() };`, `warning undeclared-argument: "width"`),
	})
}
