// Package contract is one schema of the values that a Weavetab host takes from a plugin: the results of
// its functions, and the options of the host's methods.
package contract

import (
	_ "embed"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
)

//go:embed contract.schema.json
var schemaText string

var types = sync.OnceValue(func() protocol.Extension { return protocol.Extend(schemaText) })

// A Type is the name of a definition in contract.schema.json.
type Type string

// The results.
const (
	PromptResult   Type = "PromptResult"
	PromptMessages Type = "PromptMessages" // a result of which the host can read the text of each message
	ResourceResult Type = "ResourceResult"
	Contents       Type = "PluginContents" // one item of a resource's contents, which may be the whole result
	ResourceList   Type = "ResourceList"
	Completions    Type = "Completions"
)

// An Options is the argument in which a method takes its options.
type Options struct {
	Position int
	Type
}

// MethodOptions lists the methods that take options.
var MethodOptions = map[behavior.Path]Options{
	"tab.waitForSelector":       {1, "WaitOptions"},
	"ctx.extension.showThought": {2, "ThoughtOptions"},
	"ctx.extension.setHudState": {1, "HudState"},
	"ctx.extension.mountPanel":  {1, "Panel"},
}

// Check returns what is wrong with something that the code may hand to the host.
func (t Type) Check(shape behavior.Shape) []protocol.Violation {
	return types().CheckShape(string(t), shape)
}
