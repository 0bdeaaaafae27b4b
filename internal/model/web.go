package model

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An API is a way to offer a tool on a page. It decides which fields count, and who checks them.
type API uint8

// The APIs.
const (
	Native      API = iota // modelContext, directly or through a wrapper that adds no checks
	Declarative            // a form with a toolname
	Library                // any other WebMCP library, whose own demands are not known
	Kit
	KitServer // defineServerTool
	KitForm   // registerFormTool
)

// IsKit reports whether the WebMCP kit validates the tool and runs its calls.
func (a API) IsKit() bool { return a >= Kit }

// A PageTool is what only a WebMCP definition has.
type PageTool struct {
	API API
	// Options is the second argument of the registering call, nil when there is none.
	Options *jsontree.Value
	// These describe the functions under "guard", "scope" and "confirmation.handler", where they
	// are the package's own.
	Guard, Scope, Approver *Answers
	// Reads are the keys that the handler and the guard plainly read from their input.
	Reads []Mention
	// Controls are the fields of a form, as far as they could be found.
	Controls []Control
	// Unmemoised marks a tool that a React component makes anew each time it renders.
	Unmemoised bool
}

// Answers are the ways in which a function ends.
type Answers struct {
	Span  source.Span // its head
	Async bool
	// Values are what it may return: nil for undefined, of kind Unknown for anything computed. An
	// object has its keys, and a string has no text.
	Values []*jsontree.Value
	// MayThrow says that it throws, or calls something for no other visible purpose.
	MayThrow bool
}

// A Mention is a name at a place.
type Mention struct {
	Name string
	Span source.Span
}

// A Control is an input, select or textarea of a form.
type Control struct {
	Mention          // Name is "" when it has none
	Type      string // such as "password" or "select"
	Described bool
}

// A Site is what a web app does with WebMCP beside defining tools.
type Site struct {
	// Inits are the options of each call to initWebMCP.
	Inits []*jsontree.Value
	// Approvers are the confirmation handlers for all tools; nil stands for one that cannot be read.
	Approvers []*Answers
	// Unused are the tools that it defines, and then neither passes on nor exports.
	Unused []Mention
	// EmptyEnums are the calls that give enumParam no values.
	EmptyEnums []source.Span
	// Invocations are the tools that the app itself invokes, and Preconfirmed its "confirmed: true".
	Invocations  []Mention
	Preconfirmed []source.Span
	// Outdated are its uses of what the browser's API no longer has.
	Outdated []Mention
	// HasTestBridge says that it mentions installWebMCPKitTestBridge outside its tests.
	HasTestBridge bool
	Tests         []Test
}

// A Test is a test file, which is read and never run.
type Test struct {
	// Quoted holds every short word that it has in quotes, and Invocations the tools that it names to
	// the kit, unless it brings tools of its own or expects a missing one.
	Quoted      map[string]bool
	Invocations []Mention
	// BridgeUse is where it first calls a helper that needs the test bridge; it may be nowhere.
	BridgeUse source.Span
}
