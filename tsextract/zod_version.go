package tsextract

import "github.com/weavetab-lint/weavetab-lint/internal/platform/npm"

// zodVersion tells what importing "zod" gives. When package.json has no range for it, an SDK may.
func (e *extractor) zodVersion() string {
	own := e.version("zod")
	if _, isRange := npm.ParseRange(own); isRange && own != "" {
		return own
	}
	sdk, isRange := npm.ParseRange(e.version("@modelcontextprotocol/sdk"))
	takesZod4, _ := npm.ParseRange(">=1.23.0")
	bringsZod4 := own == "" && e.version("@modelcontextprotocol/sdk") != "" && isRange && sdk.Overlaps(takesZod4)
	// Beside its Zod 3 converter, the author had Zod 3; schema/wrong-converter warns of a fresh install.
	if e.version("@modelcontextprotocol/server") != "" || bringsZod4 && e.version("zod-to-json-schema") == "" {
		return "4"
	}
	return own
}
