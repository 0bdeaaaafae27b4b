package cli

import (
	"cmp"
	"errors"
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

// validate refuses a choice that names no rule or leaves none, which would pass any package.
func (s *selection) validate() error {
	for _, names := range [][]string{s.selected, s.ignored} {
		for i := range names {
			names[i] = strings.TrimSpace(names[i])
			if _, err := rulesNamed(names[i]); err != nil {
				return err
			}
		}
	}
	if !slices.ContainsFunc(rule.IDs(), s.chooses) {
		return errors.New("--ignore leaves no rule to report")
	}
	return nil
}

// chooses lets a rule's own id outweigh its family, as weavetab-lint.json does. Between equals, --ignore wins.
func (s *selection) chooses(id string) bool {
	covered := func(name string) bool { return covers(name, id) }
	if slices.Contains(s.selected, id) {
		return !slices.Contains(s.ignored, id)
	}
	return (len(s.selected) == 0 || slices.ContainsFunc(s.selected, covered)) && !slices.ContainsFunc(s.ignored, covered)
}

// keep returns the chosen findings, and every error that says why something went unchecked.
func (s *selection) keep(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		if f.Severity != finding.Error {
			return s.quiet || !s.chooses(f.Rule)
		}
		return !s.chooses(f.Rule) && !f.SaysUnchecked
	})
}

// covers reports whether name is the rule's id or its family, which weavetab-lint.json spells "family/*".
func covers(name, id string) bool {
	family, _, _ := strings.Cut(id, "/")
	return name == id || strings.TrimSuffix(name, "/*") == family
}

// rulesNamed returns one rule, or those of a family.
func rulesNamed(name string) ([]*rule.Rule, error) {
	named := slices.DeleteFunc(slices.Clone(rules.All()), func(r *rule.Rule) bool { return !covers(name, r.ID) })
	if len(named) > 0 {
		return named, nil
	}
	var known []string
	for _, id := range rule.IDs() {
		family, _, _ := strings.Cut(id, "/")
		known = append(known, id, family)
	}
	return nil, fmt.Errorf("there is no rule %q; %s", name, cmp.Or(suggest.DidYouMean(name, known), "`weavetab-lint rules` lists them"))
}
