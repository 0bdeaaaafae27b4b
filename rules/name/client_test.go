package name_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestClientLimits(t *testing.T) {
	named := func(name string) rule.Example {
		return rule.Example{"src/index.ts": `export default { tools: [{ name: "` + name + `", description: "Finds.", handler() {} }] };`}
	}
	linttest.Run(t, model.Weavetab, "name/", map[string]linttest.Case{
		"digit first":         {Files: named("3d_view"), Want: "warning client-alphabet: the Gemini API"},
		"fits with weavetab":  {Files: named(strings.Repeat("a", 51))},
		"one over":            {Files: named(strings.Repeat("a", 52)), Want: `warning client-length: if the server is called "weavetab"`},
		"no server name fits": {Files: named(strings.Repeat("a", 59)), Want: "warning client-length: Cursor will refuse"},
		"too long alone":      {Files: named(strings.Repeat("a", 65)), Want: "warning client-length: Claude Desktop, the OpenAI API and Cursor"},
	})
}
