package analyzers

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// unitsPerToken is the usual rule of thumb for English. Each model has its own tokenizer.
const unitsPerToken = 4

// Tokens estimates the tokens in a text of so many UTF-16 units.
func Tokens(units int) int { return (units + unitsPerToken - 1) / unitsPerToken }

// Distinct is the definitions in Code. Of the forms that one name takes under different settings, it has
// the first that is served: that of the default settings.
var Distinct = Share("distinct", "choose one form of each definition", func(pass *analysis.Pass) []*model.Definition {
	type slot struct {
		platform model.Platform
		kind     model.Kind
		scope    int
		key      string
	}
	first := map[slot]*model.Definition{}
	return slices.DeleteFunc(slices.Clone(Code.Of(pass).Definitions), func(d *model.Definition) bool {
		at := slot{d.Platform, d.Kind, d.Scope, mount.Key(d)}
		if at.key == "" || !Mounted.Of(pass).Accepts(d) {
			return false
		}
		first[at] = cmp.Or(first[at], d)
		return first[at] != d && d.Conditional
	})
}, Code, Mounted)

// ContextCost is the size, in UTF-16 units, of what a package puts before the model in every conversation.
type ContextCost struct {
	Instructions, Tools int
	// Largest has the tools that are served, the largest first.
	Largest []*model.Definition
	// ByTool counts a tool's name, description and input schema, as compact JSON has them.
	ByTool map[*model.Definition]int
}

// Tokens estimates the whole.
func (c *ContextCost) Tokens() int { return Tokens(c.Instructions + c.Tools) }

// Context is the package's cost in context.
var Context = Share("context", "measure what the model is told", func(pass *analysis.Pass) *ContextCost {
	cost := &ContextCost{Instructions: Instructions.Of(pass).Usage.Units, ByTool: map[*model.Definition]int{}}
	counted := map[string]bool{}
	for _, server := range Code.Of(pass).Servers {
		if text := server.Instructions.Str(); !counted[text] {
			counted[text] = true
			cost.Instructions += source.UTF16Len(text)
		}
	}
	for _, d := range Distinct.Of(pass) {
		if d.Kind != model.Tool && d.Kind != model.Override || d.Name.Str() == "" || !Mounted.Of(pass).Accepts(d) {
			continue
		}
		units := source.UTF16Len(d.Name.Str()) + source.UTF16Len(d.Description.Str())
		if input := Served.Of(pass).Of(d).Input.JSON; input != nil {
			units += source.UTF16Len(input.JSON())
		}
		cost.Largest, cost.ByTool[d] = append(cost.Largest, d), units
		cost.Tools += units
	}
	slices.SortStableFunc(cost.Largest, func(a, b *model.Definition) int { return cmp.Compare(cost.ByTool[b], cost.ByTool[a]) })
	return cost
}, Code, Distinct, Instructions, Mounted, Served)
