package budget

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const counting = "The text is counted as the SDK counts it: trimmed, in UTF-16 units, so that an emoji or a CRLF is two. " +
	"It comes from the manifest, or else the code, or else `AGENTS.md`."

const line = `Keep each note short.\n`

var paragraph = strings.Repeat("Keep notes concise. ", 20)

var _ = rule.Declare(rule.Rule{
	ID:          "budget/too-short",
	Severity:    rule.Error,
	Platforms:   model.Weavetab,
	Summary:     "The instructions have fewer than 20 characters",
	Explanation: "The SDK refuses to publish instructions this short. " + counting,
	Bad:         withInstructions("Keep notes short."),
	Good:        withInstructions("📝 Keep notes short."),
	Needs:       needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		if in.Text != nil && in.Usage.Units < budget.MinUnits && !in.isPath() {
			pass.Report(rule.Problem{
				Span: in.place(),
				Message: fmt.Sprintf("the instructions have %d of the %d characters needed, so the SDK will refuse to publish the plugin",
					in.Usage.Units, budget.MinUnits),
				Help: "say when an agent should use the plugin, and with which tool",
			})
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "budget/too-long",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The instructions have more than 3,200 characters",
	Explanation: "The SDK refuses to publish them, and the host cuts them without a mark, in mid-sentence if need be. " +
		"The finding covers the text that is lost. " + counting,
	Bad:   withInstructions(strings.Repeat(paragraph, 8) + "Never delete a note."),
	Good:  withInstructions(paragraph + "Never delete a note."),
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		if over := in.Usage.Units - budget.MaxUnits; over > 0 {
			pass.Report(in.overflow(
				fmt.Sprintf("the instructions have %d characters, %d over the limit of %d", in.Usage.Units, over, budget.MaxUnits),
				"move detail into the descriptions of tools, which do not count"))
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "budget/too-many-lines",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The instructions have more than 80 lines",
	Explanation: "The SDK refuses to publish them, and Weavetab 2.6.4 drops every line after the 80th. Blank lines count, " +
		"and the limit holds for the manifest's string as much as for `AGENTS.md`.",
	Bad:   withInstructions(strings.Repeat(line, budget.MaxLines+1)),
	Good:  withInstructions(strings.Repeat(line, budget.MaxLines)),
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		if over := in.Usage.Lines - budget.MaxLines; over > 0 {
			pass.Report(in.overflow(
				fmt.Sprintf("the instructions have %d lines, %d over the limit of %d", in.Usage.Lines, over, budget.MaxLines),
				"join short lines and remove blank ones"))
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "budget/approaching",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The instructions are at 90% of a limit or more",
	Explanation: "From 2,880 characters or 72 lines, little room is left, and every session of every agent pays for the " +
		"whole text. " + counting,
	Bad:   withInstructions(strings.Repeat(line, 72)),
	Good:  withInstructions(strings.Repeat(line, 71)),
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		near := func(used, limit int) bool { return used*100 >= limit*budget.NearPercent }
		if in.Usage.Fits() && (near(in.Usage.Units, budget.MaxUnits) || near(in.Usage.Lines, budget.MaxLines)) {
			pass.Report(rule.Problem{
				Span: in.place(),
				Message: fmt.Sprintf("the instructions are approaching the limit, with %d of %d characters and %d of %d lines",
					in.Usage.Units, budget.MaxUnits, in.Usage.Lines, budget.MaxLines),
				Help: "shorten them now: the SDK refuses to publish a text over either limit",
			})
		}
	}),
})
