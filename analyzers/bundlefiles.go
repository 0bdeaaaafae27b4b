package analyzers

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A BundleFile is a script or the icon that a bundle's manifest names.
type BundleFile struct {
	Name   string
	Span   source.Span
	IsIcon bool
	// IsAbsent says that it is neither there nor, in a folder, something that a build may write.
	IsAbsent bool
	IsNotPNG bool
}

const pngSignature = "\x89PNG\r\n\x1a\n"

// BundleFiles lists each such file once.
var BundleFiles = Share("bundlefiles", "follow the paths in a bundle's manifest", func(pass *analysis.Pass) []BundleFile {
	pkg, document := Input.Of(pass), BundleManifest.Of(pass).Document
	if document == nil {
		return nil
	}
	var found []BundleFile
	layout := entry.NewLayout(pkg.Files, ".")
	addScript := func(value *jsontree.Value, name string) {
		name = path.Clean(strings.NewReplacer("${/}", "/", "${pathSeparator}", "/", `\`, "/").Replace(name))
		if !role.IsScript(name) || strings.Contains(name, "${") || slices.ContainsFunc(found, func(f BundleFile) bool { return f.Name == name }) {
			return
		}
		_, isBuilt := layout.Find(name)
		isBuilt = isBuilt || layout.IsOutput(name) && !pkg.Files.IsDir(path.Dir(name)) || strings.HasPrefix(name, "node_modules/")
		found = append(found, BundleFile{Name: name, Span: value.Span, IsAbsent: !pkg.Files.IsFile(name) && (pkg.Options.Bundle || !isBuilt)})
	}
	addScript(mcpb.NodeEntry(document), mcpb.NodeEntry(document).Str())
	for _, launch := range mcpb.Launches(document.Root) {
		for _, argument := range launch.Get("args").Elements() {
			if rest, isInside := strings.CutPrefix(argument.Str(), "${__dirname}"); isInside {
				addScript(argument, "."+rest)
			}
		}
	}
	if icon := document.Get("icon"); icon.Str() != "" && !isRemote(icon.Text) && !strings.ContainsAny(icon.Text[:1], "/$") {
		file, err := pkg.Files.Read(icon.Text)
		isNotPNG := err == nil && !strings.HasPrefix(file.Text, pngSignature) && !strings.HasPrefix(file.Text, "version https://git-lfs")
		found = append(found, BundleFile{Name: icon.Text, Span: icon.Span, IsIcon: true, IsAbsent: !pkg.Files.IsFile(icon.Text), IsNotPNG: isNotPNG})
	}
	return found
}, BundleManifest)
