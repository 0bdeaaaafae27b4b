package name_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestStaleDescription(t *testing.T) {
	cases := map[string]linttest.Case{}
	for description, want := range map[string]string{
		"Call note_index first.":                "warning stale-description: no such tool",
		"See the `index-notes` tool.":           "warning stale-description: no such tool",
		"Call tag_list first.":                  "warning stale-description: no such tool",
		"Use tag_list from the result.":         "",
		"Set the 'tags' parameter.":             "warning stale-description: no such parameter",
		"Set the 'tag' parameter.":              "",
		"Call acme_note_list, or use note_list": "",
		"Use note_id from the result.":          "",
		"Use snake_case names.":                 "",
		"The 'search' tool of the browser.":     "",
	} {
		cases[description] = linttest.Case{Want: want, Files: rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
const server = new McpServer({ name: "notes", version: "1.0.0" });
const list = ({ tag }) => ({ content: [], structuredContent: { note_id: tag } });
server.registerTool("acme_note_list", { description: "Lists the notes." }, list);
server.registerTool("note_count", { description: "` + description + `", inputSchema: { tag: z.string() } }, list);
await server.connect(new StdioServerTransport());`}}
	}
	linttest.Run(t, model.MCP, "name/", cases)
}
