package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// A Listing is what clients are told about one tool, override or prompt.
type Listing struct {
	Definition *model.Definition
	// Input is the input schema or the prompt's arguments; on Weavetab, as the newest admitted host
	// serves it. Input.JSON is nil when Input.Failure prevents the listing, or no schema is listed.
	Input, Output schema.Served
	// InputParts and OutputParts are the schemas within those two.
	InputParts, OutputParts []schema.Part

	byHost map[hostReading]schema.Served
}

// HasUnknown reports whether part of the description, or of a schema, could not be determined.
func (l *Listing) HasUnknown() bool {
	return l.Input.JSON.HasUnknown() || l.Output.JSON.HasUnknown() || l.Definition.Description.HasUnknown()
}

// hostReading is all that a release's treatment of schemas depends on.
type hostReading struct {
	inputSchema bool
	converter   schema.WeavetabConverter
}

func readingOf(h *host.Host) hostReading {
	return hostReading{h.ReadsInputSchema, h.WeavetabConverter}
}

// On returns the input schema as one admitted Weavetab release serves it.
func (l *Listing) On(h *host.Host) schema.Served {
	if served, ok := l.byHost[readingOf(h)]; ok {
		return served
	}
	return l.Input
}

// Listings are those of a whole package.
type Listings struct {
	All          []*Listing // in the order of registration
	byDefinition map[*model.Definition]*Listing
}

// Of returns a definition's listing. For one that has no schema by its kind, it is empty.
func (l *Listings) Of(definition *model.Definition) *Listing {
	if listing := l.byDefinition[definition]; listing != nil {
		return listing
	}
	return &Listing{Definition: definition}
}

// ForClients returns the listings of the tools that reach MCP clients, as those of a page do not.
func (l *Listings) ForClients() []*Listing {
	return slices.DeleteFunc(slices.Clone(l.All), func(listing *Listing) bool {
		return listing.Definition.Kind == model.Prompt || !listing.Definition.Platform.Has(model.Weavetab|model.MCP)
	})
}

// Served is each schema as a client would get it from tools/list.
var Served = Share("served", "convert schemas as the host or the SDK does", func(pass *analysis.Pass) *Listings {
	listings := &Listings{byDefinition: map[*model.Definition]*Listing{}}
	for _, definition := range Code.Of(pass).Definitions {
		if definition.Kind == model.Tool || definition.Kind == model.Prompt || definition.Kind == model.Override && definition.Schema != nil {
			listing := list(definition, Hosts.Of(pass))
			listings.All, listings.byDefinition[definition] = append(listings.All, listing), listing
		}
	}
	return listings
}, Code, Hosts)

func list(definition *model.Definition, hosts host.Set) *Listing {
	listing := &Listing{Definition: definition}
	if definition.Platform == model.Weavetab {
		listing.byHost = map[hostReading]schema.Served{}
		for _, h := range hosts {
			if _, done := listing.byHost[readingOf(h)]; !done {
				listing.byHost[readingOf(h)] = servedBy(h, definition)
			}
		}
		listing.Input = listing.On(hosts.Newest())
	} else {
		listing.Input, listing.Output = definition.Converter.Input(definition.Schema), definition.ServedOutput()
		if definition.Listed != nil {
			listing.Input = schema.Served{JSON: definition.Listed, Checked: listing.Input.Checked}
		}
	}
	listing.InputParts, listing.OutputParts = schema.Parts(listing.Input.JSON), schema.Parts(listing.Output.JSON)
	return listing
}

func servedBy(h *host.Host, definition *model.Definition) schema.Served {
	switch {
	case definition.Kind == model.Prompt:
		return schema.WeavetabPrompt(definition.Schema, h.WeavetabConverter)
	case definition.SchemaKey == "inputSchema" && !h.ReadsInputSchema:
		served := schema.WeavetabTool(nil, h.WeavetabConverter)
		if read := schema.WeavetabTool(definition.Schema, h.WeavetabConverter); len(read.JSON.Get("properties").Entries()) > 0 {
			served.Losses = []schema.Loss{{Kind: schema.Emptied, Span: definition.Fields.Member("inputSchema").KeySpan, What: `the key "inputSchema"`}}
		}
		return served
	default:
		return schema.WeavetabTool(definition.Schema, h.WeavetabConverter)
	}
}
