package jsontree_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func written(literal, text string) *jsontree.Value {
	file := &source.File{Text: "x = " + literal}
	return &jsontree.Value{Kind: jsontree.String, Text: text, Span: file.Span(len("x = "), len(file.Text))}
}

func TestSpanOf(t *testing.T) {
	for _, test := range []struct{ literal, text, part, want string }{
		{`"a\nb\"c"`, "a\nb\"c", "b\"", `b\"`},
		{`"\ud83d\udcdd \u00e9!"`, "📝 é!", "é", `\u00e9`},
		{`'\u{1F4DD}\x41b'`, "📝Ab", "b", "b"},
		{"`a\r\nb\\\nc`", "a\nbc", "c", "c"},
		{"plain text", "plain text", "text", "text"},
		{"`a${b}c`", "axc", "c", "`a${b}c`"},
		{"TEXT", "elsewhere", "where", "TEXT"},
	} {
		start := strings.Index(test.text, test.part)
		if got := written(test.literal, test.text).SpanOf(start, start+len(test.part)).Text(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.literal, got, test.want)
		}
	}
}

func FuzzSpanOf(f *testing.F) {
	f.Add(`"a\u{41}\ud83d\udcdd\n"`, "aA📝\n", uint8(1), uint8(6))
	f.Fuzz(func(t *testing.T, literal, text string, start, length uint8) {
		from := min(int(start), len(text))
		value := written(literal, text)
		if span := value.SpanOf(from, min(from+int(length), len(text))); !value.Span.Contains(span) || span.Start > span.End {
			t.Fatalf("[%d, %d) is not in the literal", span.Start, span.End)
		}
	})
}
