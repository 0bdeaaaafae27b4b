package lint

import (
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// identify returns what the files are, and the document if they are one.
func identify(fsys *files.FS, options analyzers.Options) (model.Platform, *analyzers.Document) {
	switch {
	case options.Document != "":
		if file, err := fsys.Read(path.Base(options.Document)); err == nil {
			if document := analyzers.OpenDocument(options.Document, file); document != nil {
				return document.Platform(), document
			}
		}
		return 0, nil
	case installed.IsPluginsFolder(fsys):
		return model.Plugins, nil
	case len(options.Scripts) > 0:
		return detect.Platforms(fsys) | model.MCP, nil
	default:
		return detect.Platforms(fsys), nil
	}
}

// leads returns one for each member of a configuration. It is empty for a server that is not to be read.
func (l *run) leads() (leads []installed.Lead) {
	if l.pkg.Platforms != model.Client {
		return nil
	}
	for _, m := range installed.OfConfig(l.pkg.Document.Config, nil).Members {
		lead := installed.Lead{Scope: m.Scope(), Cwd: m.Server.Value.Get("cwd").Str()}
		if !m.Off {
			lead.Launch = m.Server.Launch
		}
		leads = append(leads, lead)
	}
	return leads
}
