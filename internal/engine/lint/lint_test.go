package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/baseline"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestPanicCostsOneRule(t *testing.T) {
	victim := rules.Find("budget/missing")
	check := victim.Check
	t.Cleanup(func() { victim.Check = check })
	victim.Check = func(*rule.Pass) { panic("boom") }

	contents := linttest.Files(t, model.Weavetab, rule.Example{"weavetab.json": `{"descripton": "A typo."}`})
	result, err := lint.Package(files.InMemory(contents), analyzers.Options{})
	if err == nil || !strings.HasSuffix(err.Error(), "budget_missing: boom") {
		t.Errorf("the error is %v", err)
	}
	if len(linttest.Only(result.Findings, "manifest/")) == 0 {
		t.Error("the other rules' findings are lost")
	}
}

func TestCredentialsNeverLeave(t *testing.T) {
	token := "ghp_" + strings.Repeat("Q7", 18)
	contents := linttest.Files(t, model.Weavetab, nil)
	contents["weavetab.json"] = strings.Replace(contents["weavetab.json"], `"entry"`, `"`+token+`": 1, "tags": "`+token+`", "entry"`, 1)
	contents["src/index.ts"] = strings.NewReplacer("The note", token, "Repeats", token).Replace(contents["src/index.ts"])
	result, err := lint.Package(files.InMemory(contents), analyzers.Options{})
	if err != nil || len(result.Findings) < 2 {
		t.Fatalf("%v: %+v", err, result)
	}
	inspected, err := lint.Inspect(files.InMemory(contents), analyzers.Options{}, true)
	if err != nil || len(inspected.Inventory.Tools) != 1 {
		t.Fatalf("%v: %+v", err, inspected)
	}
	if all := fmt.Sprintf("%+v %+v %s", result, inspected, inspected.Inventory.Tools[0].InputSchema); strings.Contains(all, "Q7") {
		t.Errorf("the token shows in %s", all)
	}
}

func TestOutputIsBounded(t *testing.T) {
	contents := linttest.Files(t, model.Weavetab, rule.Example{"weavetab.json": `{"` + strings.Repeat("é", 5000) + `": 1}`})
	contents["package.json"] = strings.Replace(contents["package.json"], "{", "{"+strings.Repeat(`"a": 1,`+"\n", 50_008), 1)
	result, err := lint.Package(files.InMemory(contents), analyzers.Options{})
	if err != nil {
		t.Fatal(err)
	}
	repeated := linttest.Only(result.Findings, "manifest/duplicate-key")
	if len(repeated) != 50_001 {
		t.Errorf("%d findings", len(repeated))
	}
	sameName := func(file string) string { return file }
	left := baseline.Of(result.Findings, sameName).New(result.Findings, sameName)
	if len(left) != 1 || left[0].Severity != repeated[0].Severity || !strings.Contains(left[0].Message, " 7 in all") {
		t.Errorf("a baseline of them all leaves:\n%s", linttest.Describe(left))
	}
	if long := linttest.Describe(linttest.Only(result.Findings, "manifest/unknown-key")); len(long) > 1200 || !strings.Contains(long, "é…é") {
		t.Error(long)
	}
}

func TestInspectListsEachNameOnce(t *testing.T) {
	contents := linttest.Files(t, model.Weavetab, map[string]string{"src/index.ts": `export default { onLoad(ctx) {
		if (process.env.NEXT) ctx.mcp.registerTool({ name: "a", description: "Next.", handler() {} });
		else ctx.mcp.registerTool({ name: "a", description: "Usual.", handler() {} });
	} };`})
	result, err := lint.Inspect(files.InMemory(contents), analyzers.Options{}, false)
	if tools := result.Inventory.Tools; err != nil || len(tools) != 1 || tools[0].Description != "Usual." {
		t.Errorf("want the tool as it is by default, got %+v, %v", tools, err)
	}
}
