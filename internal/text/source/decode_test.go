package source_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func TestDecode(t *testing.T) {
	for saved, want := range map[string]string{
		"\xff\xfe{\x00\x3d\xd8\xdd\xdc": source.BOM + "{📝",
		"\xfe\xff\x00{\x00}":            source.BOM + "{}",
		source.BOM + "{":                source.BOM + "{",
		"\x00asm":                       "\x00asm",
	} {
		if file := source.Decode("a", []byte(saved)); file.Text != want || file.UTF16 != (saved != want) {
			t.Errorf("%q: got %q, want %q", saved, file.Text, want)
		}
	}
}
