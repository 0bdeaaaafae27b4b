package analyzers

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Descriptor is a file through which an MCP server reaches users by a way other than npm.
type Descriptor struct {
	*manifest.Document // nil when the package has no such file
	// RewrittenBy is where a script of the release names the file, if that script also edits files.
	// What is published may then differ from what is linted.
	RewrittenBy source.Span
}

// ServerJSON is the server's entry in the MCP registry.
var ServerJSON = descriptor("serverjson", registry.Find, func(options Options) bool { return !options.Tarball })

// BundleManifest is the manifest of the server's MCP bundle.
var BundleManifest = descriptor("bundlemanifest", mcpb.Find, func(options Options) bool { return !options.Tarball || options.Bundle })

// descriptor passes over a copy that merely came along in an archive, where nothing reads it.
func descriptor(name string, find func(*files.FS) *manifest.Document, isRead func(Options) bool) Shared[Descriptor] {
	return Share(name, "find and parse the "+name, func(pass *analysis.Pass) Descriptor {
		pkg := Input.Of(pass)
		if !pkg.Platforms.Has(model.MCP) || !isRead(pkg.Options) {
			return Descriptor{}
		}
		found := Descriptor{Document: find(pkg.Files)}
		if found.Document != nil && !pkg.Options.Tarball {
			found.RewrittenBy = rewriterOf(pkg.Files, found.File.Path)
		}
		return found
	})
}

var (
	releaseFolders = []string{".github/workflows", "scripts", "../.github/workflows", "../../.github/workflows"}
	releaseFiles   = []string{"package.json", "Makefile", "release-please-config.json", ".releaserc", ".releaserc.json", ".release-it.json"}
	editors        = []string{"jq ", "sed ", "writeFile", "writeTextFile", "json.dump", "extra-files", "bumper"}
)

func rewriterOf(pkg *files.FS, name string) source.Span {
	scripts := slices.Clone(releaseFiles)
	for _, folder := range releaseFolders {
		entries, _ := pkg.List(folder) // most packages have no such folder
		for _, entry := range entries {
			scripts = append(scripts, path.Join(folder, entry.Name()))
		}
	}
	for _, script := range scripts {
		file, err := pkg.Read(script)
		if err != nil {
			continue
		}
		isEditor := func(editor string) bool { return mentionIn(file, editor).IsValid() }
		if at := mentionIn(file, name); at.IsValid() && slices.ContainsFunc(editors, isEditor) {
			return at
		}
	}
	return source.Span{}
}

// mentionIn returns the first place of a text outside a file's comments. A file that is not JavaScript is
// taken for YAML, a Makefile or a shell script.
func mentionIn(file *source.File, text string) source.Span {
	if role.IsScript(file.Path) {
		for token := range js.Of(file).Containing(text, js.Name, js.String, js.Template) {
			if !token.IsUnused() {
				start := token.Span().Start + strings.Index(token.Text(), text)
				return file.Span(start, start+len(text))
			}
		}
		return source.Span{}
	}
	start := 0
	for line := range strings.Lines(file.Text) {
		if at := strings.Index(line, text); at >= 0 && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return file.Span(start+at, start+at+len(text))
		}
		start += len(line)
	}
	return source.Span{}
}
