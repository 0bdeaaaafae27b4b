package weave

import (
	"cmp"
	"iter"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// inWorkspace is an example that patches workspace.json.
func inWorkspace(patch string) rule.Example { return rule.Example{workspace.FileName: patch} }

// withTool is an example with a second MCP tool, "files", that is not installed through a plugin.
func withTool(mcp string) rule.Example {
	return inWorkspace(`{"tools": {"files": {"type": "mcp", "mcp": ` + mcp + `}}}`)
}

// isSet reports whether a value is there and not null, which Weave reads as absent.
func isSet(value *jsontree.Value) bool {
	return value.Type() != jsontree.Absent && value.Kind != jsontree.Null
}

func isBlank(value *jsontree.Value) bool { return strings.TrimSpace(value.Str()) == "" }

// mistyped reports whether a value is of the wrong kind, which weave/schema reports.
func mistyped(value *jsontree.Value, want jsontree.Kind) bool {
	return isSet(value) && value.Kind != want
}

// mcpTools yields each MCP tool with its "mcp" object, which may be absent.
func mcpTools(pass *rule.Pass) iter.Seq2[*workspace.Tool, *jsontree.Value] {
	return func(yield func(*workspace.Tool, *jsontree.Value) bool) {
		for _, tool := range rule.Get(pass, analyzers.Workspace).Tools {
			if mcp := tool.Value.Get("mcp"); tool.IsMCP() && !mistyped(mcp, jsontree.Object) && !yield(tool, mcp) {
				return
			}
		}
	}
}

// keyOf is where to point at a member of an entry, or at the entry when it lacks that member.
func keyOf(entry jsontree.Member, key string) source.Span {
	return entry.Value.Member(key).KeySpan.Or(entry.KeySpan)
}

// suggester returns a function that names the nearest key of a section, or else gives the fallback.
func suggester(pass *rule.Pass, section, fallback string) func(name string) string {
	var keys []string
	for _, member := range rule.Get(pass, analyzers.WorkspaceJSON).Get(section).Entries() {
		keys = append(keys, member.Key)
	}
	return func(name string) string { return cmp.Or(suggest.DidYouMean(name, keys), fallback) }
}
