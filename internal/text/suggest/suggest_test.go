package suggest_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

func TestSuggestions(t *testing.T) {
	candidates := []string{"name", "tools", "tags", "permissions", "instructions", "requires_plugin", "fs"}
	for _, test := range []struct{ name, nearest, certain string }{
		{"permisions", "permissions", "permissions"},
		{"premissions", "permissions", "permissions"},
		{"permisons", "permissions", ""},
		{"requiresPlugin", "requires_plugin", "requires_plugin"},
		{"Name", "name", "name"},
		{"nmae", "name", ""},
		{"tool", "tools", ""},
		{"os", "", ""},
		{"category", "", ""},
		{"", "", ""},
	} {
		if got := suggest.Nearest(test.name, candidates); got != test.nearest {
			t.Errorf("Nearest(%q) = %q, want %q", test.name, got, test.nearest)
		}
		if got := suggest.Certain(test.name, candidates); got != test.certain {
			t.Errorf("Certain(%q) = %q, want %q", test.name, got, test.certain)
		}
	}
}
