package behavior

import "strings"

// A Path names something outside the package's own code by how it was reached. A call or a new adds
// "()". Equivalent spellings are reduced to one:
//
//	ctx.extension.showThought   any context of a Weavetab host, and what it holds, except for:
//	tab.evaluate                its tab
//	session.Page.navigate       a CDP method on any receiver, also when sent as send("Page.navigate")
//	node:fs.writeFile           with or without "node:", "/promises" or promisify
//	fetch, console.log, process.env.HOME, axios.create().get
//	?.goto                      a member of a value whose origin is unknown
//
// A member whose name is computed and unknown is "?". The other parameters of a root have the paths
// below.
type Path = string

// RootOf returns the first name of a path: the global, module or parameter that it starts from.
func RootOf(path Path) string {
	if end := strings.IndexAny(path, ".("); end >= 0 {
		return path[:end]
	}
	return path
}

// Split cuts a path before its last name: "ctx.storage" and "get".
func Split(path Path) (receiver Path, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// NameOf returns the last name of a path.
func NameOf(path Path) string {
	_, name := Split(path)
	return name
}

// The paths of values that a host passes in, and of others with a fixed name.
const (
	Unknown    Path = "?"
	Context    Path = "ctx"
	Tab        Path = "tab"
	Session    Path = "session"
	HostConfig Path = "hostConfig" // third parameter of an override, or of a handler that declares three
	Original   Path = "original"   // fourth parameter of an override
	HookTool   Path = "hook.tool"
	HookResult Path = "hook.result"
	// RequestContext is the MCP SDK's own parameter of a handler, with its signal and its notifications.
	RequestContext Path = "extra"
	// Request and RequestParams are a low-level handler's, as Read.Of for a member other than those that it needs.
	Request       Path = "mcp:request"
	RequestParams Path = "mcp:params"
	// RequestedName is, as a Comparison's subject, the name that a handler of every tool is asked for.
	RequestedName Path = "request.name"
	Arguments     Path = "args"     // only as Read.Of; as a value, arguments are Pieces
	FileURL       Path = "file-url" // only as Read.Of: a URL made from import.meta.url or "file:"
)

// A Use is a call to something outside the package's own code. Calls of the language's own pure
// functions and of node:path are not listed.
type Use struct {
	Path Path
	// Receiver is the host.Receiver of the context that Path starts from, or "".
	Receiver  string
	Site      Site // the callee
	Arguments []Value
	// Guarded says that the code has looked whether the callee exists.
	Guarded bool
	// Awaited says that the caller awaits or returns the result, or that a timer ends a promise.
	Awaited bool
	// Conditional says that the test of a setting lies on the way here.
	Conditional bool

	Effect Effect
	// Targets are what the effect applies to: the paths, URL, command or script. A URL given as
	// options, or relative to a client's base URL, is put together. Of a copy, the source comes first.
	Targets []Value
	// IsInlined says that the call of a sink is in code which the package's build marks as a library's.
	IsInlined bool
}

// An Effect is what a known API does with its targets.
type Effect uint8

// The effects.
const (
	NoEffect Effect = iota
	ReadsFile
	WritesFile
	RunsShell
	RunsProgram // without a shell
	Evaluates   // in the host's process
	LoadsModule // by a computed name
	Requests
	Navigates
	ScriptsPage
	RunsRemoteShell // on a device, in a container or on another host
	CompilesPattern
	Queries     // a text that an API is given, which may be in a query language; no Use has this effect
	PassesWords // the list that RunsProgram hands to a program; no Use has this effect
)

// A Read is the taking of a member, called or not, from a context or anything on it, from a session,
// a hook's parameter, process.env, a file URL or the object of the arguments.
type Read struct {
	Of       Path
	Name     string
	Receiver string // as in Use
	Site     Site
	// Optional marks a member that is only probed here: by ?. after it, typeof, a test, or a fallback.
	Optional bool
	// Guarded says that the code has looked whether Of exists.
	Guarded bool
	// Conditional is as in Use.
	Conditional bool
	// Merged says that it is read from an object which has other keys too: { ...args, ...args.options }.
	Merged bool
	// Choice is the same, and not zero, for the reads in one chain of || or ??.
	Choice int
	// Tools, in a hook, are the only tools for which this place is reached; nil means any.
	Tools []string
}

// A Comparison is a test of a value from outside against a constant, by an operator, a case, or
// membership of a list.
type Comparison struct {
	Subject  Path  // such as HookTool, or "ctx.storage.get()"
	Constant Shape // its Site is where the constant is written, if that is known
	Strict   bool
	Site     Site
}

// An Escape is a context, a part of one or a session that is handed to code which cannot be followed.
type Escape struct {
	What Path
	Site Site
}

// A Misuse is an operation that cannot work on its operand, whichever of its alternatives that is.
type Misuse struct {
	Kind MisuseKind
	Name string // of the member or the callee; it may be ""
	Site Site
}

// A MisuseKind is what is wrong with an operation.
type MisuseKind uint8

// The kinds.
const (
	MemberOfNothing MisuseKind = iota // of undefined or null
	MemberOfPromise
	NoFunction
	NotIterable
	Undeclared
)
