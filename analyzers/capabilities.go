package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// A Ledger is what a package's code can do, set against what a plugin is granted.
type Ledger struct {
	*capability.Usage
	// Lacks and Claims leave out registrations, which need no flow analysis.
	Lacks  []*capability.Lack
	Claims []capability.Claim
}

// Capabilities is the package's ledger.
var Capabilities = Share("capabilities", "compare what the code can do with the grants", func(pass *analysis.Pass) *Ledger {
	code, grants := Code.Of(pass), Grants.Of(pass).On(Hosts.Of(pass).Newest())
	ledger := &Ledger{Usage: capability.Survey(Flow.Of(pass), code, tsextract.Root)}
	if mount.IsPlugin(code.Plugin) {
		ledger.Lacks = ledger.Usage.Lacks(grants, code)
	} else if len(grants.Grants) > 0 {
		ledger.Blind = append(ledger.Blind, capability.BlindSpot{Reason: "the entry exports no plugin to start from"})
	}
	ledger.Claims = ledger.Usage.Claims(grants)
	return ledger
}, Code, Flow, Grants, Hosts)
