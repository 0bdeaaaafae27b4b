package lsp_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestHover(t *testing.T) {
	const code = `export default { name: "weavetab-plugin-notes", tools: [{
  name: "note_echo",
  description: "![x](http://example.com/x.png) <b>",
  schema: { type: "object", properties: { text: { type: "string" } } },
  handler: async () => fetch("https://notes.example.com/"),
}] };`
	e := start(t, plugin(t, t.TempDir(), rule.Example{index: code}))
	e.open(index)
	e.open(manifest)
	for _, test := range []struct{ file, on, want string }{
		{index, "te_echo", "tokens in every conversation"},
		{index, "te_echo", `\!\[x\]\(http\://example\.com/x\.png\) \<b\>`},
		{index, "te_echo", `hosts notes\.example\.com`},
		{index, "te_echo", "```json\n{\n"},
		{index, "async", ""},
		{manifest, "entry", "The file that the host loads"},
		{manifest, "add", "exactly true"},
	} {
		before, _, _ := strings.Cut(e.texts[test.file], test.on)
		at := object{"line": strings.Count(before, "\n"), "character": len(before) - strings.LastIndex(before, "\n") - 1}
		var hover struct{ Contents struct{ Value string } }
		must(t, e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri(test.file)}, "position": at}, &hover))
		if got := hover.Contents.Value; !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("on %q: got %q, want %q", test.on, got, test.want)
		}
	}
}
