//go:build e2e && unix

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/diff"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func edited(t *testing.T, from, to string) string {
	t.Helper()
	return plugin(t, rule.Example{"src/index.ts": strings.Replace(linttest.Files(t, model.Weavetab, nil)["src/index.ts"], from, to, 1)})
}

const pinning = `{"version": "1.0", "name": "desk",
  "tools": {"notes": {"type": "mcp", "requires_plugin": "notes-v1"}},
  "plugins": {"notes-v1": {"type": "mcp_tools", "config": {"server_name": "weavetab-plugin-notes", "server_version": "1.0.0", "operation": "note_echo"}}}}`

func TestDiff(t *testing.T) {
	old, reworded := plugin(t, nil), edited(t, "Repeats", "Says")
	partly := edited(t, "ctx.mcp.registerTool({", `ctx.mcp.registerTool({ name: "a", description: "A.", handler: () => "" });
		globalThis.later = () => ctx.mcp.registerTool({`)
	deployed := linttest.Write(t, map[string]string{"workspace.json": pinning})
	tree := linttest.Write(t, map[string]string{"a/weavetab.json": "{}", "b/weavetab.json": "{}"})
	for name, test := range map[string]struct {
		dir       string
		arguments []string
		status    int
		want      string
	}{
		"reworded":            {old, []string{".", reworded}, 0, "the version is still 1.0.0"},
		"reworded, strictly":  {old, []string{"--strict", ".", reworded}, 1, "has a new description"},
		"pinned nearby":       {deployed, []string{old, reworded}, 1, `Weave plugin "notes-v1"`},
		"pinned by name":      {old, []string{"--workspace", filepath.Join(deployed, "workspace.json"), ".", reworded}, 1, "has pinned"},
		"no such workspace":   {old, []string{"--workspace", "missing.json", ".", "."}, 2, "missing.json"},
		"wider":               {old, []string{".", plugin(t, rule.Example{"weavetab.json": `{"permissions": {"network": {"domains": ["*"]}}}`})}, 1, "network.domains"},
		"no longer granted":   {old, []string{".", plugin(t, ungranted)}, 1, "no longer served"},
		"partly analysed":     {old, []string{".", partly}, 0, `tool "note_echo" was not found`},
		"not analysed at all": {old, []string{".", edited(t, "onLoad(ctx)", "onLoad(ctx")}, 2, "could be analysed"},
		"several packages":    {old, []string{".", tree}, 2, "2 packages"},
	} {
		t.Run(name, func(t *testing.T) {
			if output := (shell{dir: test.dir}).run(t, test.status, linter, append([]string{"diff"}, test.arguments...)...); !strings.Contains(output, test.want) {
				t.Errorf("no %q in:\n%s", test.want, output)
			}
		})
	}
}

func TestDiffAsJSON(t *testing.T) {
	output := shell{}.run(t, 1, linter, "diff", "--format", "json", plugin(t, nil), edited(t, "z.string()", "z.string().max(9)"))
	var result diff.Result
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		t.Fatal(err)
	}
	if first := result.Changes[0]; !result.Complete || first.Impact != diff.Breaking || first.Name != "note_echo" || first.Argument != "text" {
		t.Error(output)
	}
}
