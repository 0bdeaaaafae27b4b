package cli

import (
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
	"github.com/weavetab-lint/weavetab-lint/rules"
)

func rulesCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "rules [RULE|FAMILY]",
		Short: "List the rules, or explain one",
		Example: `  weavetab-lint rules
  weavetab-lint rules permission
  weavetab-lint rules permission/missing`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
		RunE: func(_ *cobra.Command, args []string) error {
			name, chosen := strings.Join(args, ""), rules.All()
			var err error
			if name != "" {
				chosen, err = rulesNamed(name)
			}
			switch {
			case err != nil:
				return err
			case format == "json":
				return report.RulesJSON(color.Output, chosen)
			case name == chosen[0].ID:
				return report.RulePage(color.Output, chosen[0], colored())
			default:
				return report.RuleList(color.Output, chosen, colored())
			}
		},
	}
	addFormatFlag(cmd, &format, "json", "text")
	return cmd
}

func completeRule(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	for _, r := range rules.All() {
		if strings.HasPrefix(r.ID, typed) {
			completions = append(completions, cobra.CompletionWithDesc(r.ID, r.Summary))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
