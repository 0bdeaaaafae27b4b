// Package mcpb judges the manifest of an MCP bundle as mcpb 2.1.2 does.
package mcpb

import (
	"cmp"
	_ "embed" // the schema
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// FileName is that of the manifest, at the root of the bundle.
const FileName = "manifest.json"

//go:embed manifest.schema.json
var schemaText string

var schema = manifest.NewSchema(schemaText)

// additions are the keys that earlier versions of the format refuse.
var additions = []struct{ key, since string }{{"privacy_policies", "0.2"}, {"icons", "0.3"}, {"localization", "0.3"}, {"_meta", "0.3"}}

// foreignKeys are those of the other files of this name: a web app's, a browser extension's, an Obsidian plugin's.
var foreignKeys = []string{"start_url", "short_name", "background", "content_scripts", "action", "minAppVersion"}

// packsHere matches a script that packs or validates the package's own folder.
var packsHere = lazy.Regexp(`\b(mcpb|dxt)(@\S+)? (pack|validate)( \.| manifest\.json|"| *&&)`)

// Find returns the package's manifest.json, or nil if it has none or uses the name for something else.
func Find(pkg *files.FS) *manifest.Document {
	document := pkg.JSON(FileName)
	if document == nil {
		return nil
	}
	hasVersion := strings.HasPrefix(document.Get("manifest_version").Str(), "0.") || document.Get("dxt_version") != nil
	if hasVersion || strings.Contains(document.File.Text, `"mcp_config"`) || document.Get("server", "entry_point") != nil {
		return document
	}
	// A manifest of quite the wrong shape is known only by the script that packs it.
	packageJSON, err := pkg.Read("package.json")
	if err != nil || slices.ContainsFunc(foreignKeys, func(key string) bool { return document.Get(key) != nil }) || !packsHere().MatchString(packageJSON.Text) {
		return nil
	}
	return document
}

// NodeEntry returns the path of the script that starts the server, or nil unless Node runs it.
func NodeEntry(document *manifest.Document) *jsontree.Value {
	if entry := document.Get("server", "entry_point"); entry.Str() != "" && document.Get("server", "type").Str() == "node" {
		return entry
	}
	return nil
}

// Validate returns the faults for which mcpb refuses a manifest, other than those of its icon's file.
func Validate(root *jsontree.Value) []manifest.Violation {
	if root.Type() != jsontree.Object {
		return nil
	}
	violations := schema.Validate(root)
	version := cmp.Or(root.Get("manifest_version"), root.Get("dxt_version")).Str()
	tooNew := func(violation manifest.Violation, what, since string) {
		if version != "" && version < since {
			violation.Fault, violation.Message = manifest.WrongValue, fmt.Sprintf("%s needs a \"manifest_version\" of %s or later", what, since)
			violations = append(violations, violation)
		}
	}
	for _, addition := range additions {
		if member := root.Member(addition.key); member.Value != nil {
			tooNew(manifest.Violation{Span: member.KeySpan}, fmt.Sprintf("the key %q", addition.key), addition.since)
		}
	}
	if kind := root.Get("server", "type"); kind.Str() == "uv" {
		tooNew(manifest.Violation{Span: kind.Span}, `the type "uv"`, "0.4")
	}
	if old := root.Get("dxt_version"); old.Str() != "" && old.Text != version {
		violations = append(violations, manifest.Violation{Fault: manifest.WrongValue, Span: old.Span, Message: `"dxt_version" differs from "manifest_version"`})
	}
	return violations
}
