package rules_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// severalFaults are the rules whose bad example has more wrong with it than its good one fixes, with
// the number of findings that this gives.
var severalFaults = map[string]int{
	"manifest/idle-suppression":    2, // and the finding that the comment fails to hide
	"manifest/invalid-suppression": 2,
}

var (
	capitalised = regexp.MustCompile(`^[A-Z][a-z]*\b`)
	properNouns = strings.Fields("Claude Cursor Gemini Node Weave Weavetab Windsurf")
)

func TestMessages(t *testing.T) {
	for _, r := range rules.All() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			bad := linttest.Lint(t, r.Platforms, r.Bad, r.Options)
			for _, found := range bad {
				checkVoice(t, found)
			}
			// What the good example gets too has another cause: examples leave out all that they can.
			good := linttest.Lint(t, r.Platforms, r.Good, r.Options)
			caused := slices.DeleteFunc(bad, func(found finding.Finding) bool { return len(linttest.Only(good, found.Rule)) > 0 })
			if want := max(severalFaults[r.ID], 1); len(caused) != want {
				t.Errorf("the bad example gives %d findings, not %d:\n%s", len(caused), want, linttest.Describe(caused))
			}
		})
	}
}

func checkVoice(t *testing.T, found finding.Finding) {
	t.Helper()
	texts := []string{found.Message, found.Help}
	for _, related := range found.Related {
		texts = append(texts, related.Message)
	}
	for _, fix := range found.Fixes {
		texts = append(texts, fix.Title)
	}
	for _, text := range texts {
		switch first := capitalised.FindString(text); {
		case text == "":
			t.Errorf("%s: the help or another text is empty in %q", found.Rule, texts)
		case first != "" && !slices.Contains(properNouns, first):
			t.Errorf("%s: %q starts with a capital", found.Rule, text)
		case strings.HasSuffix(text, "."):
			t.Errorf("%s: %q ends in a full stop", found.Rule, text)
		case strings.Contains(text, "%!") || strings.Contains(text, "  ") || strings.TrimSpace(text) != text:
			t.Errorf("%s: %q is wrongly formatted", found.Rule, text)
		}
	}
}

func TestATypoIsMarkedAndItsConsequenceNamesIt(t *testing.T) {
	const overrides = `export default { overrides: [{ name: "browser_pdf", handler: () => "" }] };`
	for _, c := range []struct{ manifest, code, rule, help string }{
		{`{"permissions": null, "permisions": {"tools": {"add": true}}}`, "", "permission/missing", `rename "permisions"`},
		{`{"permissions": {"tools": null, "tool": {"add": true, "reason": "Adds tools"}}}`, "", "permission/missing", `rename "tool"`},
		{`{"permissions": {"tools": {"reason": null, "reson": "Adds tools"}}}`, "", "permission/no-reason", `rename "reson"`},
		{`{"instructions": null, "instruction": "Call note_echo to repeat a note."}`, "", "budget/missing", `rename "instruction"`},
		{`{"permissions": {"tools": {"add": "true"}}}`, "", "permission/missing", "to true"},
		{`{"permissions": "tools"}`, "", "permission/missing", `write "permissions" as an object`},
		{`{"permissions": {"tools": ["add"]}}`, "", "permission/missing", `"add": true, "reason"`},
		{`{"permissions": {"tools": {"add": null, "override": ["browser_PDF"]}}}`, overrides, "permission/missing", `correct "browser_PDF"`},
		{`{"permissions": {"tools": {"remvoe": []}}}`, "", "manifest/unknown-key", `"remove"`},
	} {
		files := rule.Example{"weavetab.json": c.manifest}
		if c.code != "" {
			files["src/index.ts"] = c.code
		}
		found := linttest.Lint(t, model.Weavetab, files, analyzers.Options{})
		isMarked := slices.ContainsFunc(found, func(f finding.Finding) bool {
			return strings.HasPrefix(f.Rule, "manifest/") || f.Rule == "name/unknown-built-in"
		})
		if named := linttest.Only(found, c.rule); !isMarked || len(found) > 2 || len(named) != 1 || !strings.Contains(named[0].Help, c.help) {
			t.Errorf("%s: want the typo and %s, with %q in its help; got %+v", c.manifest, c.rule, c.help, found)
		}
	}
}
