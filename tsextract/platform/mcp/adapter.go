package mcp

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
)

// routeAdapters are the two names of the library that makes a route of Next.js or Nuxt a server.
var routeAdapters = []string{"mcp-handler", "@vercel/mcp-adapter"}

func (l *loader) provideRouteAdapter(specifier string) goja.Value {
	if !slices.Contains(routeAdapters, bundle.PackageName(specifier)) {
		return nil
	}
	converter := l.converterOfSDK1()
	if l.version(sdk1) == "" && l.version(sdk2) != "" {
		converter = schema.MCP2
	}
	return l.StandIn(specifier, sandbox.Members{"createMcpHandler": l.Get(l.sdk(converter), "createRoute")})
}
