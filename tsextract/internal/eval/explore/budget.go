package explore

import "github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"

// Work is counted in bytes of script, not in time, so that a busy machine gets the same result. The
// costs are per byte, in proportion to measured times.
const (
	runCost     = 1
	compileCost = 2
	bundleCost  = 4
	// maxWork leaves a few megabytes of script one more try, and a small one all that it needs.
	maxWork = 48 << 20
)

// A Budget counts the work done on one package, over all of its entries.
type Budget struct{ work int }

// IsSpent reports whether too little is left to start on another entry.
func (b *Budget) IsSpent() bool { return b.work > maxWork/2 }

func (b *Budget) spend(bundled *bundle.Bundle, cost int) { b.work += cost * len(bundled.Script.Text) }

// canAfford reports whether there is room for a step of that cost.
func (b *Budget) canAfford(bundled *bundle.Bundle, cost int) bool {
	return b.work+cost*len(bundled.Script.Text) <= maxWork
}
