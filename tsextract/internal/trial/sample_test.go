package trial

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func samplesOf(schema string) (written []string) {
	for _, sample := range samples(manifest.Parse(&source.File{Text: schema}).Get()) {
		written = append(written, sample.JSON())
	}
	return written
}

func TestSamples(t *testing.T) {
	const schema = `{"type": "object", "required": ["size"], "properties": {
		"size": {"enum": ["s", "m", "l"]}, "tags": {"type": "array", "items": {"type": "string"}}, "id": {"type": "string", "pattern": "^\\d+$"}}}`
	want := `{"size":"s","tags":["a","a"]} {"size":"s"} {"size":"m","tags":["a","a"]} {"size":"l","tags":["a","a"]}`
	if got := strings.Join(samplesOf(schema), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// drawSchema returns a JSON Schema that may well allow nothing.
func drawSchema(t *rapid.T, depth int) map[string]any {
	schema := map[string]any{}
	maybe := func(keyword string, values ...any) {
		if rapid.Bool().Draw(t, keyword) {
			schema[keyword] = rapid.SampledFrom(values).Draw(t, keyword)
		}
	}
	kinds := []string{"string", "integer", "number", "boolean", "enum", "$ref", "anyOf", "oneOf", "array", "object"}
	kind := "object"
	if depth > 0 {
		kind = rapid.SampledFrom(kinds[:len(kinds)-4*(depth/3)]).Draw(t, "kind")
	}
	schema["type"] = kind
	switch kind {
	case "string":
		maybe("minLength", 0, 3, 500)
		maybe("maxLength", 0, 2, 40)
		maybe("pattern", "^a+$", `\d`)
		maybe("format", "date", "email", "uuid", "ipv4")
		maybe("default", "", "seven")
	case "integer", "number":
		for _, keyword := range []string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "default"} {
			maybe(keyword, -3, 0, 0.5, 2, 10)
		}
	case "enum":
		return map[string]any{"enum": []any{"a", 1, nil}}
	case "$ref":
		return map[string]any{"$ref": "#"}
	case "anyOf", "oneOf":
		return map[string]any{kind: []any{drawSchema(t, depth+1), drawSchema(t, depth+1)}}
	case "array":
		schema["items"] = drawSchema(t, depth+1)
		maybe("minItems", 0, 1, 3, 500)
		maybe("maxItems", 0, 1, 5)
		maybe("uniqueItems", true)
	case "object":
		schema["properties"] = map[string]any{"a": drawSchema(t, depth+1), "b": drawSchema(t, depth+1)}
		maybe("required", []string{"a"}, []string{"a", "b"}, []string{"c"})
	}
	return schema
}

// A low-level server validates nothing, so a sample that its schema refuses could make a sound handler throw.
func TestEverySampleIsAllowed(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		written, _ := json.Marshal(drawSchema(t, 0))
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat = true
		if err := compiler.AddResource("schema.json", strings.NewReader(string(written))); err != nil {
			t.Fatal(err)
		}
		for _, sample := range samplesOf(string(written)) {
			var value any
			if err := json.Unmarshal([]byte(sample), &value); err != nil {
				t.Fatal(err)
			}
			if err := compiler.MustCompile("schema.json").Validate(value); err != nil {
				t.Fatalf("%s refuses %s: %v", written, sample, err)
			}
		}
	})
}
