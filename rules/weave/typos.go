package weave

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// typos are the misspelt keys and values of workspace.json, by the path that was meant.
type typos map[string]manifest.Violation

func pathKey(path []string) string { return strings.Join(path, "\x00") }

// typosOf needs analyzers.WorkspaceViolations.
func typosOf(pass *rule.Pass) typos {
	found := typos{}
	for _, violation := range rule.Get(pass, analyzers.WorkspaceViolations) {
		if violation.Meant == "" || len(violation.Path) == 0 {
			continue
		}
		path := slices.Clone(violation.Path)
		if violation.Fault == manifest.UnknownKey {
			if isSet(violation.Parent.Get(violation.Meant)) {
				continue // the right key is there too, so its value is at fault
			}
			path[len(path)-1] = violation.Meant
		}
		found[pathKey(path)] = violation
	}
	return found
}

// blame makes a problem about what the workspace lacks at a path point at a typo along that path, if there is one.
// The typo's own finding has the fix: adding the right key beside it would be the wrong one.
func (t typos) blame(problem rule.Problem, path ...string) rule.Problem {
	for end := range path {
		if typo, ok := t[pathKey(path[:end+1])]; ok {
			problem.Help, problem.Fixes = fmt.Sprintf("correct the spelling to %q", typo.Meant), nil
			problem.Related = []rule.Related{{Span: typo.Span, Message: "this is misspelt", IsCause: true}}
		}
	}
	return problem
}

// meant returns the value that would be at a path below root, were its keys spelt right.
func (t typos) meant(root *jsontree.Value, path ...string) *jsontree.Value {
	value := root
	for i, key := range path {
		value = value.Get(key)
		if typo, ok := t[pathKey(path[:i+1])]; ok {
			value = typo.Value
		}
	}
	return value
}
