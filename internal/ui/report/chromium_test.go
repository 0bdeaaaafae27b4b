//go:build browser

package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/chromium"
)

// A browserTab shows reports.
type browserTab struct {
	*chromium.Tab
	t *testing.T
}

func openTab(t *testing.T) *browserTab {
	t.Helper()
	return &browserTab{chromium.NewTab(t), t}
}

// show loads a report's page from a file.
func (b *browserTab) show(r *Report) {
	b.t.Helper()
	name := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(name, []byte(written(b.t, HTML, r)), 0o644); err != nil {
		b.t.Fatal(err)
	}
	b.Open("file://" + name)
}
