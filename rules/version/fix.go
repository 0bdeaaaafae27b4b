package version

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// catchUp is the fix for a stale copy of a version. Only a literal that stands in the version's own place is
// rewritten: a constant may serve other code too. A build looks for its placeholder, such as "__VERSION__".
func catchUp(copied, truth *jsontree.Value) []rule.Fix {
	written := copied.Span.Text()
	if copied.Provenance != jsontree.Literal || !isReleased(copied) || !isReleased(truth) ||
		len(written) != len(copied.Text)+len(`""`) || written[1:len(written)-1] != copied.Text {
		return nil
	}
	inside := copied.Span.File.Span(copied.Span.Start+1, copied.Span.End-1)
	return []rule.Fix{{Title: "set the version to " + truth.Text, Edits: []source.Edit{{Span: inside, Text: truth.Text}}, Kind: rule.Overwrite, Safe: true}}
}

// catchUpInCode is catchUp for a version that the code gives. Imported data and build output are not rewritten.
func catchUpInCode(copied, truth *jsontree.Value, sources []*source.File) []rule.Fix {
	file := copied.Span.File
	if file == nil || !role.IsScript(file.Path) || slices.ContainsFunc(strings.Split(file.Path, "/"), role.IsOutputFolder) {
		return nil
	}
	// Any other mention may read the property, as in `${API}/${plugin.version}`.
	mentions := 0
	for _, other := range sources {
		for token := range js.Of(other).Containing("version", js.Name, js.String) {
			if token.Text() == "version" || token.Value() == "version" {
				mentions++
			}
		}
	}
	fixes := catchUp(copied, truth)
	for i := range fixes {
		fixes[i].Safe = mentions == 1
	}
	return fixes
}
