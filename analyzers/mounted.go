package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
)

// Mounted says of each definition in Code whether its host accepts it, and why not.
var Mounted = Share("mounted", "decide what the host accepts", func(pass *analysis.Pass) *mount.Result {
	return mount.Decide(Code.Of(pass), Hosts.Of(pass), Grants.Of(pass).On)
}, Code, Hosts, Grants)
