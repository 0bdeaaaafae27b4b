package manifest_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

var syntaxErrors = map[string]string{
	"":                           "1:1 the file holds no JSON value",
	"{\n  \"a\": 1\n  \"b\": 2}": "2:9 a comma is missing here",
	`{"a": [1, 2`:                `1:7 this "[" is never closed`,
	`{"a": [1}`:                  `1:9 expected "," or "]", but found "}"`,
	`{name: 1}`:                  `1:2 expected a key in double quotes, but found "name"`,
	`{"a": 'b'}`:                 "1:7 expected a value, but found a single quote (JSON has only double quotes)",
	`{“a”: 1}`:                   "1:2 expected a key in double quotes, but found a curly quote (JSON has only straight ones)",
	"{\u00a0}":                   "1:2 expected a key in double quotes, but found the invisible character U+00A0",
	"{\n<<<<<<< HEAD\n}":         "2:1 expected a key in double quotes, but found the marker of a merge conflict",
	`{"a" 1}`:                    `1:6 expected ":" after the key, but found "1"`,
	`{"📝": 1.0.0}`:               `1:8 expected a value, but found "1.0.0"`,
	`[1,,2]`:                     `1:4 expected a value, but found ","`,
	"[\"a\nb\"]":                 `1:2 this string is not closed on its line (a line break is written \n)`,
	"[\"a\tb\"]":                 `1:4 a string cannot hold the control character U+0009 (it is written \u0009)`,
	`["dist\index.js"]`:          `1:7 JSON has no such escape (a backslash is written \\)`,
	`["C:\users"]`:               `1:5 \u needs four hexadecimal digits (a backslash is written \\)`,
	`{} /* open`:                 "1:4 this comment is never closed",
	`{} }`:                       `1:4 expected the end of the file, but found "}"`,
	strings.Repeat("[", 1000):    "1:201 arrays and objects nest deeper than the limit of 200",
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range syntaxErrors {
		d := parse(text)
		if d.Err == nil || d.Root != nil {
			t.Errorf("%.40q parses", text)
			continue
		}
		at := d.File.Position(d.Err.Span.Start)
		if got := fmt.Sprintf("%d:%d %s", at.Line, at.Column, d.Err.Message); got != want {
			t.Errorf("%.40q: got %s, want %s", text, got, want)
		}
	}
}

func TestUntidyFilesAreRead(t *testing.T) {
	d := parse(source.BOM + "{ // one\n \"a\": 0, \"a\": [1, /* two */ ], } // three")
	if got := d.Root.JSON(); got != `{"a":[1]}` || len(d.Comments) != 3 || len(d.TrailingCommas) != 2 || len(d.Duplicates()) != 1 {
		t.Errorf("got %s, with %d comments and %d trailing commas", got, len(d.Comments), len(d.TrailingCommas))
	}
}

// FuzzParse holds the parser to encoding/json, before and after the untidy parts are removed.
func FuzzParse(f *testing.F) {
	for text := range syntaxErrors {
		f.Add(text)
	}
	f.Add(`{"a": [1e3, -0.5, "\ud83d\udcdd\/", null, true,], /* b */ "b": {}} // c`)
	f.Fuzz(func(t *testing.T, text string) {
		d := parse(text)
		if d.Err != nil {
			_ = d.Err.Span.Text() // panics when the span is not in the file
			if json.Valid([]byte(text)) && strings.Count(text, "[")+strings.Count(text, "{") <= manifest.MaxDepth {
				t.Fatalf("valid JSON is refused: %s", d.Err)
			}
			return
		}
		edits := append(d.RemoveComments(), d.RemoveTrailingCommas()...)
		tidy := []byte(strings.TrimPrefix(d.File.Apply(edits), source.BOM))
		if !json.Valid(tidy) {
			t.Fatalf("%q is accepted", tidy)
		}
		var got, want any
		if json.Unmarshal(tidy, &want) == nil && (json.Unmarshal([]byte(d.Root.JSON()), &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("read as %s", d.Root.JSON())
		}
	})
}
