package schema

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func FuzzParts(f *testing.F) {
	f.Add(`{"type": ["object"], "properties": {"a/b": {"anyOf": [{"$ref": "#"}, true]}}, "required": ["a/b"]}`, "#/properties/a~1%62/anyOf/1")
	f.Fuzz(func(t *testing.T, text, reference string) {
		root := manifest.ParseText(text)
		for _, part := range Parts(root) {
			if !root.Span.Contains(part.At) {
				t.Fatalf("the part %s is at %q", part.JSON(), part.At.Text())
			}
		}
		if found := Resolve(root, reference); found != nil && !root.Span.Contains(found.Span) {
			t.Fatalf("%q leads out of the schema", reference)
		}
	})
}
