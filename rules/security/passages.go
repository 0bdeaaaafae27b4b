package security

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/hidden"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A passage is text that a package puts before a model.
type passage struct {
	*jsontree.Value
	what   string            // such as "the description"
	owner  *model.Definition // nil for a text of the whole package
	around source.Span       // where to point when the text was computed
}

// name returns words such as `the description of tool "x"`.
func (p passage) name() string {
	if p.owner == nil {
		return p.what
	}
	return p.what + " of " + p.owner.String()
}

func (p passage) spanOf(run hidden.Run) source.Span { return p.SpanOf(run.Start, run.End).Or(p.around) }

// passages has each distinct text once, so that a manifest's copy of one adds no finding.
var passages = analyzers.Share("passages", "gather the texts that a model reads", func(pass *analysis.Pass) (all []passage) {
	seen := map[string]bool{"": true}
	add := func(text *jsontree.Value, what string, owner *model.Definition, around source.Span) {
		if !seen[text.Str()] {
			seen[text.Str()] = true
			all = append(all, passage{text, what, owner, around})
		}
	}
	code, instructions := analyzers.Code.Of(pass), analyzers.Instructions.Of(pass)
	for _, d := range code.Definitions {
		add(d.Description, "the description", d, d.Span)
		add(d.Fields.Get("title"), "the title", d, d.Span)
		add(d.Fields.Get("usage"), "the usage", d, d.Span)
		listing := analyzers.Served.Of(pass).Of(d)
		for _, part := range slices.Concat(listing.InputParts, listing.OutputParts) {
			add(part.Get("description"), "a description in the schema", d, part.At.Or(d.Span))
			add(part.Get("title"), "a title in the schema", d, part.At.Or(d.Span))
			add(part.Get("default"), "a default in the schema", d, part.At.Or(d.Span))
		}
		for _, argument := range d.Fields.Get("arguments").Elements() {
			add(argument.Get("description"), "an argument", d, d.Span)
		}
	}
	for _, server := range code.Servers {
		add(server.Instructions, "the text of the server's instructions", nil, server.Span)
	}
	for _, text := range []*jsontree.Value{instructions.Manifest, instructions.Code, instructions.File} {
		add(text, "the text of the instructions", nil, source.Span{})
	}
	root := analyzers.Manifest.Of(pass).Get()
	add(root.Get("description"), "the plugin's description", nil, source.Span{})
	for _, surface := range host.Surfaces {
		for _, entry := range root.Get(surface.List).Elements() {
			add(entry.Get("description"), "the manifest's description of this "+surface.Kind, nil, source.Span{})
		}
	}
	return all
}, analyzers.Code, analyzers.Served, analyzers.Instructions, analyzers.Manifest)
