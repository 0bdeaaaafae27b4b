package budget

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func withCommands(count int) rule.Example {
	var commands []string
	for i := range count {
		commands = append(commands, fmt.Sprintf(`{"name": "list-%d", "description": %q}`, i, paragraph))
	}
	return rule.Example{"weavetab.json": `{"commands": [` + strings.Join(commands, ",\n") + `]}`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "budget/commands",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The commands' usage lines take the instructions past their budget",
	Explanation: "The host adds the usage and the description of each command to the instructions, which every session of every agent reads. " +
		"Neither it nor the SDK counts them. The finding is a note until the commands have over 3,200 characters by themselves.",
	Bad:   withCommands(8),
	Good:  withCommands(4),
	Needs: append(rule.Needs(analyzers.Code), needs...),
	Check: judge(func(pass *rule.Pass, in instructions) {
		units, first := commandLines(in.root, rule.Get(pass, analyzers.Code))
		if !in.Usage.Fits() || in.Usage.Units+units <= budget.MaxUnits {
			return
		}
		problem := rule.Problem{
			Span: in.root.Member("commands").KeySpan.Or(first),
			Message: fmt.Sprintf("the commands add %d characters to the %d of the instructions, so every session gets more than the budget of %d",
				units, in.Usage.Units, budget.MaxUnits),
			Help: "shorten the commands' descriptions and usage lines, or merge commands",
		}
		if units <= budget.MaxUnits {
			problem.Severity = rule.Note
		}
		pass.Report(problem)
	}),
})

// commandLines measures the commands of the manifest and of the code, whose fields win. It also returns
// where the first in the code is.
func commandLines(root *jsontree.Value, code *model.Code) (units int, first source.Span) {
	commands := slices.Clone(root.Get("commands").Elements())
	for _, d := range code.Of(model.Command) {
		commands, first = append(commands, d.Fields), first.Or(d.Span)
	}
	usages, descriptions := map[string]string{}, map[string]string{}
	for _, command := range commands {
		name := command.Get("name").Str()
		usages[name] = cmp.Or(command.Get("usage").Str(), usages[name], "weavetab plugin use "+root.Get("name").Str()+" "+name)
		descriptions[name] = cmp.Or(command.Get("description").Str(), descriptions[name])
	}
	for name, usage := range usages {
		units += source.UTF16Len(usage + descriptions[name])
	}
	return units, first
}
