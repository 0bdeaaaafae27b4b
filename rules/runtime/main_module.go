package runtime

import (
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const mainTestHelp = "compare realpathSync(process.argv[1]) with fileURLToPath(import.meta.url), or keep the start in a file of its own"

// stdioServer is an example of a stdio server with some imports, and statements that end it.
func stdioServer(imports, ending string) rule.Example {
	return rule.Example{"src/index.ts": "#!/usr/bin/env node\n" + imports + `
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "notes-server", version: "1.0.0" });
server.registerTool("note_count", { description: "Counts the notes." }, () => ({ content: [] }));
` + ending + "\n"}
}

const connect = "await server.connect(new StdioServerTransport());"

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/main-module",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "A command's test of whether it was started fails once it is installed",
	Explanation: "npm and `npx` start a command through a symbolic link. `process.argv[1]` is that link, and the module's own path is the " +
		"real file, so the two differ and the server exits without a word. It works in a checkout, and on Windows, where npm makes no link. " +
		"In a private package, and for a test with `endsWith`, it is a warning.",
	Bad:      stdioServer("", "if (process.argv[1] === import.meta.filename) "+connect),
	Good:     stdioServer(`import { realpathSync } from "node:fs";`, "if (realpathSync(process.argv[1]) === import.meta.filename) "+connect),
	Explains: []string{"runtime/file-url"},
	Needs:    rule.Needs(analyzers.NodeEntries, analyzers.Syntax, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		for _, entry := range rule.Get(pass, analyzers.NodeEntries) {
			if !entry.Command.IsValid() {
				continue
			}
			problem := rule.Problem{
				Span:    node.LinkBlindMainTest(rule.Get(pass, analyzers.Syntax).Tokens(entry.File)),
				Message: "npm starts the command through a link, so these paths will differ and the command will do nothing",
				Help:    mainTestHelp,
				Related: []rule.Related{{Span: entry.Command, Message: "it is declared as a command here"}},
			}
			if rule.Get(pass, analyzers.PackageJSON).Get("private").IsTrue() {
				problem.Severity = rule.Warning
			}
			// Such a test may have another purpose, and a command may be named like its file.
			if name := path.Base(entry.Path); !problem.Span.IsValid() && rule.Get(pass, analyzers.PackageJSON).Get("bin", name) == nil {
				problem.Span, problem.Severity = node.SuffixMainTest(rule.Get(pass, analyzers.Syntax).Tokens(entry.File), name), rule.Warning
			}
			if problem.Span.IsValid() {
				pass.ReportOnce(problem.Span, problem)
			}
		}
	},
})
