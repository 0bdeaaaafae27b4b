package name

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func toolNamed(name string) rule.Example {
	return registering(`ctx.mcp.registerTool({ name: "` + name + `", description: "Lists the notes.", handler: async () => "" });`)
}

// clientNames returns the tools that reach MCP clients under a name that MCP itself allows.
func clientNames(pass *rule.Pass) []*model.Definition {
	return slices.DeleteFunc(rule.Get(pass, analyzers.Code).Of(model.Tool), func(tool *model.Definition) bool {
		return !tool.Platform.Has(model.Weavetab|model.MCP) || !mount.IsToolName(tool.Name.Str())
	})
}

var _ = rule.Declare(rule.Rule{
	ID:        "name/client-alphabet",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A client refuses a character in a tool's name",
	Explanation: "MCP allows dots in a tool's name, but the Claude and OpenAI APIs do not, and one such name can fail every " +
		"request of a session. Gemini also wants a letter or `_` first.",
	Bad:   toolNamed("note.list"),
	Good:  toolNamed("note-list"),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		alphabets := client.On(client.NameAlphabet)
		for _, tool := range clientNames(pass) {
			name := tool.Name.Text
			if refusers := alphabets.Where(func(l client.Limit) bool { return l.Stray(name) != "" }); len(refusers) > 0 {
				stray := refusers[0].Stray(name)
				pass.Report(rule.Problem{
					Span:    tool.Span,
					Message: fmt.Sprintf("%s will refuse %s: MCP allows %q in a name, but they do not", refusers, tool, stray),
					Help:    fmt.Sprintf("rename it to %q", strings.ReplaceAll(name, stray, "_")),
				})
			} else if strings.ContainsAny(name[:1], "0123456789-") {
				pass.Report(rule.Problem{
					Span:    tool.Span,
					Message: fmt.Sprintf("%s will refuse %s: its name starts with %q", client.On(client.NameStart), tool, name[:1]),
					Help:    "start the name with a letter",
				})
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "name/client-length",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A tool's name is too long for a client",
	Explanation: "Claude Desktop and the OpenAI API take 64 characters. Other clients put the server's name first, and Cursor " +
		"leaves out a tool when the two come to more than 59. Users choose the server's name, so this rule assumes a short " +
		"one: `weavetab` for a plugin, and otherwise the package's name without its scope and the words `mcp` and `server`.",
	Bad:   toolNamed("note_list_every_note_that_was_written_about_the_open_page"),
	Good:  toolNamed("note_list_for_page"),
	Needs: rule.Needs(analyzers.Code, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		alone, prefixed := client.On(client.NameLength), client.On(client.PrefixedLength)
		own := serverName(rule.Get(pass, analyzers.PackageJSON).Get("name").Str())
		for _, tool := range clientNames(pass) {
			size, server := len(tool.Name.Text), own
			if tool.Platform == model.Weavetab {
				server = "weavetab"
			}
			exceeded := prefixed.Below(size + len(server))
			if len(exceeded) == 0 {
				continue
			}
			message := fmt.Sprintf("%s will leave out %s if the server is called %q: together they have %d characters, and %d fit",
				exceeded, tool, server, size+len(server), exceeded[0].Max)
			if always := slices.Concat(alone.Below(size), prefixed.Below(size+1)); len(always) > 0 {
				message = fmt.Sprintf("%s will refuse %s, whatever the server is called: its name has %d characters", always, tool, size)
			}
			pass.Report(rule.Problem{Span: tool.Span, Message: message, Help: fmt.Sprintf("shorten the name to %d characters", exceeded[0].Max-len(server))})
		}
	},
})

// maxServerName is the longest name that a user is assumed to type for a server.
const maxServerName = 20

func serverName(packageName string) string {
	_, unscoped, _ := strings.Cut(packageName, "/")
	words := slices.DeleteFunc(strings.Split(cmp.Or(unscoped, packageName), "-"), func(word string) bool { return word == "mcp" || word == "server" })
	name := cmp.Or(strings.Join(words, "-"), "mcp")
	return name[:min(len(name), maxServerName)]
}
