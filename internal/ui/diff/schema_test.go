package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func differences(before, after string) []string {
	var found []string
	for _, d := range compareSchemas(manifest.ParseText(before), manifest.ParseText(after)) {
		found = append(found, fmt.Sprintf("%s $%s %s", d.impact, d.path, d.text))
	}
	return found
}

func object(properties string, more ...string) string {
	return strings.Join(append([]string{`{"type": "object", "properties": {` + properties + `}`}, more...), ", ") + "}"
}

func TestCompareSchemas(t *testing.T) {
	const text, number = `{"type": "string"}`, `{"type": "number"}`
	variant := func(kind, size string) string { return object(`"kind": {"const": "` + kind + `"}, "size": ` + size) }
	tree := func(leaf string) string {
		return object(`"name": ` + leaf + `, "children": {"type": "array", "items": {"$ref": "#"}}`)
	}
	for name, test := range map[string]struct{ before, after, want string }{
		"removed":      {object(`"a": ` + text), object(``), `breaking $.a is removed`},
		"new optional": {object(``), object(`"a": ` + text), `addition $.a is new and optional`},
		"new required": {object(``), object(`"a": `+text, `"required": ["a"]`), `breaking $.a is new and required`},
		"now required": {object(`"a": ` + text), object(`"a": `+text, `"required": ["a"]`), `breaking $.a is now required`},
		"now optional": {object(`"a": `+text, `"required": ["a"]`), object(`"a": ` + text), `addition $.a is now optional`},
		"deep enum": {
			object(`"a": {"type": "array", "items": ` + object(`"b": {"enum": ["x", "y"]}`) + `}`),
			object(`"a": {"type": "array", "items": ` + object(`"b": {"enum": ["x", "z"]}`) + `}`),
			`breaking $.a[].b no longer allows "y"; addition $.a[].b now also allows "z"`,
		},
		"retyped":           {text, number, `breaking $ no longer allows strings; addition $ now also allows numbers`},
		"to integer":        {number, `{"type": "integer"}`, `breaking $ no longer allows fractions`},
		"to enum":           {text, `{"type": "string", "enum": ["a"]}`, `breaking $ no longer allows unlisted strings`},
		"not nullable":      {`{"type": ["string", "null"]}`, text, `breaking $ no longer allows null`},
		"tighter":           {`{"type": "string", "maxLength": 9}`, `{"type": "string", "maxLength": 5}`, `breaking $ changes its maximum length from 9 to 5`},
		"looser":            {`{"type": "number", "exclusiveMinimum": 0}`, `{"type": "number", "minimum": 0}`, `addition $ changes its minimum from 0 (exclusive) to 0`},
		"pattern":           {text, `{"type": "string", "pattern": "^a"}`, `breaking $ must now satisfy "pattern": "^a"`},
		"closed":            {object(``), object(``, `"additionalProperties": false`), `breaking $ no longer allows other keys`},
		"record values":     {object(``, `"additionalProperties": {"type": ["string", "null"]}`), object(``, `"additionalProperties": `+text), `breaking $.* no longer allows null`},
		"default":           {`{"type": "number", "default": 1}`, `{"type": "number", "default": 2}`, `compatible $ now defaults to 2`},
		"variant dropped":   {`{"anyOf": [` + variant("a", number) + `,` + variant("b", text) + `]}`, `{"oneOf": [` + variant("b", text) + `]}`, `breaking $ no longer allows objects whose "kind" is "a"`},
		"variant changed":   {`{"anyOf": [` + variant("a", number) + `,` + variant("b", text) + `]}`, `{"anyOf": [` + variant("b", text) + `,` + variant("a", `{"type": "integer"}`) + `]}`, `breaking $.size no longer allows fractions`},
		"recursive":         {tree(`{"type": ["string", "null"]}`), tree(text), `breaking $.name no longer allows null`},
		"nullable respelt":  {`{"type": ["string", "null"]}`, `{"anyOf": [{"type": "null"}, ` + text + `]}`, ``},
		"enum respelt":      {`{"enum": ["a", "b"]}`, `{"anyOf": [{"const": "b"}, {"const": "a"}]}`, ``},
		"tuple respelt":     {`{"type": "array", "items": [` + text + `]}`, `{"type": "array", "prefixItems": [` + text + `]}`, ``},
		"reference inlined": {object(`"a": {"$ref": "#/$defs/t"}`, `"$defs": {"t": `+text+`}`), object(`"a": ` + text), ``},
		"intersection":      {`{"allOf": [` + object(`"a": `+text) + `,` + object(`"b": `+text) + `]}`, object(`"a": ` + text + `, "b": ` + text), ``},
		"Zod 3 to Zod 4":    {`{"type": "integer", "exclusiveMinimum": 0}`, `{"type": "integer", "minimum": 1, "maximum": 9007199254740991}`, ``},
		"reference loop":    {`{"$ref": "#"}`, `{"allOf": [{"$ref": "#"}]}`, ``},
	} {
		if got := strings.Join(differences(test.before, test.after), "; "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestAnExplosiveSchemaIsGivenUpOn(t *testing.T) {
	unions := strings.Repeat(`{"anyOf": [{"minLength": 1}, {"minLength": 2}]},`, 60)
	if got := differences(`{}`, `{"allOf": [`+unions+`{}]}`); len(got) != 1 || !strings.HasPrefix(got[0], "unknown") {
		t.Errorf("got %q", got)
	}
}

func schemas(depth int) *rapid.Generator[string] {
	leaves := rapid.SampledFrom([]string{
		`{}`, `{"type": "string"}`, `{"type": "string", "minLength": 1}`, `{"type": "string", "maxLength": 1}`, `{"enum": ["a", "bb", 1]}`, `{"const": "a"}`,
		`{"type": "number"}`, `{"type": "integer"}`, `{"type": "number", "minimum": 1}`, `{"type": "integer", "exclusiveMaximum": 1}`, `{"type": ["boolean", "null"]}`,
	})
	if depth == 0 {
		return leaves
	}
	inner := schemas(depth - 1)
	return rapid.OneOf(leaves, rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{
			`{"anyOf": [%s, %s]}`, `{"type": "array", "prefixItems": [%s], "items": %s}`,
			object(`"a": %s, "b": %s`), object(`"a": %s, "b": %s`, `"required": ["a"]`),
		}).Draw(t, "form")
		return fmt.Sprintf(form, inner.Draw(t, "first"), inner.Draw(t, "second"))
	}))
}

// A real validator is the judge: a value that only the old schema accepts proves a breaking change.
func TestNoBreakGoesUnreported(t *testing.T) {
	var values []any
	for a := range strings.FieldsSeq(`"" "a" "bb" 0 1 1.5 true null {} []`) {
		for _, form := range []string{`%s`, `[%s]`, `["a", %s]`, `[1, %s]`, `{"a": %s}`, `{"b": %s}`, `{"a": "a", "b": %s}`, `{"a": [%s]}`, `[{"a": %s}]`} {
			var value any
			if err := json.Unmarshal(fmt.Appendf(nil, form, a), &value); err != nil {
				t.Fatal(err)
			}
			values = append(values, value)
		}
	}
	for seed := range 1500 {
		before, after := schemas(2).Example(seed), schemas(2).Example(seed+1)
		if same := differences(before, `{"allOf": [`+before+`]}`); len(same) > 0 {
			t.Errorf("%s differs from itself: %q", before, same)
		}
		if slices.ContainsFunc(differences(before, after), func(d string) bool { return strings.HasPrefix(d, "breaking") }) {
			continue
		}
		was, is := jsonschema.MustCompileString("old.json", before), jsonschema.MustCompileString("new.json", after)
		if i := slices.IndexFunc(values, func(v any) bool { return was.Validate(v) == nil && is.Validate(v) != nil }); i >= 0 {
			t.Errorf("%#v is accepted by\n%s\nand refused by\n%s", values[i], before, after)
		}
	}
}
