package analyzers

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

func TestACommentRewritesNoDescriptor(t *testing.T) {
	for _, c := range []struct{ script, text, want string }{
		{"scripts/a.js", `fs.writeFileSync("./server.json", text);`, "server.json"},
		{"scripts/a.js", `fs.writeFileSync("a.json", text); // not server.json`, ""},
		{"scripts/a.js", `read("server.json"); /* writeFile */`, ""},
		{"scripts/a.sh", "# Bump it.\njq . server.json", "server.json"},
		{"scripts/a.sh", "  # server.json\njq . a.json", ""},
	} {
		if got := rewriterOf(files.InMemory(map[string]string{c.script: c.text}), "server.json").Text(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}
