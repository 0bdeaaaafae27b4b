package registry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/mutants"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// The record is of release 1.8.41, by testdata/oracle.go.
func TestAgreesWithTheRegistry(t *testing.T) {
	texts := append(strings.Fields(`latest ^1.0.0 1.x 1.0.0-next.1 1.0.0-beta.1 a/b com.example/notes a/.. --folder=a stdio http gitlab named
		http://example.com https://localhost/mcp https://example.com/{other} git+https://github.com/acme/notes.git`), " ", strings.Repeat("a", 101))
	mutants.Compare(t, texts, func(root *jsontree.Value) bool {
		return slices.ContainsFunc(registry.Validate(root), func(v manifest.Violation) bool { return v.Fault != manifest.UnknownKey || v.Required })
	})
}
