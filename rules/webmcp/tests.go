package webmcp

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// blockedResults are the statuses and codes of a call that the kit has stopped.
var blockedResults = []string{"blocked", "unavailable", "guard_blocked", "scope_unavailable", "confirmation_denied"}

const (
	guardOnNotes = `guard: () => notes.length > 0 || "There are no notes."`
	invoking     = `const result = await invokeTool({ toolName: "list_notes", input: {} });` + "\n"
)

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/untested",
	Severity:  rule.Note,
	Platforms: model.WebMCP,
	Summary:   "No test shows that a tool can be blocked",
	Explanation: "A guard, a scope or a confirmation that has stopped working looks just like one that works, until it matters. " +
		"This looks for a test file that has both the tool's name and a result such as `blocked` or `guard_blocked` in quotes.",
	Bad:   withTest(kitTool(guardOnNotes), invoking+`expect(result.status).toBe("success");`),
	Good:  withTest(kitTool(guardOnNotes), invoking+`expect(result.code).toBe("guard_blocked");`),
	Needs: needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		if d.Name.Str() == "" || d.Callbacks == nil && !d.Fields.Get("confirmation", "required").Truthy() {
			return
		}
		message := fmt.Sprintf("no test invokes %s, so nothing shows that it can be blocked", d)
		for _, test := range siteOf(pass).Tests {
			if !test.Quoted[d.Name.Text] {
				continue
			}
			if slices.ContainsFunc(blockedResults, func(result string) bool { return test.Quoted[result] }) {
				return
			}
			message = fmt.Sprintf("no test expects a call of %s to be blocked", d)
		}
		pass.Report(rule.Problem{Span: d.Span, Message: message, Help: "test one call that succeeds and one that is refused"})
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/no-test-bridge",
	Severity:    rule.Note,
	Platforms:   model.WebMCP,
	Summary:     "Tests use the kit's Playwright helpers, and the app does not install their bridge",
	Explanation: "`waitForWebMCPTool` and `invokeWebMCPTool` talk to the page through `installWebMCPKitTestBridge`. Without it they time out.",
	Bad:         withTest(kitTool(), `await waitForWebMCPTool(page, "list_notes");`),
	Good: withTest(importing("installWebMCPKitTestBridge", "if (import.meta.env.DEV) installWebMCPKitTestBridge();"),
		`await waitForWebMCPTool(page, "list_notes");`),
	Needs: needsCode,
	Check: func(pass *rule.Pass) {
		site := siteOf(pass)
		if i := slices.IndexFunc(site.Tests, func(test model.Test) bool { return test.BridgeUse.IsValid() }); i >= 0 && !site.HasTestBridge {
			pass.Report(rule.Problem{
				Span:    site.Tests[i].BridgeUse,
				Message: "this helper needs the test bridge, which the app never installs",
				Help:    "call installWebMCPKitTestBridge() in development builds",
			})
		}
	},
})
