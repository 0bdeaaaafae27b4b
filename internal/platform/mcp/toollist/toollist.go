// Package toollist reads a saved answer to tools/list: the definitions of a server whose code is not at hand.
package toollist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// NoCode is what every report says of a saved list.
const NoCode = "a saved list has no code, so what its tools do was not checked"

var resultKeys = []string{"tools", "nextCursor", "_meta", "resultType", "ttlMs", "cacheScope"}

// Is reports whether a document is a JSON-RPC response, its result, or the array of tools alone.
// One that does not parse is known by its words.
func Is(document *manifest.Document) bool {
	root := document.Root
	if root == nil {
		text := document.File.Text
		return strings.Contains(text, `"jsonrpc"`) || strings.Contains(text, `"tools"`) && !strings.Contains(text, `"packages"`)
	}
	hasSchema := func(tool *jsontree.Value) bool { return tool.Get("inputSchema") != nil }
	isForeign := func(member jsontree.Member) bool { return !slices.Contains(resultKeys, member.Key) }
	return root.Get("jsonrpc") != nil || root.Get("result", "tools") != nil ||
		root.Get("tools") != nil && !slices.ContainsFunc(root.Members, isForeign) ||
		slices.ContainsFunc(cmp.Or(root.Get("tools"), root).Elements(), hasSchema)
}

// Read returns the tools, as those of a server that lists them by hand.
func Read(document *manifest.Document) *model.Code {
	code := &model.Code{}
	if document.Root == nil {
		code.Gaps = []model.Gap{{Cause: model.SyntaxError, Message: "the file does not parse", Span: document.Err.Span}}
		return code
	}
	result := cmp.Or(document.Get("result"), document.Root)
	tools := cmp.Or(result.Get("tools"), result)
	if tools.Kind != jsontree.Array {
		code.Gaps = []model.Gap{{
			Cause: model.Undetermined, Span: manifest.Opening(cmp.Or(document.Get("error"), tools)),
			Message: `the file holds no array of "tools"`, Help: "save the server's answer to tools/list",
		}}
	}
	if cursor := result.Member("nextCursor"); cursor.Value.Str() != "" {
		code.Gaps = append(code.Gaps, model.Gap{
			Cause: model.Undetermined, Span: cursor.KeySpan,
			Message: "the list goes on in another page, whose tools were not checked", Help: `join the "tools" of all pages in one file`,
		})
	}
	for _, tool := range tools.Elements() {
		code.Definitions = append(code.Definitions, &model.Definition{
			Platform: model.MCP, Kind: model.Tool, Name: tool.Get("name"), Description: tool.Get("description"), Fields: tool,
			Schema: written(tool.Get("inputSchema")), SchemaKey: "inputSchema", Output: written(tool.Get("outputSchema")),
			Converter: schema.AsWritten, Passing: model.AsRequest, Via: "tools/list",
			Span: tool.Get("name").Where().Or(manifest.Opening(tool)), Registration: manifest.Opening(tool),
		})
	}
	return code
}

func written(value *jsontree.Value) *schema.Node {
	if !value.Truthy() {
		return nil
	}
	return &schema.Node{Kind: schema.JSON, Span: value.Span, Value: value}
}
