package weave_test

import (
	"regexp"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

const twoTools = `{"version": "1.0", "name": "desk",
"plugins": {"notes_service": {"type": "mcp_tools",
  "config": {"server_name": "weave-plugin-notes", "server_version": "1.0.0", "operation": "note_echo"}}},
"tools": {
  "notes": {"type": "mcp", "requires_plugin": "notes_service", "mcp": {"url": "http://127.0.0.1:7400/mcp", "allow_private_endpoints": true}},
  "files": {"type": "mcp", "mcp": {"url": "http://localhost:9000/mcp", "allow_private_endpoints": true}},
  "shell": {"type": "mcp", "mcp": {"server": "node"}}},
"agents": {"clerk": {"model": "m", "tools": ["notes", "files", "shell"],
  "capabilities": ["tool:notes:invoke:note_echo", "tool:files:invoke:read", "tool:shell:invoke:run"]}},
}` // the last comma makes the text replace the clean workspace, and not patch it

func lintWorkspace(t *testing.T, text string) []finding.Finding {
	return linttest.Only(linttest.Lint(t, model.Weave, patch(text), analyzers.Options{}), "weave/")
}

func TestAMisspeltKeyIsTheOnePlaceToChange(t *testing.T) {
	if found := lintWorkspace(t, twoTools); len(found) > 0 {
		t.Fatal(linttest.Describe(found))
	}
	for _, key := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatchIndex(twoTools, -1) {
		name, end := twoTools[key[2]:key[3]], key[3]
		switch name {
		case "notes_service", "notes", "files", "shell", "clerk": // the author's own names
			continue
		}
		found := lintWorkspace(t, twoTools[:end]+twoTools[end-1:]) // its last letter twice
		places := map[[2]int]bool{}
		for _, f := range found {
			at := f.Location
			if cause := f.Cause(); cause != nil {
				at = cause.Location
			}
			places[[2]int{at.Line, at.Column}] = true
		}
		if len(places) != 1 {
			t.Errorf("a typo in %q gives %d places to change:\n%s", name, len(places), linttest.Describe(found))
		}
	}
}

func TestATypoBesideTheRightKeyIsNoCause(t *testing.T) {
	found := linttest.Only(lintWorkspace(t, `{"agents": {"clerk": {"capabilities": [], "capabilites": []}}}`), "weave/missing-grant")
	if len(found) != 1 || found[0].Cause() != nil {
		t.Errorf("got %+v", found)
	}
}
