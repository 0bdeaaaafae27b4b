package fix_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func serverThat(rest string) string {
	return `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
const server = new McpServer({ name: "notes", version: "1.0.0" });
const reply = (text) => ({ content: [{ type: "text", text }] });
` + rest + `
await server.connect(new StdioServerTransport());
`
}

func handling(body string) string {
	return serverThat(`server.registerTool("note_read", { description: "Reads a note.", inputSchema: { id: z.string(), part: z.string() } }, async (args) => {
  const { id } = args;
  ` + body + `
});`)
}

func fetching(path string) string {
	return handling("const key = id;\n  return reply(await (await fetch(`https://notes.example" + path + "`)).text());")
}

// added marks what the fix must write, «like this».
var added = lazy.Regexp(`«[^»]*»`)

// TestFixesInCode also holds that each fix clears its finding and needs consent. A case without a mark has a finding and no fix.
func TestFixesInCode(t *testing.T) {
	const (
		failure  = "runtime/unflagged-failure"
		session  = "runtime/needless-session"
		timer    = "runtime/lingering-timer"
		steering = "security/url-path-injection"
	)
	for name, test := range map[string]struct{ rule, code string }{
		"each failure of a file": {failure, handling(`if (!id) return { «isError: true, »content: [{ type: "text", text: "Error: no id" }] };
  if (!args.part) {
    return { // for the agent«
      isError: true,»
      // The client shows this.
      content: [{ type: "text", text: ` + "`Failed to read ${id}`" + ` }],
    };
  }
  return reply(id);`)},
		"a block from a helper": {failure, handling(`const block = (text) => ({ type: "text", text });
  return id ? reply(id) : { «isError: true, »content: [block("Error: no id")] };`)},
		"a helper that successes share": {failure, handling(`return id ? reply(id) : reply("Error: no id");`)},

		"a timer":      {timer, serverThat(`setInterval(() => server.sendToolListChanged(), 1000)«.unref()»;`)},
		"a kept timer": {timer, serverThat(`export const beat = globalThis.setInterval(() => {}, (1000))«.unref()»;`)},

		"segments":            {steering, fetching("/notes/${«encodeURIComponent(»id«)»}/${«encodeURIComponent(»args.part«)»}")},
		"not in the query":    {steering, fetching("/notes/${«encodeURIComponent(»id«)»}?again=${id}")},
		"under another name":  {steering, fetching("/notes/${key}")},
		"inside an operation": {steering, fetching("/notes/${id.trim()}")},

		"a method": {session, `export default { tools: [{
	name: "note_list",
	description: "Lists the notes.", // briefly«
	requiresSession: false,»
	async handler() { return ""; },
}] };`},
		"after a long comment": {session, `export default { tools: [{ name: "note_list", description: "Lists the notes.", /* a
  b */ «requiresSession: false, »handler: () => "" }] };`},
		"a factory": {session, `const make = ({ name, run }) => ({ name, description: "Lists the notes.", handler: run });
export default { tools: [make({ name: "note_list", run: () => "" })] };`},
	} {
		t.Run(name, func(t *testing.T) {
			platform := model.MCP
			if test.rule == session {
				platform = model.Weavetab
			}
			findingsIn := func(code string) []finding.Finding {
				return linttest.Only(linttest.Lint(t, platform, rule.Example{"src/index.ts": code}, analyzers.Options{}), test.rule)
			}
			for _, lineBreak := range []string{"\n", "\r\n"} {
				marked := strings.ReplaceAll(test.code, "\n", lineBreak)
				before, want := added().ReplaceAllString(marked, ""), strings.NewReplacer("«", "", "»", "").Replace(marked)
				found := findingsIn(before)
				if got := withConsent(t, before, found); len(found) == 0 || got != want {
					t.Fatalf("after %d findings:\n%s", len(found), got)
				}
				if want != before && len(findingsIn(want)) > 0 {
					t.Error("the finding stays")
				}
			}
		})
	}
}

func withConsent(t *testing.T, text string, found []finding.Finding) string {
	file := &source.File{Text: text}
	var edits []source.Edit
	for _, f := range found {
		for _, fix := range f.Fixes {
			if fix.Safe {
				t.Errorf("%q needs no consent", fix.Title)
			}
			for _, edit := range fix.Edits {
				edits = append(edits, source.Edit{Span: file.Span(edit.Offset, edit.EndOffset), Text: edit.Text})
			}
		}
	}
	return file.Apply(edits)
}
