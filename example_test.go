package lint_test

import (
	"context"
	"fmt"
	"log"

	lint "github.com/weavetab-lint/weavetab-lint"
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

func ExampleLint() {
	report, err := lint.Lint(context.Background(), lint.Options{}, "examples/bookmarks")
	if err != nil {
		log.Fatal(err)
	}
	for _, found := range report.Findings {
		fmt.Printf("%s:%d: %s[%s]\n", found.File, found.Line, found.Severity, found.Rule)
	}
	// Output:
	// examples/bookmarks/src/index.ts:22: error[permission/missing]
	// examples/bookmarks/weavetab.json:3: warning[version/mismatch]
}

func ExampleInspect() {
	packages, err := lint.Inspect(context.Background(), lint.Options{}, "examples/bookmarks")
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range packages[0].Tools {
		fmt.Println(packages[0].Name, tool.Name)
	}
	// Output: weavetab-plugin-bookmarks bookmark_save
}

// The folder examples/houserule has a whole module like this one, with a test.
func ExampleMain() {
	lint.Main(rule.Rule{
		ID:        "house/no-prompts",
		Severity:  rule.Warning,
		Platforms: tsextract.MCP,
		Summary:   "a server offers a prompt",
		Needs:     rule.Needs(analyzers.Code),
		Check: func(pass *rule.Pass) {
			for _, prompt := range rule.Get(pass, analyzers.Code).Of(tsextract.Prompt) {
				pass.Report(rule.Problem{Span: prompt.Span, Message: fmt.Sprintf("our client does not show %s", prompt), Help: "make it a tool"})
			}
		},
	})
}
