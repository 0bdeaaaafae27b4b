package model

// A Platform is a set of the things that a package can be. One folder may be several.
type Platform uint8

// The platforms.
const (
	Weavetab Platform = 1 << iota
	MCP
	WebMCP
	Weave
	ToolList // a saved answer to tools/list
	Client   // a client's configuration
	Plugins  // the folder of Weavetab's installed plugins

	// AnyPlatform is every kind of package. The other three are each linted alone, and have no code.
	AnyPlatform = Weavetab | MCP | WebMCP | Weave
	NoPackage   = ToolList | Client | Plugins
)

// Has reports whether the two sets overlap.
func (p Platform) Has(other Platform) bool { return p&other != 0 }

// Names returns the word for each platform in the set, as reports write them.
func (p Platform) Names() []string {
	var names []string
	for bit, name := range []string{"weavetab", "mcp", "webmcp", "weave", "tool-list", "client", "plugins"} {
		if p.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}
