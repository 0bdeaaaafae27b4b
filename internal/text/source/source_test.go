package source

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
)

func TestPositionsRoundTrip(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "\t", "é", "語", "😀", "\xff", "\n", "\r\n"})).Draw(t, "pieces")
		bom := rapid.SampledFrom([]string{"", BOM}).Draw(t, "bom")
		file := &File{Text: bom + strings.Join(pieces, "")}
		offset, want := len(bom), Position{Line: 1, Column: 1}
		for _, piece := range append(pieces, "") {
			if got := file.Position(offset); got != want {
				t.Fatalf("Position(%d) = %v, want %v", offset, got, want)
			}
			if got := file.Offset(want); got != offset {
				t.Fatalf("Offset(%v) = %d, want %d", want, got, offset)
			}
			offset += len(piece)
			want.Column += UTF16Len(piece)
			if strings.HasSuffix(piece, "\n") {
				want = Position{Line: want.Line + 1, Column: 1}
			}
		}
	})
}
