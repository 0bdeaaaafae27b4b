// Package registry judges server.json as mcp-publisher and the MCP registry do, as far as that needs
// no network. It follows release 1.8.41 of both.
package registry

import (
	_ "embed" // the schema
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// FileName is that of a server's entry in the registry.
const FileName = "server.json"

//go:embed server.schema.json
var schemaText string

var schema = manifest.NewSchema(schemaText)

// Find returns the package's server.json, or nil if it has none or uses the name for something else.
func Find(pkg *files.FS) *manifest.Document {
	document := pkg.JSON(FileName)
	if document == nil {
		return nil
	}
	isListed := func(key string) bool { return document.Get(key).Type() == jsontree.Array }
	if strings.Contains(document.File.Text, "/server.schema.json") || document.Get("name") != nil && (isListed("packages") || isListed("remotes")) {
		return document
	}
	return nil
}

// NPMPackages returns the entries of "packages" that come from npm.
func NPMPackages(root *jsontree.Value) []*jsontree.Value {
	return slices.DeleteFunc(slices.Clone(root.Get("packages").Elements()), func(entry *jsontree.Value) bool {
		return entry.Get("registryType").Str() != "npm"
	})
}

// Validate returns what is wrong with a server.json. An unknown key is dropped without a word, which
// matters when it was meant for a required one. Any other violation stops the publishing.
func Validate(root *jsontree.Value) []manifest.Violation {
	if root.Type() != jsontree.Object {
		return nil
	}
	// Go's decoder matches keys whatever their case.
	violations := slices.DeleteFunc(schema.Validate(withoutBlanks(root)), func(v manifest.Violation) bool {
		return v.Fault == manifest.UnknownKey && strings.EqualFold(v.Path.Key(), v.Meant)
	})
	return append(violations, semanticViolations(root)...)
}

// textKeys are those under which the publisher takes "" for absent.
var textKeys = []string{
	"name", "title", "description", "version", "websiteUrl", "url", "source", "subfolder", "src",
	"registryType", "registryBaseUrl", "identifier", "fileSha256", "format",
}

// withoutBlanks leaves out the members that are null or blank, which the publisher does not send.
func withoutBlanks(value *jsontree.Value) *jsontree.Value {
	copied := *value
	copied.Items, copied.Members = nil, nil
	for _, item := range value.Items {
		copied.Items = append(copied.Items, withoutBlanks(item))
	}
	for _, member := range value.Members {
		if text, isString := member.Value.AsString(); member.Value.Kind != jsontree.Null && (!isString || text != "" || !slices.Contains(textKeys, member.Key)) {
			member.Value = withoutBlanks(member.Value)
			copied.Members = append(copied.Members, member)
		}
	}
	return &copied
}
