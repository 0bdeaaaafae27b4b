package rules_test

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/rules"
)

func TestDeclarations(t *testing.T) {
	validID := regexp.MustCompile(`^[a-z]+/[a-z0-9]+(-[a-z0-9]+)*$`)
	var all []*analysis.Analyzer
	for _, r := range rules.All() {
		all = append(all, r.Analyzer())
		if !validID.MatchString(r.ID) || rules.Find(r.ID) != r {
			t.Errorf("%s: the id is malformed or taken", r.ID)
		}
		if r.Summary == "" || r.Explanation == "" || r.Severity == "" || r.Platforms == 0 {
			t.Errorf("%s: the declaration is incomplete", r.ID)
		}
		if strings.HasSuffix(r.Summary, ".") {
			t.Errorf("%s: the summary ends in a full stop", r.ID)
		}
	}
	if err := analysis.Validate(all); err != nil {
		t.Error(err)
	}
}

func TestExamples(t *testing.T) {
	for _, r := range rules.All() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			bad := linttest.Lint(t, r.Platforms, r.Bad, r.Options)
			if len(linttest.Only(bad, r.ID)) == 0 {
				t.Errorf("the bad example does not fire; it gives:\n%s", linttest.Describe(bad))
			}
			if good := linttest.Only(linttest.Lint(t, r.Platforms, r.Good, r.Options), r.ID); len(good) > 0 {
				t.Errorf("the good example fires:\n%s", linttest.Describe(good))
			}
		})
	}
}
