package suppress

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func TestInsert(t *testing.T) {
	const line, markup, jsx, none = "// @\n", "<!-- @ -->\n", "{/* @ */}\n", ""
	for _, c := range []struct{ path, text, want string }{
		{"a.ts", "{\r\n\tHERE }", "\t// @\r\n"},
		{"a.ts", source.BOM + "HERE", line},
		{"a.json", "{\nHERE", none},
		{"a.js", "run(`ls\nHERE ${a}`)", none},
		{"a.js", "run(`ls ${\nHERE}`)", line},
		{"a.js", "run('ls \\\nHERE')", none},
		{"a.js", "/`/.test(a); // `\nHERE", line},
		{"a.js", "#!/usr/bin/env HERE\nrun()", none},
		{"a.tsx", "<p>\n<form name={HERE} />\n</p>", jsx},
		{"a.tsx", "<form\nname={HERE} />", line},
		{"a.jsx", "<p>one\nHERE</p>", none}, // a comment would take the space between the words
		{"a.html", "<script></script>\n  HERE", "  " + markup},
		{"a.html", "<form name=HERE>", markup},
		{"a.html", "<form\nname=HERE>", none},
		{"a.html", "<textarea>\nHERE</textarea>", none},
		{"a.html", "<!-- <script> -->\nHERE", markup},
		{"a.html", "<script>run(`\nHERE`)</script>", none},
		{"a.vue", "<script setup>\nHERE", line},
		{"a.vue", "<p>{{ one +\nHERE }}</p>", none},
	} {
		file := &source.File{Path: c.path, Text: c.text}
		edit, ok := Insert(file, file.LineAt(strings.Index(c.text, "HERE")), "a/b", "why")
		want := strings.ReplaceAll(c.want, "@", Marker+" a/b -- why")
		if ok != (want != none) || ok && (edit.Text != want || !hides(file.Apply([]source.Edit{edit}))) {
			t.Errorf("%s %q: got %q, %t", c.path, c.text, edit.Text, ok)
		}
	}
}
