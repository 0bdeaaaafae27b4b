package lint

import (
	"cmp"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// Offers tells a run over several packages which of them only repeats another.
type Offers struct {
	All []Offer
	// Files are the sources that its entries load.
	Files []string
	// IsAuxiliary says that the package is nothing but a library of MCP tools, or a script that imports one.
	IsAuxiliary bool
}

// An Offer is a definition, by its name and the file that holds it. It is never shown.
type Offer struct{ Name, File string }

func (l *run) offers() (offers Offers) {
	code := resultOf(l, analyzers.Code)
	if code == nil || len(code.Sources) == 0 {
		return offers
	}
	for _, d := range code.Definitions {
		if d.Name.Str() != "" {
			offers.All = append(offers.All, Offer{d.String(), cmp.Or(d.Span.File, code.Sources[0]).Path})
		}
	}
	for _, file := range code.Sources {
		offers.Files = append(offers.Files, file.Path)
	}
	offers.IsAuxiliary = code.IsAuxiliary && l.pkg.Platforms == model.MCP && !l.pkg.Options.Publish
	return offers
}
