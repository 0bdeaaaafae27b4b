package protocol

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// sdk.json is written by internal/dev/differential/testdata/tables.js, from the real packages.
//
//go:embed sdk.json
var sdkJSON []byte

type sdkTables struct {
	Methods  map[string]string // by the name of version 1's schema
	Contexts map[int]string    // by major version; names are separated by spaces
	Express  string            // the members of an app of the Express that the SDK brings
	Packages map[string]*Package
}

var sdk = sync.OnceValue(func() (tables sdkTables) {
	if err := json.Unmarshal(sdkJSON, &tables); err != nil {
		panic(err)
	}
	return tables
})

// A Package is one of the SDK's packages, in the release that was recorded.
type Package struct {
	Version string
	// Modules holds the exports of each specifier, separated by spaces. They are nil where they could not be listed.
	Modules map[string]*string
}

// PackageOf returns a package of the SDK, or nil.
func PackageOf(name string) *Package { return sdk().Packages[name] }

// Has reports whether Node can import a specifier.
func (p *Package) Has(specifier string) bool {
	_, ok := p.Modules[specifier]
	return ok
}

// Specifiers returns all that can be imported, sorted.
func (p *Package) Specifiers() []string { return slices.Sorted(maps.Keys(p.Modules)) }

// Exports returns the values that a module exports, and whether they are known.
func (p *Package) Exports(specifier string) (names []string, isKnown bool) {
	if list := p.Modules[specifier]; list != nil {
		return strings.Fields(*list), true
	}
	return nil, false
}

// MethodOf returns the method that one of the SDK's exported schemas stands for, or "".
func MethodOf(schema string) string { return sdk().Methods[schema] }

// SchemaOf is the inverse of MethodOf.
func SchemaOf(method string) string {
	for schema, other := range sdk().Methods {
		if other == method {
			return schema
		}
	}
	return ""
}

// laterRequests came with the revision of 2026-07-28, for which version 1 has no schemas.
var laterRequests = []string{"server/discover", "subscriptions/listen", "tasks/update"}

// IsRequest reports whether some revision of the protocol has a method.
func IsRequest(method string) bool {
	return SchemaOf(method) != "" || slices.Contains(laterRequests, method)
}

// ContextMembers returns the members of the context that a major version of the SDK hands to a handler.
func ContextMembers(major int) []string { return strings.Fields(sdk().Contexts[major]) }

// ExpressMembers returns those of an Express app.
func ExpressMembers() []string { return strings.Fields(sdk().Express) }

// capabilities gives what the SDK makes a server declare before it handles a request or sends a notification.
var capabilities = map[string]string{
	"tools/list": "tools", "tools/call": "tools", "notifications/tools/list_changed": "tools",
	"prompts/list": "prompts", "prompts/get": "prompts", "notifications/prompts/list_changed": "prompts",
	"resources/list": "resources", "resources/templates/list": "resources", "resources/read": "resources",
	"notifications/resources/list_changed": "resources", "notifications/resources/updated": "resources",
	"logging/setLevel": "logging", "notifications/message": "logging",
	"completion/complete": "completions",
}

// CapabilityOf returns the capability that a method needs, or "".
func CapabilityOf(method string) string { return capabilities[method] }

// ServerPath is what flow analysis calls the SDK's Server and McpServer.
const ServerPath = "mcp:server"

// Senders are the methods of a server that send its client a message which the code has made.
var Senders = []string{"elicitInput", "createMessage", "notification"}

var sent = map[behavior.Path]Type{
	ServerPath + ".elicitInput": ElicitRequest, "extra.mcpReq.elicitInput": ElicitRequest,
	ServerPath + ".createMessage": SamplingRequest, "extra.mcpReq.requestSampling": SamplingRequest,
	ServerPath + ".notification": Notification, "extra.sendNotification": Notification, "extra.mcpReq.notify": Notification,
}

// SentBy returns the type of the first argument of a function that sends a message to the client.
func SentBy(path behavior.Path) (t Type, isSender bool) {
	t, isSender = sent[path]
	return t, isSender
}
