package linttest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A Case is a package and the findings of one family that it must get.
type Case struct {
	Files   rule.Example
	Options analyzers.Options
	// Want is "SEVERITY SHORT-NAME: part of the message" for each finding, in any order, joined by "; ".
	Want string
}

// Run checks cases, by name, against the rules of a family, given as "family/".
func Run(t *testing.T, platforms model.Platform, family string, cases map[string]Case) {
	t.Helper()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			found := Only(Lint(t, platforms, test.Files, test.Options), family)
			wanted := slices.DeleteFunc(strings.Split(test.Want, "; "), func(want string) bool { return want == "" })
			lacks := func(want string) bool {
				heading, part, _ := strings.Cut(want, ": ")
				return !slices.ContainsFunc(found, func(f finding.Finding) bool {
					return heading == string(f.Severity)+" "+strings.TrimPrefix(f.Rule, family) && strings.Contains(f.Message, part)
				})
			}
			if len(found) != len(wanted) || slices.ContainsFunc(wanted, lacks) {
				t.Errorf("want %q, got:\n%s", wanted, Describe(found))
			}
		})
	}
}

// Write saves a package in a temporary folder, and returns that folder.
func Write(t testing.TB, contents map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range contents {
		name = filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}
