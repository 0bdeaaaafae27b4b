package protocol

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

var sound = map[Type]string{
	ToolResult1: `{"content": [{"type": "text", "text": "a", "annotations": {"priority": 1, "audience": ["user"]}},
		{"type": "resource", "resource": {"uri": "a:b", "text": "a"}}, {"type": "resource_link", "uri": "a:b", "name": "b"}], "structuredContent": {}, "isError": false}`,
	PromptResult: `{"messages": [{"role": "user", "content": {"type": "text", "text": "a"}}]}`,
	Greeting:     `{"serverInfo": {"name": "a", "version": "1", "icons": [{"src": "https://a.example", "theme": "dark"}]}, "capabilities": {"tools": {"listChanged": true}}}`,
}

func parse(text string) *jsontree.Value { return manifest.Parse(&source.File{Text: text}).Get() }

func nodesOf(value *jsontree.Value) []*jsontree.Value {
	nodes := []*jsontree.Value{value}
	for _, item := range value.Items {
		nodes = append(nodes, nodesOf(item)...)
	}
	for _, member := range value.Members {
		nodes = append(nodes, nodesOf(member.Value)...)
	}
	return nodes
}

// On values that are wholly known, the checker is a validator. What is unknown is never the cause of a violation.
func TestAgreesWithAValidator(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("mem:///protocol", strings.NewReader(schemaText)); err != nil {
		t.Fatal(err)
	}
	others := []string{`null`, `7`, `true`, `"user"`, `"text"`, `[]`, `{}`, `[{}]`}
	for name, text := range sound {
		validator := compiler.MustCompile("mem:///protocol#/$defs/" + string(name))
		seeded.Check(t, func(t *rapid.T) {
			value := parse(text)
			node := rapid.SampledFrom(nodesOf(value)).Draw(t, "node")
			*node = *parse(rapid.SampledFrom(others).Draw(t, "other"))
			var decoded any
			if err := json.Unmarshal([]byte(value.JSON()), &decoded); err != nil {
				t.Fatal(err)
			}
			if refused, err := Having(name.Check(value), Refused), validator.Validate(decoded); (len(refused) == 0) != (err == nil) {
				t.Fatalf("%s: the checker finds %v, and the validator %v", value.JSON(), refused, err)
			}
			*node = jsontree.Value{Kind: jsontree.Unknown}
			if found := name.Check(value); len(found) > 0 {
				t.Fatalf("an unknown value gives %v", found)
			}
		})
	}
}

func TestAnOutputSchemaThatHoldsItselfEnds(t *testing.T) {
	schema := parse(`{"type": "object", "anyOf": [{"$ref": "#"}, {"$ref": "#"}], "properties": {"n": {"type": "number"}}}`)
	if found := (Call{}).CheckOutput(schema, behavior.Value{lift(parse(`{"n": 1}`), maxDepth)}); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestTables(t *testing.T) {
	for method := range capabilities {
		if !IsRequest(method) {
			t.Errorf("the SDK has no method %q", method)
		}
	}
	for _, listed := range Lists {
		if listed.schema() == nil {
			t.Errorf("the schema has no type %q", listed)
		}
	}
	if exports, _ := PackageOf("@modelcontextprotocol/sdk").Exports("@modelcontextprotocol/sdk/server/mcp.js"); !slices.Contains(exports, "McpServer") {
		t.Errorf("server/mcp.js exports %q", exports)
	}
}
