package suppress

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func FuzzScan(f *testing.F) {
	f.Add("a; // " + Marker + " a/b, c/d -- why\r\n{/* " + Marker + " a/b */}\n\n<!-- " + Marker + "\u00a0-->")
	f.Add(source.BOM + "//" + Marker + " \u00a0")
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		for _, comment := range scan(file) {
			line := file.Line(file.LineAt(comment.Span.Start))
			if !line.Contains(comment.Span) || comment.line > file.LineCount() {
				t.Fatalf("%q applies to line %d", comment.Span.Text(), comment.line)
			}
			for _, named := range comment.Rules {
				if !line.Contains(named.Span) || named.Span.Text() == "" {
					t.Fatalf("rule %q of %q", named.Span.Text(), comment.Span.Text())
				}
			}
		}
	})
}
