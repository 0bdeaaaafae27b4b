package mcp

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// routeAdapters are the two names of the library that makes a route of Next.js or Nuxt a server.
var routeAdapters = []string{"mcp-handler", "@vercel/mcp-adapter"}

func (l *loader) provideRouteAdapter(specifier string) goja.Value {
	if !slices.Contains(routeAdapters, npm.PackageName(specifier)) {
		return nil
	}
	return l.StandIn(specifier, sandbox.Members{"createMcpHandler": l.Get(l.sdk(l.converterInUse()), "createRoute")})
}

// converterInUse is that of the SDK which the package depends on.
func (l *loader) converterInUse() schema.Converter {
	if l.version(sdk1) == "" && l.version(sdk2) != "" {
		return schema.MCP2
	}
	return l.converterOfSDK1()
}

// apps is the package of MCP Apps.
const apps = "@modelcontextprotocol/ext-apps"

// appHelpers take a server, and pass their other arguments on to one of its methods.
var appHelpers = map[string]string{"registerAppTool": "registerTool", "registerAppResource": "registerResource"}

func (l *loader) provideApps(specifier string) goja.Value {
	if npm.PackageName(specifier) != apps {
		return nil
	}
	members := sandbox.Members{"RESOURCE_MIME_TYPE": "text/html;profile=mcp-app", "RESOURCE_URI_META_KEY": "ui/resourceUri"}
	for helper, method := range appHelpers {
		members[helper] = func(call goja.FunctionCall) goja.Value {
			register, ok := goja.AssertFunction(l.Get(call.Argument(0), method))
			if !ok {
				l.Throw("", "the first argument of "+helper+" is no server")
			}
			return l.Must(register(call.Argument(0), call.Arguments[1:]...))
		}
	}
	return l.StandIn(specifier, members)
}
