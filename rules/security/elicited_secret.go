package security

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func formAskingFor(name string) rule.Example {
	return rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

const server = new McpServer({ name: "notes", version: "1.0.0" });
server.registerTool("note_sync", { description: "Syncs the notes." }, async () => {
  await server.server.elicitInput({
    message: "Sign in",
    requestedSchema: { type: "object", properties: { ` + name + `: { type: "string" } } },
  });
  return { content: [] };
});`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "security/elicited-secret",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "An elicitation form asks the user for a secret",
	Explanation: "What is typed into a form passes through the client, which may log it or show it to the model. So MCP forbids a form to ask for a password, " +
		"an API key, an access token or the details of a payment card. The rule goes by the name and the title of each field that takes free text.",
	Weakness: rule.Weakness{CWE: 522, Score: 5.3},
	Bad:      formAskingFor("password"),
	Good:     formAskingFor("userName"),
	Needs:    rule.Needs(analyzers.Flow, analyzers.Own),
	Check: func(pass *rule.Pass) {
		behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, body *behavior.Body) {
			for _, use := range body.Uses {
				for _, field := range formFields(use) {
					if at := field.Key.Span().Or(use.Site.Span()); asksForSecret(field) && rule.Get(pass, analyzers.Own)(at) {
						pass.ReportOnce(at, rule.Problem{
							Span:    at,
							Message: fmt.Sprintf("%s asks for %q in a form, so the secret passes through the client, which MCP forbids", trail.Root, field.Name),
							Help:    `send the user to a page of your own with mode: "url", or take it from the environment`,
						})
					}
				}
			}
		})
	},
})

// formFields returns those of a form that a call is given, as such or as the params of a request.
func formFields(use *behavior.Use) (fields []behavior.Field) {
	if len(use.Arguments) == 0 {
		return nil
	}
	given := slices.Concat(use.Arguments[0], memberOf(use.Arguments[0], "params"))
	for _, properties := range memberOf(memberOf(given, "requestedSchema"), "properties") {
		fields = append(fields, properties.Fields...)
	}
	return fields
}

func memberOf(value behavior.Value, key string) (member behavior.Value) {
	for _, shape := range value {
		if field := shape.Field(key); field != nil {
			member = append(member, field.Value...)
		}
	}
	return member
}

var (
	cardDetail = lazy.Regexp(`(?i)^(?:cv[vc]2?|(?:credit[ _-]?)?card[ _-]?(?:number|pin)|credit[ _-]?card|(?:seed|recovery)[ _-]?phrase)$`)
	// accessToken tells a credential from a coin or a word, which are called tokens too.
	accessToken = lazy.Regexp(`(?i)api|access|auth|bearer|personal|secret|refresh|session|bot`)
)

func asksForSecret(field behavior.Field) bool {
	text := func(key string) string {
		if value := memberOf(field.Value, key); len(value) == 1 {
			return value[0].Pattern("")
		}
		return ""
	}
	if kind := text("type"); kind != "" && kind != "string" || memberOf(field.Value, "enum") != nil || memberOf(field.Value, "oneOf") != nil {
		return false
	}
	return slices.ContainsFunc([]string{field.Name, text("title")}, func(name string) bool {
		if strings.HasSuffix(strings.ToLower(name), "token") && !accessToken().MatchString(field.Name+text("title")+text("description")) {
			return false
		}
		return secret.IsCredentialName(name) || cardDetail().MatchString(name)
	})
}
