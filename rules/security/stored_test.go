package security_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestStoredCredentials(t *testing.T) {
	cases := map[string]linttest.Case{}
	for call, want := range map[string]string{
		`set("login", flags.password)`: `warning stored-credential: "password"`,
		`setJSON("auth.json", { user: 1, accessToken: (await fetch("https://a.example")).headers.get("a") })`: `warning stored-credential: "accessToken"`,
		`setWithExpiry("a", process.env.GITHUB_TOKEN, 9)`:                                                     `warning stored-credential: "GITHUB_TOKEN"`,
		`set("token", null)`:                                             "",
		`set("hasToken", !!flags.token)`:                                 "",
		`set("nextPageToken", flags.cursor)`:                             "",
		`set("usage", { maxTokens: flags.count })`:                       "",
		`set("token", await crypto.subtle.encrypt({}, {}, flags.token))`: "",
	} {
		code := `export default { commands: [{ name: "login", description: "Signs in.", handler: async (flags, ctx) => ctx.storage.` + call + ` }] };`
		cases[call] = linttest.Case{Files: rule.Example{"src/index.ts": code}, Want: want}
	}
	linttest.Run(t, model.Weavetab, "security/", cases)
}
