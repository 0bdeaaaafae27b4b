package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// Ranges are where a package states which Weavetab releases it is for.
type Ranges struct {
	SDKs   []npm.Dependency // in the order in which the host looks
	Engine *jsontree.Value  // engines.weavetab of the manifest, or else of package.json
}

// SDK returns the range that the host checks, or nil.
func (r Ranges) SDK() *jsontree.Value {
	if len(r.SDKs) == 0 {
		return nil
	}
	return r.SDKs[0].Range
}

// HostRanges is what the package states.
var HostRanges = Share("hostranges", "find the SDK and engine ranges", func(pass *analysis.Pass) Ranges {
	packageJSON := PackageJSON.Of(pass).Get()
	ranges := Ranges{SDKs: npm.Dependencies(packageJSON, host.SDK), Engine: Manifest.Of(pass).Get("engines", "weavetab")}
	if ranges.Engine == nil {
		ranges.Engine = packageJSON.Get("engines", "weavetab")
	}
	return ranges
}, Manifest, PackageJSON)

// Hosts is the Weavetab releases to judge by: the pinned one, or all that the package admits. It is
// never empty.
var Hosts = Share("hosts", "find the admitted Weavetab releases", func(pass *analysis.Pass) host.Set {
	if pinned := host.Find(Input.Of(pass).Options.Host); pinned != nil {
		return host.Set{pinned}
	}
	ranges := HostRanges.Of(pass)
	return host.Admitted(ranges.SDK().Str(), ranges.Engine.Str())
}, HostRanges)
