// Command houserule is weavetab-lint with one more rule, as a company might build it.
package main

import (
	"fmt"
	"strings"

	lint "github.com/weavetab-lint/weavetab-lint"
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

const prefix = "acme_"

var toolPrefix = rule.Rule{
	ID:          "house/tool-prefix",
	Severity:    rule.Error,
	Platforms:   tsextract.AnyPlatform,
	Summary:     "a tool's name lacks the company's prefix",
	Explanation: "Our gateway routes a call by the prefix of the tool's name, and drops the rest.",
	Needs:       rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, tool := range rule.Get(pass, analyzers.Code).Of(tsextract.Tool) {
			// A name that could not be determined is empty here, and has a finding of its own.
			if name := tool.Name.Str(); name != "" && !strings.HasPrefix(name, prefix) {
				pass.Report(rule.Problem{
					Span:    tool.Span,
					Message: fmt.Sprintf("%s does not start with %q, so the gateway will drop its calls", tool, prefix),
					Help:    fmt.Sprintf("name it %q", prefix+name),
				})
			}
		}
	},
}

func main() { lint.Main(toolPrefix) }
