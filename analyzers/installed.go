package analyzers

import (
	"fmt"
	"path"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/toollist"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// MaxDocument is the size in bytes of the largest configuration or saved list that is read.
const MaxDocument = 16 << 20

// maxTOML is in bytes. The time to look for a repeated key grows faster than the file.
const maxTOML = 1 << 20

// A Document is a file that is linted by itself: a client's configuration, or a saved list of tools.
type Document struct {
	*manifest.Document
	Config *client.Config // nil for a list
}

// OpenDocument returns nil for a file that is neither. Its path has forward slashes.
func OpenDocument(at string, file *source.File) *Document {
	parse, limit := manifest.Parse, MaxDocument
	if path.Ext(at) == ".toml" {
		parse, limit = manifest.ParseTOML, maxTOML
	}
	var document *manifest.Document
	if len(file.Text) > limit {
		file = &source.File{Path: file.Path, Text: file.Text[:maxTOML]} // enough to tell what it is
		tooLarge := &manifest.SyntaxError{Span: file.Span(0, 0), Message: fmt.Sprintf("it is larger than the limit of %d MiB", limit>>20), IsLimit: true}
		document = &manifest.Document{File: file, Err: tooLarge}
	} else {
		document = parse(file)
	}
	if config := client.ReadConfig(at, document); config != nil {
		return &Document{document, config}
	}
	if path.Ext(at) != ".toml" && toollist.Is(document) {
		return &Document{Document: document}
	}
	return nil
}

// Platform returns which of the two it is.
func (d *Document) Platform() model.Platform {
	if d.Config != nil {
		return model.Client
	}
	return model.ToolList
}

// Set is the servers of a client's configuration, or the plugins in Weavetab's folder. It is empty for a package.
var Set = Share("set", "describe what is installed together", func(pass *analysis.Pass) *installed.Set {
	switch pkg := Input.Of(pass); pkg.Platforms {
	case model.Client:
		return installed.OfConfig(pkg.Document.Config, pkg.Options.Members)
	case model.Plugins:
		return installed.OfPlugins(pkg.Files, pkg.Options.Members)
	default:
		return &installed.Set{}
	}
})
