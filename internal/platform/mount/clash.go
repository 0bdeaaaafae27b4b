package mount

import (
	"cmp"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A Clash is what a host does with a name that is already taken.
type Clash uint8

// The outcomes.
const (
	LastWins Clash = iota
	FirstWins
	Throws
	BothListed
)

// ClashOf returns what happens when d repeats a name.
func ClashOf(d *model.Definition) Clash {
	switch {
	case d.Platform == model.MCP && HasRegistry(d), IsNative(d), method(d) == "initWebMCP":
		return Throws
	case d.Platform == model.MCP:
		return BothListed
	case d.Kind == model.Prompt, d.Kind == model.Resource, d.Kind == model.Command && d.Static:
		return FirstWins
	default:
		return LastWins
	}
}

// Key returns what a definition is filed under: a fixed resource's URI, and otherwise its name.
func Key(d *model.Definition) string {
	if d.Kind == model.Resource {
		return cmp.Or(d.Fields.Get("uri").Str(), d.Name.Str())
	}
	return d.Name.Str()
}

func (r *Result) settleClashes(definitions []*model.Definition, faults map[*model.Definition]Fault) {
	type slot struct {
		platform model.Platform
		scope    int
		kind     model.Kind
		key      string
	}
	holders := map[slot]*model.Definition{}
	for _, d := range definitions {
		// A missing grant hides no clash: both are to be fixed.
		if faults[d]&^NotGranted != 0 || Key(d) == "" || d.Kind == model.Hook || d.Kind == model.Removal || d.Kind == model.Override {
			continue
		}
		at := slot{d.Platform, d.Scope, d.Kind, Key(d)}
		holder := holders[at]
		if holder == nil {
			holders[at] = d
			continue
		}
		// Conditional definitions may never exist together, and a page's call runs again whenever its component does.
		isRerun := holder.Span == d.Span && holder.Registration == d.Registration && d.Platform != model.Weavetab && (!HasRegistry(d) || d.Conditional)
		if holder.Conditional && d.Conditional || isRerun {
			continue
		}
		r.rivals[d] = holder
		switch ClashOf(d) {
		case LastWins:
			faults[holder] |= when(!d.Conditional, Replaced)
			holders[at] = d
		case FirstWins, Throws:
			faults[d] |= when(!holder.Conditional, Duplicate)
		case BothListed:
		}
	}
}
