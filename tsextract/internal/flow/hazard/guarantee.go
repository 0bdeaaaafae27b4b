package hazard

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// formats lists what each of Zod's string formats still allows. Any other, such as "uuid", has a
// harmless alphabet.
var formats = map[string]Set{
	"url": Any &^ Leading, "starts_with": Any, "ends_with": Any, "includes": Any,
	"lowercase": Any, "uppercase": Any, "email": SingleQuote | ShellQuote,
}

// Patterns judges each regular expression once.
type Patterns map[[2]string]*Pattern

// Get returns the pattern with that source and flags.
func (p Patterns) Get(source, flags string) *Pattern {
	key := [2]string{source, flags}
	if p[key] == nil {
		p[key] = NewPattern(source, flags)
	}
	return p[key]
}

// Enforced returns what a schema's guarantee stops, its refinements aside.
func (p Patterns) Enforced(guarantee schema.Guarantee) (stopped Verdict) {
	if guarantee.Inert {
		return Verdict{Proved: Any}
	}
	if guarantee.Uncertain {
		stopped.Undecided = Any
	}
	for _, format := range guarantee.Formats {
		source, isKnown := format.Pattern.AsString()
		prefix := format.Value.Str()
		switch {
		case format.Name == "regex" && isKnown:
			matching := p.Get(source, format.Flags).Matching()
			stopped.Proved |= matching.Proved
			stopped.Undecided |= matching.Undecided
		case format.Name == "regex":
			stopped.Undecided = Any
		case format.Name == "starts_with" && strings.Count(Origin(prefix), "/") == len("///"):
			stopped.Proved |= Host | Leading
		default:
			stopped.Proved |= Any &^ formats[format.Name]
		}
	}
	return stopped
}
