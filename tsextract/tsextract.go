// Package tsextract recovers what a package's TypeScript or JavaScript defines, with source positions,
// by evaluating it without Node.
//
// Package entry finds the files to start from. The stages below internal follow in this order: load joins the
// files into one script, bind parses and instruments it, eval runs it against the stand-ins of stubs and
// platform, flow analyses the handlers without running them, and trial calls those of an MCP server.
package tsextract

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/explore"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/weavetab"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp"
)

// A Package is what to extract from. Either document may be nil.
type Package struct {
	Files                 *files.FS
	Platforms             model.Platform
	Manifest, PackageJSON *manifest.Document
	// Built evaluates the build output, even where there is source.
	Built bool
	Start Start
	Steps Steps
}

// A Start is what the author says of how the code is started.
type Start struct {
	// Entries are the scripts of an MCP server. They come before those that are found.
	Entries []entry.Entry
	Env     map[string]string
	Args    []string
}

// Extract returns what a package defines on all of its platforms.
func Extract(pkg Package) *model.Code {
	e := &extractor{Package: pkg, budget: &explore.Budget{}, layout: entry.NewLayout(pkg.Files, ".")}
	code := &model.Code{}
	if pkg.Platforms.Has(model.Weavetab) {
		code.Merge(e.plugin())
	}
	if pkg.Platforms.Has(model.MCP) {
		code.Merge(e.server())
	}
	switch {
	case !pkg.Platforms.Has(model.WebMCP):
	case len(code.Definitions) > 0 && !pkg.Steps.Begin("pages"):
		code.Gaps = append(code.Gaps, model.Gap{Cause: model.Undetermined, Message: "the package's pages are not checked: " + pkg.Steps.Cause})
	default:
		code.Merge(webmcp.Extract(pkg.Files, e.layout, e.version("zod"), pkg.Built))
	}
	code.Gaps = append(code.Gaps, unfollowed(code)...)
	return code
}

type extractor struct {
	Package
	layout *entry.Layout
	budget *explore.Budget
}

func (e *extractor) plugin() *model.Code {
	declared := entry.OfPlugin(e.Manifest, e.PackageJSON, e.layout)
	return e.evaluate(declared, weavetab.Host(e.Manifest.Get(), e.PackageJSON.Get()))
}

// find returns the file to evaluate for an entry.
func (e *extractor) find(declared entry.Entry) (string, bool) {
	if !e.Built {
		if name, found := e.layout.Find(declared.Path); found {
			return name, true
		}
	}
	for _, suffix := range []string{"", ".js", "/index.js"} {
		if (suffix == "" || declared.Key == "main") && e.Files.IsFile(declared.Path+suffix) {
			return declared.Path + suffix, true
		}
	}
	return "", false
}

func (e *extractor) evaluate(declared entry.Entry, host explore.Host) *model.Code {
	name, found := e.find(declared)
	if !found {
		message := fmt.Sprintf("no code was checked: there is no file %q, and no source for it", declared.Path)
		return &model.Code{Gaps: []model.Gap{{Cause: model.NoEntry, Message: message, Span: declared.Span}}}
	}
	fallsBack := host.Platform == model.MCP && name != declared.Path && e.Files.IsFile(declared.Path) // on a build that has the constants
	return explore.Evaluate(explore.Target{
		Host:   host,
		Bundle: bundle.Options{Files: e.Files, Layout: e.layout, Entry: name, Built: e.Built, Siblings: true},
		Budget: e.budget,
		Zod:    e.zodVersion(),
		Env:    e.Start.Env,
		Args:   e.Start.Args,

		Unimported: e.toolModules,
		MayDefine:  !e.Built && !fallsBack && !pack.BuildOf(e.PackageJSON.Get("scripts")).Compiled,
	})
}

func (e *extractor) version(name string) string { return bundle.Version(e.Files, name) }
