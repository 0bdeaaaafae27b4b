package security

import (
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "security/configured-credential",
	Severity:  rule.Warning,
	Platforms: model.Client,
	Summary:   "A credential is written out in a client's configuration",
	Explanation: "A project's file is committed, and a user's is pasted into bug reports and read by every server that can read files. " +
		"It is a note in the user's file of a client that has no other way, as Claude Desktop and Zed have none. No report shows the value.",
	Weakness: rule.Weakness{CWE: 798, Score: 7.5},
	Bad:      sample.Configuring(".mcp.json", `{ "command": "notes-server", "env": { "NOTES_TOKEN": "plum-otter-lantern-42" } }`),
	Good:     sample.Configuring(".mcp.json", `{ "command": "notes-server", "env": { "NOTES_TOKEN": "${NOTES_TOKEN}" } }`),
	Check: func(pass *rule.Pass) {
		config := rule.Get(pass, analyzers.Input).Document.Config
		d := config.Dialect
		for _, server := range config.Servers {
			report := func(value *jsontree.Value, where string) {
				problem := rule.Problem{
					Span:    value.Span,
					Message: fmt.Sprintf("server %q has a credential in %s, which anyone who can read the file can use", server.Key, where),
					Help:    "keep it in the environment, and write " + d.Spelling("NAME"),
				}
				switch {
				case d.Reads("env_vars") && d != client.Unknown:
					problem.Help = `keep it in the environment, and name it in "env_vars", "env_http_headers" or "bearer_token_env_var"`
				case d.Variables == 0 && config.Project != "":
					problem.Help = "move the server to your own settings"
				case d.Variables == 0:
					problem.Severity, problem.Help = rule.Note, "keep the file private, or start the server from a script that sets the value"
				}
				pass.Report(problem)
			}
			for _, setting := range append(server.Settings(), server.Value.Member("bearer_token"), server.URL) {
				if config.LeaksIn(setting.Value) || isSecretSetting(setting) {
					report(setting.Value, fmt.Sprintf("%q", setting.Key))
				}
			}
			for i, word := range server.Words {
				option := jsontree.Member{Key: server.Words[max(i-1, 0)].Str(), Value: word}
				if config.LeaksIn(word) || strings.HasPrefix(option.Key, "--") && !strings.Contains(option.Key, "=") && isSecretSetting(option) {
					report(word, "its arguments")
				}
			}
		}
	},
})

// isSecretSetting goes by the name, as in "DB_PASSWORD": "swordfish". A variable or a file only says where the secret is.
func isSecretSetting(setting jsontree.Member) bool {
	text := setting.Value.Str()
	isElsewhere := len(client.VariablesIn(text)) > 0 || strings.IndexAny(text, "/~.-") == 0 || strings.Contains(text, `:\`) || strings.Contains(text, "://")
	return text != "" && !isElsewhere && !secret.IsPlaceholder(text) && secret.IsNamed(setting.Key, text)
}

var _ = rule.Declare(rule.Rule{
	ID:        "security/unpinned-server",
	Severity:  rule.Warning,
	Platforms: model.Client,
	Summary:   "A client runs whichever release of a server is the newest",
	Explanation: "`npx`, `bunx`, `pnpm dlx`, `uvx` and `pipx run` fetch a package and run it with your rights and the server's credentials. Without an exact version, " +
		"a release that nobody has reviewed runs as soon as it is published. A package that is installed in the project is taken from there, and does not count.",
	Weakness: rule.Weakness{CWE: 1357, Score: 6.0},
	Bad:      sample.Configuring(".mcp.json", `{ "command": "npx", "args": ["-y", "notes-server@latest"] }`),
	Good:     sample.Configuring(".mcp.json", `{ "command": "npx", "args": ["-y", "notes-server@2.1.0"] }`),
	Needs:    rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		for _, m := range rule.Get(pass, analyzers.Set).Members {
			launch := m.Server.Launch
			if m.Off || m.IsLocal || launch.Package == "" || launch.IsPinned() {
				continue
			}
			problem := rule.Problem{
				Span:    m.Server.Words[launch.Word].Span,
				Message: fmt.Sprintf("%s runs %q with no exact version, so a new release runs unreviewed", m, launch.Spec()),
				Help:    fmt.Sprintf("write %s@VERSION", launch.Package),
			}
			if launch.Registry == client.PyPI {
				problem.Help = fmt.Sprintf("write %s==VERSION", launch.Package)
			} else if m.Version != "" {
				problem.Help = fmt.Sprintf("write %s@%s, the release that was checked", launch.Package, m.Version)
			}
			pass.Report(problem)
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "security/plain-http",
	Severity:    rule.Warning,
	Platforms:   model.Client,
	Summary:     "A client reaches a remote server without encryption",
	Explanation: "Anyone on the way can read the credentials and the calls, and can put their own tools and text before the model. An address on this machine does not count.",
	Weakness:    rule.Weakness{CWE: 319, Score: 6.5},
	Bad:         sample.Configuring(".cursor/mcp.json", `{ "url": "http://notes.example.com/mcp" }`),
	Good:        sample.Configuring(".cursor/mcp.json", `{ "url": "http://localhost:7400/mcp" }`),
	Check: func(pass *rule.Pass) {
		for _, server := range rule.Get(pass, analyzers.Input).Document.Config.Servers {
			if origin := server.Origin(); origin != nil && !server.Off && slices.Contains([]string{"http", "ws"}, origin.Scheme) && !isOnThisMachine(origin.Hostname()) {
				pass.Report(rule.Problem{
					Span:    server.Address().Span,
					Message: fmt.Sprintf("server %q is reached at %q without encryption, so others can read and change its calls", server.Key, origin.Hostname()),
					Help:    "use " + origin.Scheme + "s",
				})
			}
		}
	},
})

func isOnThisMachine(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return path.Ext("."+strings.ToLower(host)) == ".localhost" || host == "host.docker.internal"
}
