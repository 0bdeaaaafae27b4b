package weave

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "weave/stdio-command",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A stdio server may not start",
	Explanation: "Weave starts `server` without a shell, and passes `args` as they are. So `server` is one program and not a " +
		"command line, npm's launchers (which are batch files on Windows) are unreliable, and a script needs its real, " +
		"absolute path. A server that is told `--http` does not answer on stdio.",
	Bad:   withTool(`{"server": "node /srv/files/cli.js"}`),
	Good:  withTool(`{"server": "node", "args": ["/srv/files/cli.js"]}`),
	Needs: rule.Needs(analyzers.Workspace),
	Check: func(pass *rule.Pass) {
		for tool, mcp := range mcpTools(pass) {
			if tool.Plugin != nil || isBlank(mcp.Get("server")) || !isBlank(mcp.Get("url")) {
				continue
			}
			for i, word := range append([]*jsontree.Value{mcp.Get("server")}, mcp.Get("args").Elements()...) {
				if fault, help := commandFault(word.Str(), i); fault != "" {
					pass.Report(rule.Problem{Span: word.Span, Message: fmt.Sprintf("%q %s", word.Text, fault), Help: help})
				}
			}
		}
	},
})

// commandFault judges one word of a command; the program is at position 0.
func commandFault(word string, position int) (fault, help string) {
	const direct = `write "server": "node", with the script's absolute path in "args"`
	slashed := strings.ReplaceAll(word, `\`, "/")
	first, rest, _ := strings.Cut(slashed, " ")
	absolute := path.IsAbs(slashed) || strings.Index(slashed, ":") == 1
	switch {
	case strings.Contains(strings.ToLower(slashed), "path/to/"), strings.HasPrefix(word, "<") && strings.Contains(word, ">"):
		return "is still a placeholder, so the server will not start", "write the real value"
	case position == 0 && rest != "" && (!strings.Contains(first, "/") || strings.Contains(slashed, " -") || strings.Contains(slashed, " /")):
		return "is a command line, but Weave uses no shell and will look for a program of that whole name", `move the arguments into "args"`
	case position == 0 && (slices.Contains([]string{"npx", "npm", "pnpm", "yarn"}, word) || strings.Contains(slashed, "node_modules/.bin/")):
		return "is a batch file on Windows, which Weave cannot start without a shell", direct
	case position == 1 && !absolute && !strings.HasPrefix(word, "-") && (role.IsScript(word) || path.Ext(word) == ".py"):
		return "is a relative path, so the server starts only when Weave runs in the right folder", "write the absolute path"
	case word == "--http":
		return "makes the server listen on a port, while Weave waits for it on stdio", `remove it, or connect with "url"`
	default:
		return "", ""
	}
}
