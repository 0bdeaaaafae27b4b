package schema

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func describedAs(description string) rule.Example {
	example := pluginWith(`schema: {}`)
	example["src/index.ts"] = strings.Replace(example["src/index.ts"], "Finds notes.", description, 1)
	return example
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/weak-description",
	Severity:  rule.Note,
	Platforms: model.MCP | model.Weavetab | model.ToolList,
	Summary:   "A tool's description is a placeholder, or that of another tool",
	Explanation: "The description is all that an agent has to choose a tool by. A placeholder such as `TODO`, or the name again, tells it nothing, " +
		"and it cannot tell apart two tools that have the same one.",
	Bad:   describedAs("TODO"),
	Good:  describedAs("Todo lists are searched for a word."),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		type key struct {
			scope int
			text  string
		}
		first := map[key]*model.Definition{}
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			d := listing.Definition
			text := strings.TrimSpace(d.Description.Str())
			other := first[key{d.Scope, text}]
			switch {
			case text == "" || d.Kind != model.Tool:
			case placeholder().MatchString(text) || text == d.Name.Str():
				pass.Report(rule.Problem{
					Span:    d.Description.Span.Or(d.Span),
					Message: fmt.Sprintf("the description of %s is a placeholder, so an agent cannot tell when to use it", d),
					Help:    "say what it does, and when to use it",
				})
			case other == nil:
				first[key{d.Scope, text}] = d
			// An alias has the same description on purpose, from the same place.
			case other.Description.Span != d.Description.Span && other.Name.Str() != d.Name.Str() && !d.Conditional && !other.Conditional:
				pass.Report(rule.Problem{
					Span:    d.Description.Span.Or(d.Span),
					Message: fmt.Sprintf("%s has the same description as %s, so an agent cannot tell them apart", d, other),
					Help:    "say how the two differ",
					Related: []rule.Related{{Span: other.Description.Span, Message: "the same description"}},
				})
			}
		}
	},
})

var placeholder = lazy.Regexp(`^(?:(?:TODO|FIXME|TBD)(?:$|:| -)|(?i:lorem ipsum|(?:(?:tool |no )?description(?: here| goes here)?|my tool|test|todo|tbd|placeholder|n/a|[.x-]+)\.?$))`)
