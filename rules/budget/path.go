package budget

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "budget/path-as-text",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The instructions are the name of a file",
	Explanation: "The host never opens a file that `instructions` names: it gives the agent the name itself. " +
		"This is an error when the name is also too short for the SDK to publish.",
	Bad:   withInstructions("./docs/agent-instructions.md"),
	Good:  withInstructions("Save each note as notes.md"),
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		if !in.isPath() {
			return
		}
		problem := rule.Problem{
			Span:    in.place(),
			Message: fmt.Sprintf("the agent will get the name %q, and not the file: the host takes instructions as text", budget.Trim(in.Text.Text)),
			Help:    `put the text itself in "instructions"`,
		}
		if in.Usage.Units < budget.MinUnits {
			problem.Severity = rule.Error
			problem.Message += ", and the SDK will refuse to publish one so short"
		}
		pass.Report(problem)
	}),
})

func (in instructions) isPath() bool {
	words := strings.Fields(in.Text.Str())
	return len(words) == 1 && !in.onlyInFile() && slices.Contains([]string{".md", ".txt"}, strings.ToLower(path.Ext(words[0])))
}
