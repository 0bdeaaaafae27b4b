package security

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func storing(value string) rule.Example {
	return rule.Example{"src/index.ts": `export default {
  commands: [{
    name: "login",
    description: "Signs in to the notes service.",
    handler: (flags, ctx) => ctx.storage.set(` + value + `),
  }],
};
`}
}

// storedAt gives the position of the value, for each method of ctx.storage that is handed one.
var storedAt = map[behavior.Path]int{"ctx.storage.set": 1, "ctx.storage.setWithExpiry": 1, "ctx.storage.setJSON": 1, "ctx.storage.saveConfig": 0}

// protections are the names by which code encrypts or hashes a value, which flow analysis takes for a copy.
var protections = strings.Fields("createCipheriv encrypt publicEncrypt createHash createHmac digest scrypt scryptSync pbkdf2 pbkdf2Sync")

var _ = rule.Declare(rule.Rule{
	ID:        "security/stored-credential",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Weakness:  rule.Weakness{CWE: 312, Score: 5.5},
	Summary:   "A token or a password is put in the plugin's storage",
	Explanation: "`ctx.storage` writes plain JSON under `~/.weavetab/plugins`, where every other plugin, and every backup of the home folder, can read it. " +
		"The rule goes by the name of the key, the field, the argument or the variable. It is silent in a plugin that encrypts or hashes anything.",
	Bad:   storing(`"apiToken", flags.token`),
	Good:  storing(`"account", flags.account`),
	Needs: rule.Needs(analyzers.Flow, analyzers.Own, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, body *behavior.Body) {
			for _, use := range body.Uses {
				name := storedCredential(use)
				if name == "" || !rule.Get(pass, analyzers.Own)(use.Site.Span()) || slices.ContainsFunc(protections, rule.Get(pass, analyzers.Syntax).Uses) {
					continue
				}
				pass.ReportOnce(use.Site.Span(), rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("%q will be kept on disk as plain text, where any other plugin can read it", name),
					Help:    "read it from the environment each time, or keep it in the system's keychain",
				})
			}
		})
	},
})

// storedCredential returns the name of a credential that a call stores, or "".
func storedCredential(use *behavior.Use) string {
	position, stores := storedAt[use.Path]
	if !stores || position >= len(use.Arguments) {
		return ""
	}
	var key string
	if position > 0 && len(use.Arguments[0]) > 0 {
		key = strings.TrimSuffix(use.Arguments[0][0].Pattern(""), ".json")
	}
	return credentialIn(use.Arguments[position], key)
}

func credentialIn(value behavior.Value, key string) string {
	for _, shape := range value {
		var names []string
		switch _, isConstant := shape.Constant(); {
		case shape.Kind == behavior.Opaque:
			names = []string{key, behavior.NameOf(shape.Path)}
		case shape.Kind == behavior.Text && len(shape.Pieces) == 1 && !isConstant:
			names = []string{key, behavior.NameOf(cmp.Or(shape.Pieces[0].Argument, shape.Pieces[0].Path))}
		}
		for _, field := range shape.Fields {
			names = append(names, credentialIn(field.Value, field.Name))
		}
		// A plural is more often a count, as in maxTokens, and a call says nothing of its result.
		isCredential := func(name string) bool {
			return secret.IsCredentialName(name) && !strings.HasSuffix(name, "s") && !strings.HasSuffix(name, ")")
		}
		if i := slices.IndexFunc(names, isCredential); i >= 0 {
			return names[i]
		}
	}
	return ""
}
