package excerpt

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func FuzzExcerpt(f *testing.F) {
	f.Add(source.BOM+"a\r\nb", uint(0), uint(9))
	f.Add(strings.Repeat("😀", 300), uint(601), uint(2))
	f.Fuzz(func(t *testing.T, text string, start, length uint) {
		size := uint(len(text))
		start %= size + 1
		span := (&source.File{Text: text}).Span(int(start), int(start+length%(size-start+1)))
		found := Of(span, secret.NewMasker(nil).Span)
		if shown := found.Before + found.Marked + found.After; len(shown) > 2*(reach+utf8.UTFMax) || strings.ContainsAny(shown, "\r\n") {
			t.Fatalf("%q is not part of one line", shown)
		}
		if hash := (Hasher{}).LineHash(span); !strings.Contains(hash, ":") {
			t.Fatalf("the hash is %q", hash)
		}
	})
}
