package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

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
	Taken = analyzers.Share("inventory", "sum up what the package exposes", func(pass *analysis.Pass) Package { return take(pass, true) }, needs...)
	// Outline is Taken with empty items. It is all that a lint's summary needs, and a run holds one for every package.
	Outline = analyzers.Share("outline", "count what the package exposes", func(pass *analysis.Pass) Package { return take(pass, false) }, needs...)

	needs = []analyzers.Need{
		analyzers.Manifest, analyzers.PackageJSON, analyzers.Code, analyzers.Hosts, analyzers.Grants,
		analyzers.Mounted, analyzers.Served, analyzers.Instructions, analyzers.JSONFiles,
	}
)

func take(pass *analysis.Pass, inDetail bool) Package {
	manifest, packageJSON, code := analyzers.Manifest.Of(pass), analyzers.PackageJSON.Of(pass), analyzers.Code.Of(pass)
	p := Package{
		Name:      cmp.Or(manifest.Get("name").Str(), packageJSON.Get("name").Str()),
		Version:   cmp.Or(packageJSON.Get("version").Str(), manifest.Get("version").Str()),
		Platforms: analyzers.Input.Of(pass).Platforms.Names(),
		AllListed: code.Complete(),
	}
	if manifest != nil && manifest.Root == nil {
		p.addGap("weavetab.json is not JSON, so the permissions are unknown")
	}
	for _, file := range analyzers.JSONFiles.Of(pass) {
		if file.Err != nil && !errors.Is(file.Err, fs.ErrNotExist) {
			p.addGap(file.Name + " cannot be read: " + file.Err.Error())
		}
	}
	for _, server := range code.Servers {
		p.Servers = append(p.Servers, Server{server.Name.Str(), server.Version.Str()})
	}
	for _, gap := range code.Gaps {
		p.addGap(located(gap.Message, gap.Span))
	}
	for _, section := range p.Sections() {
		for _, definition := range withoutAlternatives(code.Of(section.Kind), analyzers.Mounted.Of(pass)) {
			p.add(pass, section, definition, inDetail)
		}
	}
	p.Complete = len(p.Gaps) == 0
	for _, granted := range analyzers.Grants.Of(pass).On(analyzers.Hosts.Of(pass).Newest()).Grants {
		if granted.Value.Truthy() {
			p.Permissions = append(p.Permissions, Permission{Name: granted.String(), Value: encode(granted.Value)})
		}
	}
	if instructions := analyzers.Instructions.Of(pass); instructions.Text != nil {
		p.Instructions = &Instructions{Units: instructions.Usage.Units, Lines: instructions.Usage.Lines}
	}
	return p
}

// withoutAlternatives keeps, of the forms that one name takes under different settings, the first that
// is served: that of the default settings.
func withoutAlternatives(definitions []*model.Definition, mounted *mount.Result) []*model.Definition {
	type slot struct {
		platform model.Platform
		scope    int
		key      string
	}
	first := map[slot]*model.Definition{}
	return slices.DeleteFunc(definitions, func(d *model.Definition) bool {
		at := slot{d.Platform, d.Scope, mount.Key(d)}
		if at.key == "" || !mounted.Accepts(d) {
			return false
		}
		first[at] = cmp.Or(first[at], d)
		return first[at] != d && d.Conditional
	})
}

func (p *Package) add(pass *analysis.Pass, section Section, definition *model.Definition, inDetail bool) {
	name := definition.Name.Str()
	listing, mounted := analyzers.Served.Of(pass).Of(definition), analyzers.Mounted.Of(pass)
	switch {
	case definition.Name.Type() == jsontree.Unknown:
		p.addGap("the name of a " + string(definition.Kind) + " could not be determined")
		p.AllListed = false
		return
	case !mounted.Accepts(definition):
		p.Skipped = append(p.Skipped, Skipped{definition.Kind, name, mounted.Faults(definition).String()})
		return
	}
	input := listing.Input.JSON
	if definition.Kind == model.Command && definition.Schema != nil {
		input, _ = schema.ExportParameters(definition.Schema)
	}
	if input.HasUnknown() || listing.HasUnknown() {
		p.addGap("part of the description or the schema of " + definition.String() + " could not be determined")
	}
	if !inDetail {
		*section.Items = append(*section.Items, Item{})
		return
	}
	item := Item{
		Name:         name,
		Description:  definition.Description.Str(),
		InputSchema:  encode(input),
		OutputSchema: encode(listing.Output.JSON),
		Conditional:  definition.Conditional,
		Inferred:     definition.Inferred,

		DescriptionUnknown: definition.Description.HasUnknown(),
		SchemaUnknown:      input.HasUnknown() || listing.Output.JSON.HasUnknown(),
	}
	if definition.Kind == model.Resource {
		item.URI = cmp.Or(definition.Fields.Get("uri").Str(), definition.Fields.Get("uriTemplate").Str())
	}
	if span := definition.Span.Or(definition.Registration); span.IsValid() {
		start := span.File.Position(span.Start)
		item.File, item.Line, item.Column = span.File.Path, start.Line, start.Column
	}
	*section.Items = append(*section.Items, item)
}

func (p *Package) addGap(message string) { p.Gaps = append(p.Gaps, message) }

func located(message string, span source.Span) string {
	if !span.IsValid() {
		return message
	}
	return fmt.Sprintf("%s (%s:%d)", message, span.File.Path, span.File.LineAt(span.Start))
}
