package inventory

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func TestDigest(t *testing.T) {
	of := func(text string) string { return digest([]*source.File{{Path: "a.js", Text: text}}) }
	original := of("function f() {\n  return `a\nb // c`;\n}\n")
	for text, isSame := range map[string]bool{
		source.BOM + "function f() {\r\n  return `a\r\nb // c`;\r\n}\r\n": true,
		"// F.\nfunction f() { /* f */\n\n\treturn `a\nb // c`;\n}":       true,
		"function f() {\n  return `a\nb // d`;\n}\n":                      false,
		"function f() {\n  return\n`a\nb // c`;\n}\n":                     false,
	} {
		if (of(text) == original) != isSame {
			t.Errorf("%q: want the same digest: %t", text, isSame)
		}
	}
}
