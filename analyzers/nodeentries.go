package analyzers

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A NodeEntry is a file that plain Node starts or loads, and not tsx, Bun, Deno or a Worker's runtime.
type NodeEntry struct {
	Path string       // as declared
	File *source.File // its source, or itself
	// Command is where "bin" names it, or nowhere.
	Command source.Span
}

// NodeEntries are a plugin's entry, the commands, the "start" script and a bundle's entry point.
var NodeEntries = Share("nodeentries", "find the files that Node starts", func(pass *analysis.Pass) []NodeEntry {
	pkg, packageJSON := Input.Of(pass), PackageJSON.Of(pass)
	layout := entry.NewLayout(pkg.Files, ".")
	var entries []NodeEntry
	add := func(declared string, command source.Span) {
		declared = path.Clean(declared)
		name, _ := layout.Find(declared)
		if slices.ContainsFunc(Code.Of(pass).Sources, func(file *source.File) bool { return file.Path == declared }) {
			name = declared // it is the build that is being judged
		}
		file, err := pkg.Files.Read(name)
		if err != nil || role.IsTypeScript(declared) {
			return
		}
		first := file.Line(1).Text()
		getsShebang := !strings.HasPrefix(first, "#!") && name != declared && packageJSON.Get("scripts", "build") != nil // from the bundler
		if !command.IsValid() || node.IsPlainCommand(first) || getsShebang {
			entries = append(entries, NodeEntry{Path: declared, File: file, Command: command})
		}
	}
	if pkg.Platforms.Has(model.Weavetab) {
		add(PluginEntry.Of(pass).Path, source.Span{})
	}
	bundle := BundleManifest.Of(pass)
	if script := mcpb.NodeEntry(bundle.Document); script != nil && bundle.Get("server", "mcp_config", "command").Str() == "node" {
		add(script.Text, source.Span{})
	}
	if pkg.Options.Bundle {
		return entries
	}
	for _, bin := range pack.Bins(packageJSON.Get()) {
		add(bin.File, bin.Span)
	}
	for _, command := range pack.Commands(packageJSON.Get("scripts"), "start") {
		for i, word := range command {
			if role.IsScript(word) && node.IsPlainCommand(strings.Join(command[:i], " ")) && !strings.Contains(packageJSON.Get("scripts", "start").Str(), "NODE_OPTIONS") {
				add(word, source.Span{})
			}
		}
	}
	return entries
}, Code, PackageJSON, PluginEntry, BundleManifest)
