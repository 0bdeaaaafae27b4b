package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A selection is --select, --ignore and --quiet: which findings to report and to fix.
type selection struct {
	selected, ignored []string // rule ids and families
	quiet             bool
}

func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&s.selected, "select", nil, "report and fix only these `RULES` or families, separated by commas")
	cmd.Flags().StringSliceVar(&s.ignored, "ignore", nil, "leave out these `RULES` or families")
	cmd.Flags().BoolVarP(&s.quiet, "quiet", "q", false, "report and fix only errors")
	for _, flag := range []string{"select", "ignore"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, completeRule) // the flag exists, and is new
	}
}

func (s *selection) validate() error {
	for _, name := range slices.Concat(s.selected, s.ignored) {
		if _, err := rulesNamed(name); err != nil {
			return err
		}
	}
	return nil
}

// keep returns the chosen findings. An error of the family extract says that code went unchecked, by the
// chosen rules too, so it always stays.
func (s *selection) keep(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		isIn := func(names []string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return covers(name, f.Rule) })
		}
		if f.Severity == finding.Error && (covers("extract", f.Rule) || f.Rule == "manifest/entry") {
			return false
		}
		return s.quiet && f.Severity != finding.Error || isIn(s.ignored) || len(s.selected) > 0 && !isIn(s.selected)
	})
}

// covers reports whether name is the rule's id or its family, which weavetab-lint.json spells "family/*".
func covers(name, id string) bool {
	family, _, _ := strings.Cut(id, "/")
	return name == id || strings.TrimSuffix(name, "/*") == family
}

// rulesNamed returns one rule, those of a family, or all for an empty name.
func rulesNamed(name string) ([]*rule.Rule, error) {
	named := slices.DeleteFunc(slices.Clone(rules.All()), func(r *rule.Rule) bool {
		return name != "" && !covers(name, r.ID)
	})
	if len(named) == 0 {
		return nil, fmt.Errorf("there is no rule %q; %s", name, cmp.Or(suggest.DidYouMean(name, rule.IDs()), "`weavetab-lint rules` lists them"))
	}
	return named, nil
}
