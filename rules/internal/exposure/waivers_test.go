package exposure_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/baseline"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// shared lints tools that hand their argument to one helper, on line 3. Each has a line of its own from 5 on.
func shared(t *testing.T, comment string, tools ...string) []finding.Finding {
	code := `import { execSync } from "node:child_process";
` + comment + `
const git = (ref) => execSync("git log " + ref);
export default { tools: [
`
	for _, name := range tools {
		code += fmt.Sprintf(`{ name: %q, schema: { properties: { ref: { type: "string" } } }, handler: (args) => git(args.ref) },`+"\n", name)
	}
	return linttest.Only(linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code + "] };"}, analyzers.Options{}), "security/")
}

func TestAWaiverCoversTheToolsThatItWasWrittenFor(t *testing.T) {
	const waiver = "// weavetab-lint-ignore security/command-injection -- "
	for comment, want := range map[string][]string{
		"":                                 {"3 [ref blame log show]"},
		waiver + "it runs in a container":  {"6 [ref log]", "7 [ref blame]"},
		waiver + "blame and log need this": {"5 [ref show]"},
		waiver + "for show, log, blame.":   nil,
	} {
		var got []string
		for _, f := range shared(t, comment, "show", "log", "blame") {
			quoted := finding.Quoted(f.Message)
			got = append(got, fmt.Sprint(f.Line, " ", quoted[:len(quoted)-1]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q, got %q, want %q", comment, got, want)
		}
	}
}

func TestABaselineAcceptsEachToolByItself(t *testing.T) {
	same := func(file string) string { return file }
	accepted := baseline.Of(shared(t, "", "show", "log"), same)
	for want, sets := range [][][]string{{{"show", "log"}, {"log", "show"}, {"log"}}, {{"show", "log", "blame"}, {"blame"}}} {
		for _, tools := range sets {
			if fresh := accepted.New(shared(t, "", tools...), same); len(fresh) != want {
				t.Errorf("with %q, want %d new, got:\n%s", tools, want, linttest.Describe(fresh))
			}
		}
	}
}
