package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// of names a parameter of a definition, or with no field its schema.
func of(definition *model.Definition, field string) string {
	switch {
	case field == "":
		return "the schema of " + definition.String()
	case definition.Kind == model.Prompt:
		return fmt.Sprintf("argument %q of %s", field, definition)
	default:
		return fmt.Sprintf("parameter %q of %s", field, definition)
	}
}

// report falls back on the definition's own place, for a schema that was not written in the package.
// What rests on an assumption is never an error.
func report(pass *rule.Pass, definition *model.Definition, problem rule.Problem) {
	problem.Span = problem.Span.Or(definition.Span)
	if written := definition.Schema; written != nil && written.Assumed && written.Kind != schema.JSON {
		problem.Severity = rule.Warning
		problem.Message += ` (if "zod" is version 3, which package.json does not say)`
	}
	// A type that many tools share is one mistake.
	pass.ReportOnce([2]any{problem.Span, strings.Replace(problem.Message, definition.String(), "", 1)}, problem)
}

// A hostLoss is a loss with the Weavetab releases that cause it. Off Weavetab, that is all of them.
type hostLoss struct {
	schema.Loss
	verdict host.Verdict
}

// losses returns what any admitted release loses of a schema, each loss once.
func losses(pass *rule.Pass, listing *analyzers.Listing) []hostLoss {
	hosts := rule.Get(pass, analyzers.Hosts)
	var found []hostLoss
	on := map[schema.Loss]host.Set{}
	for _, h := range hosts {
		for _, loss := range listing.On(h).Losses {
			if on[loss] == nil {
				found = append(found, hostLoss{Loss: loss})
			}
			on[loss] = append(on[loss], h)
		}
	}
	for i, loss := range found {
		found[i].verdict = hosts.Where(func(h *host.Host) bool { return slices.Contains(on[loss.Loss], h) })
	}
	return found
}

// parameters returns the top-level properties of a schema whose names are known.
func parameters(root *jsontree.Value) []jsontree.Member {
	return slices.DeleteFunc(slices.Clone(root.Get("properties").Entries()), func(member jsontree.Member) bool {
		return member.Key == jsontree.UnknownKey
	})
}
