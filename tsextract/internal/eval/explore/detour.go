package explore

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
)

// detour forces the way to code that serves only under some setting, as HTTP routes behind a flag do. It
// keeps what the SDK refuses of those routes, and nothing else.
func (s *search) detour() {
	if s.base == nil || s.Host.Unserved == nil || len(s.base.Code.Servers) == 0 || len(s.bundled.Script.Text) > maxForcedBytes {
		return
	}
	offsets := s.Host.Unserved(s.base)
	for _, offset := range offsets[:min(len(offsets), maxDetours)] {
		if guards := s.base.Program.GuardsToward(offset); len(guards) > 0 && s.canAfford(s.bundled, compileCost+runCost) {
			s.addRefusals(guards)
		}
	}
}

// maxDetours allows for both of the transports over HTTP.
const maxDetours = 2

func (s *search) addRefusals(guards []*program.Guard) {
	compiled, err := s.compile(s.base.Program.Program, s.base.Program.Leads, guards)
	if err != nil {
		return
	}
	kept := &s.base.Code.Servers[0].Refusals
	for _, server := range s.run(compiled, s.base.Launch).Code.Servers {
		for _, refusal := range server.Refusals {
			isKnown := slices.ContainsFunc(*kept, func(other model.Refusal) bool { return other.Span == refusal.Span })
			if !isKnown && (refusal.Kind == model.Shared || refusal.Kind == model.Throws) {
				*kept = append(*kept, refusal)
			}
		}
	}
}
