package manifest_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func parse(text string) *manifest.Document {
	return manifest.Parse(&source.File{Path: "test.json", Text: text})
}

func TestEditsKeepTheFormat(t *testing.T) {
	type document = *manifest.Document
	yes, list := jsontree.NewBool(true), parse(`["x","y"]`).Root
	for name, test := range map[string]struct {
		before string
		edit   func(document) []source.Edit
		after  string
	}{
		"set with tabs and CRLF": {
			"{\r\n\t\"a\": 1\r\n}",
			func(d document) []source.Edit { return manifest.Set(d.Root, list, "b", "c") },
			"{\r\n\t\"a\": 1,\r\n\t\"b\": {\r\n\t\t\"c\": [\"x\", \"y\"]\r\n\t}\r\n}",
		},
		"set in a one-line object": {
			"{\n  \"a\": { \"b\": 1 }\n}\n",
			func(d document) []source.Edit { return manifest.Set(d.Root, yes, "a", "c", "d") },
			"{\n  \"a\": { \"b\": 1, \"c\": { \"d\": true } }\n}\n",
		},
		"set in an empty object": {
			"{\n    \"a\": {}\n}\n",
			func(d document) []source.Edit { return manifest.Set(d.Root, yes, "a", "b") },
			"{\n    \"a\": {\n        \"b\": true\n    }\n}\n",
		},
		"set through a scalar, minified": {
			`{"a":true}`,
			func(d document) []source.Edit { return manifest.Set(d.Root, list, "a", "b") },
			`{"a":{"b":["x","y"]}}`,
		},
		"insert": {
			"{\n  \"a\": 1,\n  \"c\": 3\n}",
			func(d document) []source.Edit { return manifest.InsertAfter(d.Root, "a", "b", yes) },
			"{\n  \"a\": 1,\n  \"b\": true,\n  \"c\": 3\n}",
		},
		"append": {
			"[\n  1\n]",
			func(d document) []source.Edit { return manifest.Append(d.Root, yes, yes) },
			"[\n  1,\n  true,\n  true\n]",
		},
		"rename": {
			`{ "a" : 1 }`,
			func(d document) []source.Edit { return manifest.Rename(d.Root.Member("a"), "b") },
			`{ "b" : 1 }`,
		},
		"remove the first": {
			"{\n  \"a\": 1,\n  \"b\": 2\n}",
			func(d document) []source.Edit { return manifest.Remove(d.Root, "a") },
			"{\n  \"b\": 2\n}",
		},
		"remove the last": {
			"{\n  \"a\": 1,\n  \"b\": 2\n}",
			func(d document) []source.Edit { return manifest.Remove(d.Root, "b") },
			"{\n  \"a\": 1\n}",
		},
		"remove the only one": {
			"{\n  \"a\": 1\n}",
			func(d document) []source.Edit { return manifest.Remove(d.Root, "a") },
			"{}",
		},
		"remove after a comment": {
			"[1, // one\n2]",
			func(d document) []source.Edit { return manifest.RemoveAt(d.Root, 1) },
			"[1 // one\n]",
		},
		"remove comments": {
			"// top\r\n{\r\n  // own line\r\n  /* a */ \"a\": 1 // beside\r\n}",
			document.RemoveComments,
			"{\r\n  \"a\": 1\r\n}",
		},
	} {
		d := parse(test.before)
		if got := d.File.Apply(test.edit(d)); got != test.after {
			t.Errorf("%s: got %q, want %q", name, got, test.after)
		}
	}
}

// jsonText draws a value with any spacing, and with comments and trailing commas when loose.
func jsonText(t *rapid.T, depth int, loose bool) string {
	gaps := []string{"", " ", "\n  ", "\r\n\t"}
	if loose {
		gaps = append(gaps, " /* , */ ", " // ,\n")
	}
	gap := func() string { return rapid.SampledFrom(gaps).Draw(t, "gap") }
	brackets := rapid.SampledFrom([]string{"{}", "[]", ""}).Draw(t, "brackets")
	if depth == 0 || brackets == "" {
		return rapid.SampledFrom([]string{"1", "-2.5e3", "null", "true", `"é\n"`, `"//,"`}).Draw(t, "scalar")
	}
	var elements []string
	for _, key := range []string{`"a"`, `"b"`, `"c"`}[:rapid.IntRange(0, 3).Draw(t, "size")] {
		element := gap() + jsonText(t, depth-1, loose) + gap()
		if brackets == "{}" {
			element = gap() + key + gap() + ":" + element
		}
		elements = append(elements, element)
	}
	if loose && len(elements) > 0 && rapid.Bool().Draw(t, "trailing comma") {
		elements = append(elements, "")
	}
	return brackets[:1] + strings.Join(elements, ",") + gap() + brackets[1:]
}

func TestEditingTextEqualsEditingTheTree(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		loose := rapid.Bool().Draw(t, "loose")
		d, value := parse(jsonText(t, 3, loose)), parse(jsonText(t, 2, false)).Root
		target := d.Root
		if inner := target.Get("b"); inner != nil && rapid.Bool().Draw(t, "descend") {
			target = inner
		}
		var edits []source.Edit
		key := rapid.SampledFrom([]string{"a", "b", "c", "new"}).Draw(t, "key")
		switch operation := rapid.IntRange(0, 3).Draw(t, "operation"); {
		case operation == 0:
			edits = d.RemoveComments()
		case operation == 1 && target.Kind == jsontree.Object:
			edits = manifest.Set(target, value, key)
			target.Set(key, value)
		case operation == 1 && target.Kind == jsontree.Array:
			edits = manifest.Append(target, value)
			target.Items = append(target.Items, value)
		case operation == 2 && target.Kind == jsontree.Object:
			edits = manifest.Remove(target, key)
			target.Set(key, nil)
		case operation == 2 && len(target.Items) > 0:
			index := rapid.IntRange(0, len(target.Items)-1).Draw(t, "index")
			edits = manifest.RemoveAt(target, index)
			target.Items = slices.Delete(target.Items, index, index+1)
		default:
			edits = manifest.Replace(target, value)
			*target = *value
		}
		after := parse(d.File.Apply(edits))
		if after.Root.JSON() != d.Root.JSON() || after.Err != nil || !loose && len(after.TrailingCommas) > 0 {
			t.Fatalf("%q became %q, want %s", d.File.Text, after.File.Text, d.Root.JSON())
		}
	})
}
