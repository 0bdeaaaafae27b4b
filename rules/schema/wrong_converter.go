package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const converterPackage = "zod-to-json-schema"

func converted(from string) rule.Example {
	return withFile("package.json", `{"dependencies": {"zod": "^4.1.0", "zod-to-json-schema": "^3.25.1"}}`, importing(
		`import { z } from "`+from+`";`+"\n"+`import { zodToJsonSchema } from "zod-to-json-schema";`,
		listing(`inputSchema: zodToJsonSchema(z.object({ text: z.string() }))`)))
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/wrong-converter",
	Severity:  rule.Error,
	Platforms: model.MCP | model.WebMCP,
	Summary:   "A Zod 4 type is given to a converter for Zod 3",
	Explanation: "`zod-to-json-schema` reads only Zod 3. Given a Zod 4 type it throws nothing and returns an empty schema, so " +
		"the server starts, and clients then refuse its tools or call them with no arguments. When package.json lets npm " +
		"choose either version, that is a warning: it works until someone installs afresh.",
	Bad:   converted("zod"),
	Good:  converted("zod/v3"),
	Needs: rule.Needs(analyzers.Code, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		code, found := rule.Get(pass, analyzers.Code), false
		for _, definition := range code.Definitions {
			if isEmptied(definition.Schema) {
				found = true
				report(pass, definition, rule.Problem{
					Span:    definition.Schema.Span,
					Message: converterPackage + " is given a Zod 4 type, and returns an empty schema for it",
					Help:    `use z.toJSONSchema(), or import z from "zod/v3"`,
				})
			}
		}
		if !found {
			checkZodRange(pass, code)
		}
	},
})

func isEmptied(written *schema.Node) bool { return written != nil && written.Ignored != nil }

func checkZodRange(pass *rule.Pass, code *model.Code) {
	imports := func(specifier string) int {
		return slices.IndexFunc(code.Imports, func(imported model.Import) bool { return imported.Specifier == specifier })
	}
	converter := imports(converterPackage)
	if converter < 0 || imports("zod") < 0 || imports("zod/v3") >= 0 {
		return
	}
	problem := rule.Problem{
		Span:     code.Imports[converter].Span,
		Severity: rule.Warning,
		Message:  "package.json lets npm install Zod 4, for which " + converterPackage + " returns empty schemas",
		Help:     `depend on "zod": "^3.25.0", or import z from "zod/v3"`,
	}
	if declared := npm.Dependencies(rule.Get(pass, analyzers.PackageJSON).Get(), "zod"); len(declared) > 0 {
		allowed, ok := npm.ParseRange(declared[0].Range.Str())
		older, _ := npm.ParseRange("3.x")
		newer, _ := npm.ParseRange("4.x")
		if !ok || !allowed.Overlaps(older) || !allowed.Overlaps(newer) {
			return
		}
		problem.Related = []rule.Related{{Span: declared[0].Range.Span, Message: "the range is declared"}}
	}
	pass.Report(problem)
}
