package analyzers

import (
	"path"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/toollist"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// Code is what evaluating the package's code recovered. That is its source where there is one, but an
// installed package is judged by the files that will run.
var Code = Share("code", "evaluate the package's code", func(pass *analysis.Pass) *model.Code {
	pkg := Input.Of(pass)
	if pkg.Build != nil {
		return pkg.Build
	}
	code := extract(pass, pkg.Options.Installed)
	// That a tarball lacks its build is a finding of package/not-built, and its source can still be checked.
	if pkg.Options.Tarball && len(code.Sources) == 0 && slices.ContainsFunc(code.Gaps, func(gap model.Gap) bool { return gap.Cause == model.NoEntry }) {
		return extract(pass, false)
	}
	return code
}, Manifest, PackageJSON)

func extract(pass *analysis.Pass, built bool) *model.Code {
	pkg := Input.Of(pass)
	if pkg.Options.Aborted != "" {
		return &model.Code{Gaps: []model.Gap{{Cause: model.LimitReached, Message: pkg.Options.Aborted}}}
	}
	switch {
	case pkg.Platforms == model.ToolList:
		return toollist.Read(pkg.Document.Document)
	case pkg.Platforms == model.Client && pkg.Document.Err != nil:
		return &model.Code{Gaps: []model.Gap{{Cause: model.SyntaxError, Message: "the file does not parse", Span: pkg.Document.Err.Span}}}
	case pkg.Platforms.Has(model.NoPackage):
		return &model.Code{}
	}
	start := tsextract.Start{Env: pkg.Config.Env(), Args: pkg.Config.Args()}
	for _, named := range pkg.Config.Entries(pkg.Files) {
		start.Entries = append(start.Entries, entry.Entry{Key: entry.Named, Path: named.Path, Span: named.Span})
	}
	for _, script := range pkg.Options.Scripts {
		if !slices.ContainsFunc(entry.OfServer(pkg.Files), func(declared entry.Entry) bool { return path.Clean(declared.Path) == script }) {
			start.Entries = append(start.Entries, entry.Entry{Key: entry.Named, Path: script})
		}
	}
	code := tsextract.Extract(tsextract.Package{
		Files: pkg.Files, Platforms: pkg.Platforms, Manifest: Manifest.Of(pass), PackageJSON: PackageJSON.Of(pass), Built: built, Start: start, Steps: pkg.Options.Steps,
	})
	switch steps := pkg.Options.Steps; steps.Failed {
	case flowStep:
		code.Gaps = append(code.Gaps, model.Gap{Cause: model.Undetermined, Message: "the definitions were checked, but no handler was followed: " + steps.Cause})
	case trialStep:
		code.Gaps = append(code.Gaps, model.Gap{Cause: model.NotFollowed, Message: "the handlers were followed, but got no trial calls: " + steps.Cause})
	}
	return code
}
