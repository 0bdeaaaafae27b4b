package client

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func TestLaunch(t *testing.T) {
	for line, want := range map[string]string{
		"npx|-y|@acme/notes@1.2.0|--port|1":         "@acme/notes@1.2.0 pinned",
		"npx|--registry|https://r.example|notes@^1": "notes@^1",
		"npx|--package=notes@1.0.0|serve":           "notes@1.0.0 pinned",
		`cmd|/c|C:\Program Files\npx.cmd|notes`:     "notes",
		"sh|-c|KEY=1 pnpm dlx notes@latest":         "notes@latest",
		"uvx|-p|3.12|--from|notes==0.4|serve":       "notes@0.4 pinned",
		"npx|tsx|src/index.ts":                      "src/index.ts",
		"node|--import|./a.js|/my tools/b.js":       "/my tools/b.js",
		"deno|run|-A|npm:notes@2":                   "notes@2",
		"npx|git+https://token@example.com/a.git":   "",
		"docker|run|notes":                          "",
	} {
		var words []*jsontree.Value
		for text := range strings.SplitSeq(line, "|") {
			words = append(words, jsontree.NewString(text))
		}
		launch := launchOf(words)
		got := launch.Spec() + launch.Script
		if launch.IsPinned() {
			got += " pinned"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestNoValueSurvivesRedaction(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`Q[a-zж0-9]{5,20}`).Draw(t, "credential")
		entry := rapid.SampledFrom([]string{
			`"command": "npx", "args": ["notes", %s]`, `"command": "notes", "env": {"A": %s}`, `"url": "https://a.example", "headers": {"A": %s}`,
			`"url": "https://u:%[2]s@a.example/%[2]s?k=%[2]s"`, `"command": "sh", "args": ["-c", "A=%[2]s notes --key=%[2]s"]`,
			`"command": "notes", "env": {"A": "${A:-%[2]s}"}`, `"command": "notes", "env": {"A": %[2]s}`, `"oauth": {"x": [%s]}`,
		}).Draw(t, "entry")
		quoted, _ := json.Marshal(value)
		text := `{"mcpServers": {"a": {` + strings.Split(fmt.Sprintf(entry, quoted, value), "%!")[0] + "}}}"
		config := ReadConfig("/p/.mcp.json", manifest.Parse(&source.File{Text: text}))
		shown := config.File.Text
		if config.Err != nil {
			shown += config.Err.Message
		}
		for _, server := range config.Servers {
			shown += server.Starts()
		}
		if strings.Contains(shown, "Q") || source.UTF16Len(config.File.Text) != source.UTF16Len(text) {
			t.Fatalf("%s shows %s", text, shown)
		}
	})
}
