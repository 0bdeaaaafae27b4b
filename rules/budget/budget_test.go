package budget_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestBudget(t *testing.T) {
	const admits262 = `{"dependencies": {"@weavetab/sdk": "^2.6.2"}}`
	inline := func(text string) rule.Example {
		return rule.Example{"weavetab.json": `{"instructions": "` + text + `"}`}
	}
	inFile := func(text string) rule.Example {
		return rule.Example{"weavetab.json": `{"instructions": null}`, "package.json": admits262, "AGENTS.md": text}
	}
	inCode := func(expression, packagePatch string) rule.Example {
		return rule.Example{
			"weavetab.json": `{"instructions": null}`, "package.json": packagePatch,
			"src/index.ts": `import { text } from "not-installed"; export default { tools: [], instructions: ` + expression + ` };`,
		}
	}
	none := rule.Example{"weavetab.json": `{"instructions": null}`}
	linttest.Run(t, model.Weavetab, "budget/", map[string]linttest.Case{
		"none":                {Files: none, Want: `error missing: no "instructions"`},
		"none before 2.6.2":   {Files: none, Options: analyzers.Options{Host: "2.6.1"}},
		"blank":               {Files: inline(` \n`), Want: "error missing: is blank"},
		"a short file name":   {Files: inline("AGENTS.md"), Want: `error path-as-text: "AGENTS.md"`},
		"broken manifest":     {Files: rule.Example{"weavetab.json": "{"}},
		"just below 90%":      {Files: inline(strings.Repeat("é", 2879))},
		"at 90%":              {Files: inline(strings.Repeat("📝", 1440)), Want: "warning approaching: 2880 of 3200"},
		"at the limit":        {Files: inline(strings.Repeat("a", 3200)), Want: "warning approaching: 3200 of 3200"},
		"an emoji on the cut": {Files: inline(strings.Repeat("a", 3199) + "📝"), Want: `error too-long: drop "📝"`},
		"lines on a host that keeps them": {
			Files: inline(strings.Repeat(`a\n`, 81)), Options: analyzers.Options{Host: "2.6.2"}, Want: "error too-many-lines: 1 over",
		},
		"file while 2.6.2 is admitted": {Files: inFile("Keep each note to one sentence."), Want: "warning only-in-agents-md: AGENTS.md"},
		"file after 2.6.2": {
			Files: inFile("Keep each note to one sentence."), Options: analyzers.Options{Host: "2.6.4"}, Want: "error only-in-agents-md: AGENTS.md",
		},
		"file over the budget": {
			Files: inFile(strings.Repeat("a\r\n", 80) + "last"), Want: `error too-many-lines: drop "last"; warning only-in-agents-md: AGENTS.md`,
		},
		"file that inline text hides": {
			Files: rule.Example{"weavetab.json": `{"agentsMd": "docs/A.md"}`, "docs/A.md": "Something else."}, Want: "note shadowed: docs/A.md",
		},
		"code that the build copies": {
			Files: inCode(`"Keep each note to one sentence."`, `{"scripts": {"build": "weavetab build"}}`), Want: "note only-in-code: only in the code",
		},
		"code that cannot be known": {Files: inCode("text", `{}`), Want: `warning missing: no "instructions"`},
	})
}

func TestTheFindingCoversWhatIsLost(t *testing.T) {
	files := rule.Example{"weavetab.json": `{"instructions": "` + strings.Repeat(`é\n`, 80) + `one\ttwo \n"}`}
	found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "budget/too-many-lines")[0]
	file := &source.File{Text: linttest.Files(t, model.Weavetab, files)[found.File]}
	start := file.Offset(source.Position{Line: found.Line, Column: found.Column})
	if got := file.Text[start:file.Offset(source.Position{Line: found.EndLine, Column: found.EndColumn})]; got != `one\ttwo` {
		t.Errorf("it covers %q", got)
	}
}

func TestAMisspeltKeyIsTheRemedy(t *testing.T) {
	files := rule.Example{"weavetab.json": `{"instructions": null, "instruction": "Keep each note to one sentence."}`}
	found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "budget/")
	if len(found) != 1 || found[0].Help != `rename "instruction" to "instructions" in weavetab.json` {
		t.Errorf("got %+v", found)
	}
}
