package webmcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// minCredential is in bytes; anything shorter is a placeholder.
const minCredential = 12

var credentialHeaderWords = []string{"authorization", "apikey", "token", "secret", "password"}

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/secret-header",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "A server tool's headers hold a credential",
	Explanation: "The `headers` of `defineServerTool` are part of the page's code, so every visitor can read them.",
	Weakness:    rule.Weakness{CWE: 798, Score: 7.5},
	Bad:         serverTool(`endpoint: "/api/list"`, `headers: { "X-Api-Key": "plum-otter-lantern-42" }`),
	Good:        serverTool(`endpoint: "/api/list"`, `headers: { "X-Api-Key": sessionStorage.getItem("key") }`),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		for _, header := range d.Fields.Get("headers").Entries() {
			value := strings.Fields(header.Value.Str())
			isNamed := slices.ContainsFunc(credentialHeaderWords, func(word string) bool { return strings.HasSuffix(strings.Join(words(header.Key), ""), word) })
			if d.Page.API == model.KitServer && isNamed && len(value) > 0 && len(value[len(value)-1]) >= minCredential {
				pass.Report(rule.Problem{
					Span:    header.KeySpan.Or(d.Span),
					Message: fmt.Sprintf("the %q header of %s is written into the page, where every visitor can read it", header.Key, d),
					Help:    "revoke it, and let the server go by the visitor's session",
				})
			}
		}
	}),
})

// secretNames end the name of a parameter that holds a secret, once its words are joined by spaces.
var secretNames = []string{
	"password", "passphrase", "secret", "credential", "credentials", "api key", "apikey", "private key", "secret key", "access token",
	"auth token", "api token", "card number", "cvv", "cvc", "iban", "ssn",
}

func isSecretName(name string) bool {
	spaced := " " + strings.Join(words(name), " ")
	return slices.ContainsFunc(secretNames, func(end string) bool { return strings.HasSuffix(spaced, " "+end) })
}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/secret-input",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A tool takes a password, a key or card details from the agent",
	Explanation: "Whatever an agent passes to a tool has been through the model and stays in its transcript. `registerFormTool` offers password " +
		"and hidden fields like any other. A kit tool that requires confirmation is exempt.",
	Bad:   formTool(`toolname="open_notes"`, `<input name="pin" type="password" toolparamdescription="Your PIN">`),
	Good:  formTool(`toolname="open_notes"`, titleInput),
	Needs: needsSchemas,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		if mayConfirm(d) {
			return
		}
		types := map[string]string{}
		for _, control := range d.Page.Controls {
			types[control.Name] = control.Type
		}
		for _, property := range inputOf(pass, d).Get("properties").Entries() {
			problem := rule.Problem{Span: property.KeySpan.Or(d.Span)}
			switch kind := property.Value.Get("type").Str(); {
			case types[property.Key] == "hidden":
				problem.Message, problem.Help = fmt.Sprintf("%s lets the agent set the hidden field %q", d, property.Key), "add the value when the form is sent"
			case types[property.Key] == "password" || kind != "boolean" && isSecretName(property.Key):
				problem.Message, problem.Help = fmt.Sprintf("%s takes %q from the agent, so the secret passes through the model", d, property.Key), "have the user enter it on the page"
			default:
				continue
			}
			pass.Report(problem)
		}
	}),
})
