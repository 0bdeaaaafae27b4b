package lint_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestMinifiedBuildRepeatsNoFinding(t *testing.T) {
	const id = "runtime/page-closure"
	code := rules.Find(id).Bad["src/index.ts"]
	found := linttest.Only(linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code}, analyzers.Options{}), id)
	variable := strings.Split(found[0].Message, `"`)[1]
	files := rule.Example{"src/index.ts": code, "dist/index.js": strings.ReplaceAll(code, variable, "o")}
	if found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{Publish: true}), id); len(found) != 1 || found[0].File != "src/index.ts" {
		t.Error(linttest.Describe(found))
	}
}
