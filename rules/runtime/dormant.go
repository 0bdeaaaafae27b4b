package runtime

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var zodTypes = []string{"string", "number", "boolean", "enum", "array", "object", "record", "union"}

// dormantFields knows the Zod fields that a file spells and no schema has. Another setting may add
// them, as with ...(flag && { key: z.string() }).
type dormantFields struct {
	listings *analyzers.Listings
	syntax   *analyzers.SyntaxFacts
	fields   map[place]bool // with no line
}

type place struct {
	file *source.File
	line int
	key  string
}

func (d *dormantFields) has(file *source.File, key string) bool {
	if d.fields == nil {
		d.fields = map[place]bool{}
		listed := d.listed()
		for _, name := range zodTypes {
			for _, call := range d.syntax.Calls(name) {
				if at := call.TargetSpan; at.IsValid() && !listed[place{at.File, at.File.LineAt(at.Start), call.Target}] {
					d.fields[place{file: at.File, key: call.Target}] = true
				}
			}
		}
	}
	return d.fields[place{file: file, key: key}]
}

func (d *dormantFields) listed() map[place]bool {
	listed := map[place]bool{}
	for _, listing := range d.listings.All {
		for _, part := range slices.Concat(listing.InputParts, listing.OutputParts) {
			for _, property := range part.Value.Get("properties").Entries() {
				if file := property.KeySpan.File; file != nil {
					listed[place{file, file.LineAt(property.KeySpan.Start), property.Key}] = true
				}
			}
		}
	}
	return listed
}
