package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var zodField = lazy.Regexp(`([\w$]+)["']?\s*[:=]\s*[\w$.]+\s*\.(?:string|number|boolean|enum|array|object|record|union)\(`)

// dormantFields knows the Zod fields that a file spells and no schema has. Another setting may add
// them, as with ...(flag && { key: z.string() }).
type dormantFields struct {
	listings *analyzers.Listings
	listed   map[place]bool
	byFile   map[*source.File]map[string]bool
}

type place struct {
	file *source.File
	line int
	key  string
}

func (d *dormantFields) has(file *source.File, key string) bool {
	if d.listed == nil {
		d.listed, d.byFile = map[place]bool{}, map[*source.File]map[string]bool{}
		for _, listing := range d.listings.All {
			d.note(listing.InputParts)
			d.note(listing.OutputParts)
		}
	}
	if d.byFile[file] == nil && file != nil {
		d.byFile[file] = map[string]bool{}
		for _, at := range zodField().FindAllStringSubmatchIndex(file.Text, -1) {
			if name := file.Text[at[2]:at[3]]; !d.listed[place{file, file.LineAt(at[2]), name}] {
				d.byFile[file][name] = true
			}
		}
	}
	return d.byFile[file][key]
}

func (d *dormantFields) note(parts []schema.Part) {
	for _, part := range parts {
		for _, property := range part.Value.Get("properties").Entries() {
			if file := property.KeySpan.File; file != nil {
				d.listed[place{file, file.LineAt(property.KeySpan.Start), property.Key}] = true
			}
		}
	}
}
