package version

import (
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// rangeOf returns false for a value that is absent or no npm range.
func rangeOf(value *jsontree.Value) (npm.Range, bool) {
	if value.Type() != jsontree.String {
		return npm.Range{}, false
	}
	return npm.ParseRange(value.Text)
}
