package schema

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func built(member string) rule.Example {
	return withFile("package.json", `{"scripts": {"build": "weavetab build"}}`, pluginWith(member))
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/exported-as-string",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "`weavetab build` writes a parameter into the manifest as a string",
	Explanation: "The SDK copies the schemas of static tools, commands and prompts into weavetab.json, and writes any type " +
		"that it does not know as a string: tuples, discriminated unions, intersections, lazy types, `.readonly()`, " +
		"`.brand()`, `.catch()`, `.pipe()` and all of Zod 4. The tool still works, but the manifest misleads whoever reads it.",
	Bad:   built(`schema: { tags: z.array(z.string()).readonly() }`),
	Good:  built(`schema: { tags: z.array(z.string()) }`),
	Needs: rule.Needs(analyzers.Code, analyzers.Served, analyzers.ExportScript),
	Check: func(pass *rule.Pass) {
		script := rule.Get(pass, analyzers.ExportScript)
		if script == nil {
			return
		}
		for _, definition := range rule.Get(pass, analyzers.Code).Definitions {
			// A schema that the host cannot read either has the more severe finding.
			served := rule.Get(pass, analyzers.Served).Of(definition).Input
			if !definition.Static || definition.Kind == model.Override || served.Failure != nil ||
				slices.ContainsFunc(served.Losses, func(loss schema.Loss) bool { return loss.Kind == schema.Emptied }) {
				continue
			}
			_, lost := schema.Export(definition.Schema)
			for _, loss := range slices.CompactFunc(lost, func(a, b schema.Loss) bool { return a.What == "Zod 4" && b.What == a.What }) {
				report(pass, definition, rule.Problem{
					Span:    loss.Span,
					Message: fmt.Sprintf("the build will write %s into the manifest as a string: the SDK's exporter does not know %s", of(definition, loss.Field), loss.What),
					Help:    `use the plain types of the z that "@weavetab/sdk" exports`,
					Related: []rule.Related{{Span: script.Span, Message: "the manifest is regenerated"}},
				})
			}
		}
	},
})
