package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	// Taken is the inventory of the package being linted.
	Taken = analyzers.Share("inventory", "sum up what the package exposes", func(pass *analysis.Pass) Package { return take(pass, describe) }, needs...)
	// Outline is Taken with empty items and no texts. It is all that a lint's summary needs, and a run holds one for every package.
	Outline = analyzers.Share("outline", "count what the package exposes", func(pass *analysis.Pass) Package { return take(pass, nil) }, needs...)

	needs = []analyzers.Need{
		analyzers.Manifest, analyzers.PackageJSON, analyzers.Code, analyzers.Hosts, analyzers.Grants, analyzers.Mounted,
		analyzers.Served, analyzers.Instructions, analyzers.Distinct, analyzers.Context, analyzers.InstallScripts, analyzers.JSONFiles,
		analyzers.Set,
	}
)

// take makes an outline when itemOf is nil.
func take(pass *analysis.Pass, itemOf func(*analysis.Pass, *model.Definition) Item) Package {
	pkg := analyzers.Input.Of(pass)
	manifest, packageJSON, code := analyzers.Manifest.Of(pass), analyzers.PackageJSON.Of(pass), analyzers.Code.Of(pass)
	p := Package{
		Name:      cmp.Or(manifest.Get("name").Str(), packageJSON.Get("name").Str()),
		Version:   cmp.Or(packageJSON.Get("version").Str(), manifest.Get("version").Str()),
		Platforms: pkg.Platforms.Names(),
		AllListed: code.Complete(),
	}
	if manifest != nil && manifest.Root == nil {
		p.addGap("weavetab.json is not JSON, so the permissions are unknown")
	}
	for _, file := range analyzers.JSONFiles.Of(pass) {
		switch {
		case file.Err != nil && !errors.Is(file.Err, fs.ErrNotExist):
			p.addGap(file.Name + " cannot be read: " + file.Err.Error())
		case file.Document == nil || file.Document.Root != nil, pkg.Document != nil: // a document's gap is among the code's
		case file.Document != manifest:
			p.addGap(file.Name + " is not JSON, so what it declares is unknown")
		}
	}
	for _, gap := range code.Gaps {
		p.addGap(located(gap.Message, gap.Span))
	}
	for _, section := range p.Sections() {
		for _, definition := range analyzers.Distinct.Of(pass) {
			if definition.Kind != section.Kind || !p.admit(pass, definition) {
				continue
			}
			var item Item
			if itemOf != nil {
				item = itemOf(pass, definition)
			}
			*section.Items = append(*section.Items, item)
		}
	}
	if pkg.Document != nil {
		p.Name = pkg.Document.File.Path
	}
	if pkg.Platforms.Has(model.Client | model.Plugins) {
		p.addSet(analyzers.Set.Of(pass))
	}
	p.Complete = len(p.Gaps) == 0 && pkg.Platforms != model.ToolList
	instructions := analyzers.Instructions.Of(pass)
	if instructions.Text != nil {
		p.Instructions = &Instructions{Units: instructions.Usage.Units, Lines: instructions.Usage.Lines}
	}
	if itemOf == nil {
		return p
	}
	if p.Instructions != nil {
		p.Instructions.Text = instructions.Text.Text
	}
	for _, server := range code.Servers {
		p.Servers = append(p.Servers, Server{server.Name.Str(), server.Version.Str(), server.Instructions.Str(), server.Instructions.HasUnknown()})
	}
	for _, granted := range analyzers.Grants.Of(pass).On(analyzers.Hosts.Of(pass).Newest()).Grants {
		if granted.Value.Truthy() {
			p.Permissions = append(p.Permissions, Permission{Name: granted.String(), Value: encode(granted.Value)})
		}
	}
	p.addInstall(pass)
	return p
}

// admit reports whether a definition is an item, and notes why not or what is not known of it.
func (p *Package) admit(pass *analysis.Pass, definition *model.Definition) bool {
	switch mounted := analyzers.Mounted.Of(pass); {
	case definition.Name.Type() == jsontree.Unknown:
		p.addGap("the name of a " + string(definition.Kind) + " could not be determined")
		p.AllListed = false
		return false
	case definition.Kind == model.Command && mounted.Faults(definition) != 0 && mounted.Faults(definition)&^(mount.Duplicate|mount.Replaced) == 0:
		return false // its twin is served, so the command works
	case !mounted.Accepts(definition):
		p.Skipped = append(p.Skipped, Skipped{definition.Kind, definition.Name.Str(), mounted.Faults(definition).String()})
		return false
	case inputOf(pass, definition).HasUnknown() || analyzers.Served.Of(pass).Of(definition).HasUnknown():
		p.addGap(partlyUnknown(definition.String()))
	}
	return true
}

func inputOf(pass *analysis.Pass, definition *model.Definition) *jsontree.Value {
	if definition.Kind == model.Command && definition.Schema != nil {
		input, _ := schema.ExportParameters(definition.Schema)
		return input
	}
	return analyzers.Served.Of(pass).Of(definition).Input.JSON
}

func describe(pass *analysis.Pass, definition *model.Definition) Item {
	input, output := inputOf(pass, definition), analyzers.Served.Of(pass).Of(definition).Output.JSON
	item := Item{
		Name:            definition.Name.Str(),
		Description:     definition.Description.Str(),
		InputSchema:     encode(input),
		OutputSchema:    encode(output),
		EstimatedTokens: analyzers.Tokens(analyzers.Context.Of(pass).ByTool[definition]),
		Conditional:     definition.Conditional,
		Inferred:        definition.Inferred,

		DescriptionUnknown: definition.Description.HasUnknown(),
		SchemaUnknown:      input.HasUnknown() || output.HasUnknown(),
	}
	if definition.Platform != model.Weavetab { // whose host drops both
		item.Title = definition.Fields.Get("title").Str()
		if annotations := definition.Fields.Get("annotations"); annotations.Type() == jsontree.Object {
			item.Annotations = encode(annotations)
		}
	}
	if definition.Kind == model.Resource {
		item.URI = cmp.Or(definition.Fields.Get("uri").Str(), definition.Fields.Get("uriTemplate").Str())
	}
	if span := definition.Span.Or(definition.Registration); span.IsValid() {
		start := span.File.Position(span.Start)
		item.File, item.Line, item.Column = span.File.Path, start.Line, start.Column
	}
	return item
}

func (p *Package) addGap(message string) { p.Gaps = append(p.Gaps, message) }

func located(message string, span source.Span) string {
	if !span.IsValid() {
		return message
	}
	return fmt.Sprintf("%s (%s:%d)", message, span.File.Path, span.File.LineAt(span.Start))
}
