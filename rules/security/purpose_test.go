package security_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestAWholeCommandIsByDesignOnlyIfTheToolSaysSo(t *testing.T) {
	tool := func(name, description, argument string) rule.Example {
		return rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { execSync } from "node:child_process";
import { z } from "zod";
new McpServer({ name: "notes", version: "1.0.0" }).tool("` + name + `", "` + description + `", { ` + argument + `: z.string() },
  (input) => { execSync(input.` + argument + `); return { content: [] }; });`}
	}
	spawning := func(line string) rule.Example {
		return rule.Example{"src/index.ts": strings.Replace(tool("runTask", "Does a task.", "text")["src/index.ts"], "input.text", line, 1)}
	}
	linttest.Run(t, model.MCP, "security/", map[string]linttest.Case{
		"every word":       {Files: spawning(`input.text + " " + input.text`), Want: "warning command-injection"},
		"a fixed word":     {Files: spawning(`input.text + " install"`), Want: "error command-injection"},
		"says nothing":     {Files: tool("search", "Finds a note.", "text"), Want: "error command-injection"},
		"by its name":      {Files: tool("runTask", "Does a task.", "text"), Want: "warning command-injection"},
		"by its text":      {Files: tool("task", "Opens a shell.", "text"), Want: "warning command-injection"},
		"by its argument":  {Files: tool("task", "Does a task.", "cmd"), Want: "warning command-injection"},
		"another language": {Files: tool("task", "执行命令", "text"), Want: "warning command-injection"},
	})
}
