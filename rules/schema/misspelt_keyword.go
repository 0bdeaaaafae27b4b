package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/misspelt-keyword",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A key of a schema is spelt nearly like a keyword",
	Explanation: "JSON Schema ignores a keyword that it does not know. So a misspelt `required` or `properties` passes every " +
		"check, and the agent leaves out arguments that the handler needs.",
	Bad:   pluginWith(`schema: { type: "object", properties: { title: { type: "string" } }, requierd: ["title"] }`),
	Good:  pluginWith(`schema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] }`),
	Needs: rule.Needs(analyzers.Served),
	Check: inWrittenParts(checkSpelling),
})

// keywords are those whose loss changes what an agent sends. Each is far from every other keyword that is not listed.
var keywords = strings.Fields(`type properties required items enum default description additionalProperties pattern format
	minimum maximum minLength maxLength minItems maxItems uniqueItems anyOf oneOf allOf`)

// meantKeyword returns the missing keyword that a key is spelt like, and whose value it has, or "".
func meantKeyword(part schema.Part, member jsontree.Member) string {
	if slices.Contains(keywords, member.Key) || strings.HasPrefix(member.Key, "x-") || part.HidesKeys() {
		return ""
	}
	meant := suggest.Nearest(member.Key, keywords)
	if part.Get(meant) != nil || member.Value.Type() != jsontree.Unknown && !formOf(meant).fits(member.Value) {
		return ""
	}
	return meant
}

func checkSpelling(pass *rule.Pass, definition *model.Definition, part schema.Part) {
	for _, member := range part.Entries() {
		if meant := meantKeyword(part, member); meant != "" {
			report(pass, definition, rule.Problem{
				Span:    member.KeySpan.Or(part.At),
				Message: fmt.Sprintf("%s has the key %q, which JSON Schema ignores", of(definition, part.Field), member.Key),
				Help:    fmt.Sprintf("rename it to %q", meant),
			})
		}
	}
}
