package webmcp

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/confirmation-bypass",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "Confirmation is answered without the user",
	Explanation: "A confirmation handler that always approves makes every confirmation void, and one that returns nothing denies every call. " +
		"`invokeTool` with `confirmed: true` skips the question; that belongs in tests.",
	Bad:   importing("setConfirmationHandler", "setConfirmationHandler(() => true);"),
	Good:  importing("setConfirmationHandler", "setConfirmationHandler((tool, input, reason) => confirm(reason));"),
	Needs: needsCode,
	Check: func(pass *rule.Pass) {
		for _, handler := range siteOf(pass).Approvers {
			checkApprover(pass, handler)
		}
		eachKitTool(func(pass *rule.Pass, d *model.Definition) { checkApprover(pass, d.Page.Approver) })(pass)
		for _, flag := range siteOf(pass).Preconfirmed {
			pass.Report(rule.Problem{Span: flag, Message: "this call skips the tool's confirmation", Help: "remove confirmed: true, unless the user has just agreed"})
		}
	},
})

func checkApprover(pass *rule.Pass, handler *model.Answers) {
	problem := rule.Problem{Help: "return the user's answer, or a promise of it"}
	switch {
	case handler == nil || len(handler.Values) == 0:
		return
	case !answers(handler, func(v *jsontree.Value) bool { return v != nil }):
		problem.Message = "this confirmation handler returns nothing, so every call that needs confirming is denied"
	case !handler.MayThrow && !answers(handler, func(v *jsontree.Value) bool { return !v.IsTrue() && v.Type() != jsontree.Object }):
		problem.Message = "this confirmation handler always approves, so the user cannot refuse a call"
	default:
		return
	}
	problem.Span = handler.Span
	pass.Report(problem)
}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/bare-confirmation",
	Severity:  rule.Note,
	Platforms: model.WebMCP,
	Summary:   "A confirmation has no reason, or no handler",
	Explanation: "The reason is what the user reads before agreeing. With no handler on the tool or in the app, the kit falls back on " +
		"`window.confirm`, and denies the call where there is none.",
	Bad:   kitTool("confirmation: { required: true, handler: askUser }"),
	Good:  kitTool(`confirmation: { required: true, reason: "It cannot be undone.", handler: askUser }`),
	Needs: needsCode,
	Check: func(pass *rule.Pass) {
		isSettled := len(siteOf(pass).Approvers) > 0 || !rule.Get(pass, analyzers.Code).Complete()
		eachKitTool(func(pass *rule.Pass, d *model.Definition) {
			confirmation := d.Fields.Get("confirmation")
			if !confirmation.Get("required").Truthy() {
				return
			}
			if lacks(confirmation, "reason") {
				pass.Report(rule.Problem{Span: at(d, "confirmation"), Message: fmt.Sprintf("%s asks for confirmation without saying why", d), Help: `add a "reason"`})
			} else if !isSettled && lacks(confirmation, "handler") {
				isSettled = true // one note serves for all
				pass.Report(rule.Problem{
					Span:    at(d, "confirmation"),
					Message: "the app sets no confirmation handler, so the kit falls back on window.confirm",
					Help:    "call setConfirmationHandler with a dialog of your own",
				})
			}
		})(pass)
	},
})
