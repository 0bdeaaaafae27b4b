package mcpb_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/mutants"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// The record is of mcpb 2.1.2, by -oracle "node testdata/oracle.mjs PACKAGE".
func TestAgreesWithMCPB(t *testing.T) {
	texts := strings.Fields("0.1 0.2 0.4 0.5 uv file darwin 16x16 a@example.com mailto:a example.com ${locale}")
	mutants.Compare(t, texts, func(root *jsontree.Value) bool { return len(mcpb.Validate(root)) > 0 })
}

func TestFindTellsABundlesManifestFromOthers(t *testing.T) {
	for _, test := range []struct {
		manifest, script string
		want             bool
	}{
		{`{"manifest_version": "0.3"}`, "", true},
		{`{"dxt_version": "0.1"}`, "", true},
		{`{"server": {"mcp_config": {}`, "", true},
		{`{"name": "notes"}`, "tsc && npx @anthropic-ai/mcpb@2 pack", true},
		{`{"name": "notes"}`, "mcpb pack staging", false},
		{`{"name": "notes", "start_url": "/"}`, "mcpb pack", false},
		{`{"manifest_version": 3, "name": "notes"}`, "", false},
	} {
		pkg := files.InMemory(map[string]string{"manifest.json": test.manifest, "package.json": `{"scripts": {"bundle": "` + test.script + `"}}`})
		if got := mcpb.Find(pkg) != nil; got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
