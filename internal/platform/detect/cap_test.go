package detect

import (
	"fmt"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// The scripts past the cap may hold the server, so the package must be linted and not passed over.
func TestAPackagePastTheCapCountsAsAServer(t *testing.T) {
	for scripts, want := range map[int]Likelihood{maxScanned: NoServer, maxScanned + 1: Certain} {
		contents := map[string]string{"package.json": `{"name": "notes", "dependencies": {"@modelcontextprotocol/sdk": "^1.20.0"}}`}
		for i := range scripts {
			contents[fmt.Sprintf("src/s%d.js", i)] = "export {};"
		}
		if got := Server(files.InMemory(contents)); got != want {
			t.Errorf("%d scripts: got %v, want %v", scripts, got, want)
		}
	}
}
