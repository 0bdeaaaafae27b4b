package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/contract"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A clause is one thing that the host demands of a result, and what it costs to break it.
type clause struct {
	check       func(behavior.Shape) []protocol.Violation
	consequence string
	// fails says that the request does. Otherwise it is answered, with less than was meant.
	fails bool
}

// clauses are keyed like host.Signatures.
var clauses = map[string][]clause{
	"prompt": {
		{orNothing(contract.PromptResult.Check), "so the request fails", true},
		{contract.PromptMessages.Check, "so the agent gets an empty message", false},
	},
	"resource": {{orNothing(checkRead), "so the read fails", true}, {checkSchemes, "so the read fails", true}},
	"list":     {{contract.ResourceList.Check, "so the client gets no list of resources at all", true}},
	"complete": {{contract.Completions.Check, "so the user is offered no completions", false}},
}

// orNothing adds to a check that there must be a result.
func orNothing(check func(behavior.Shape) []protocol.Violation) func(behavior.Shape) []protocol.Violation {
	return func(result behavior.Shape) []protocol.Violation {
		if result.IsNullish() {
			return []protocol.Violation{{Found: "nothing", Help: "return a string", Certain: true}}
		}
		return check(result)
	}
}

func checkRead(result behavior.Shape) []protocol.Violation {
	if result.Field("text") != nil || result.Field("blob") != nil {
		return contract.Contents.Check(result)
	}
	return contract.ResourceResult.Check(result)
}

// checkSchemes holds the addresses in a resource's result to the schemes that a plugin may use.
func checkSchemes(result behavior.Shape) (found []protocol.Violation) {
	parts := behavior.Value{result}
	for _, contents := range valueOf(result, "contents") {
		parts = contents.Items
	}
	for _, part := range parts {
		uris := valueOf(part, "uri")
		isRefused := func(uri behavior.Shape) bool {
			text, isConstant := uri.Constant()
			_, isReserved := host.ReservedSchemes.Find(mount.Scheme(text))
			return isReserved || isConstant && mount.Scheme(text) == ""
		}
		if always(uris, isRefused) {
			found = append(found, protocol.Violation{
				Found: fmt.Sprintf("the uri %q, whose scheme is reserved or missing", uris[0].Pattern("…")), Certain: !part.Open,
				Help: `leave "uri" out, or give the one that read was called with`,
			})
		}
	}
	return found
}

// checkContract reports the first clause that a result of a plugin's function breaks. It is an error when
// no request can succeed.
func checkContract(r reporter, root *behavior.Root) {
	for _, c := range clauses[signatureKey(root)] {
		refused := func(result behavior.Shape) []protocol.Violation {
			return protocol.Having(c.check(result), protocol.Refused)
		}
		isFaulty := func(result behavior.Shape) bool { return len(refused(result)) > 0 }
		allFaulty := always(root.Returns, isFaulty)
		for _, result := range faultyResults(root, isFaulty) {
			if result.IsNullish() && !allFaulty {
				continue // a switch may cover every case
			}
			violation := refused(result)[0]
			problem := rule.Problem{
				Span:    result.Site.Span().Or(root.Function.Span),
				Message: fmt.Sprintf("%s returns %s, %s", functionName(root), violation.Found, c.consequence),
				Help:    violation.Help,
			}
			if !c.fails || !allFaulty || !violation.Certain || result.Doubtful {
				problem.Severity = rule.Warning
			}
			r.report(root, problem)
			return
		}
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unknown-option",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A method of the host is given an option that it does not read",
	Explanation: "`tab.waitForSelector` reads `timeoutMs`, and not the `timeout` of Puppeteer and Playwright, so it gives up after its default of 5 seconds. " +
		"The options of `showThought`, `setHudState` and `mountPanel` are checked too. A key is reported only when it resembles one that is absent, or is another API's word for it.",
	Bad:   toolWith(`handler: (args, { tab }) => tab.waitForSelector("#done", { timeout: 15_000 })`),
	Good:  toolWith(`handler: (args, { tab }) => tab.waitForSelector("#done", { timeoutMs: 15_000 })`),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		eachUse(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, use *behavior.Use) {
			options, takesOptions := contract.MethodOptions[use.Path]
			if !takesOptions {
				return
			}
			given := argument(use, options.Position)
			for _, shape := range given {
				if shape.IsNullish() || shape.Kind != behavior.Record && len(given) > 1 {
					continue
				}
				for _, violation := range options.Check(shape) {
					r.report(trail.Root, rule.Problem{
						Span:    violation.Site.Span().Or(use.Site.Span()),
						Message: fmt.Sprintf("%s will ignore %s in its options, and use its default", use.Path, violation.Found),
						Help:    violation.Help,
					})
				}
			}
		})
	},
})
