// Package node stands in for Node's globals and built-in modules, as far as start-up code needs them.
// Nothing here touches the real environment, network or processes, and nothing is written.
package node

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// A Launch is how the process is started.
type Launch struct {
	Entry string
	Env   map[string]string
	Args  []string
	// Constants are the globals that Node lacks: those that a bundler would replace, or that another runtime has.
	Constants []string
}

// A Process is the simulated Node process of one run.
type Process struct {
	*sandbox.Realm
	Launch Launch
	// EnvReads lists the variables that the code has read, in the order of first reading.
	EnvReads []string
	// ReadArguments says that the code has looked at its command line.
	ReadArguments bool
	// Log holds the latest things that the code has printed.
	Log []string
	// LoggedError is the latest error that was printed, or nil.
	LoggedError *goja.Object
	// Prints are the first calls that wrote to standard output.
	Prints []source.Span

	input func() goja.Value // what stdinGlue returns
}

// Install gives a realm Node's globals and modules. Each is built when it is first used.
func Install(realm *sandbox.Realm, launch Launch) *Process {
	p := &Process{Realm: realm, Launch: launch}
	realm.MadeUp = slices.Collect(maps.Values(launch.Env))
	p.input = sync.OnceValue(p.newInput)
	realm.Provide(p.provide)
	p.installGlobals()
	return p
}

func (p *Process) provide(specifier string) goja.Value {
	if !builtin.IsBuiltIn(specifier) {
		return nil
	}
	name, hasPrefix := strings.CutPrefix(specifier, "node:")
	if !hasPrefix {
		return p.Require("node:" + name)
	}
	switch name {
	case "async_hooks":
		return p.fromGlue(specifier, asyncHooksGlue, p.VM.ToValue(p.Doubt))
	case "buffer":
		return p.bufferModule()
	case "console":
		return p.consoleModule()
	case "crypto":
		return p.cryptoModule(specifier)
	case "events":
		return p.eventsModule()
	case "fs":
		return p.fsModule()
	case "fs/promises":
		return p.fsPromisesModule()
	case "http":
		return p.StandIn(specifier, sandbox.Members{"METHODS": p.VM.NewArray("DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT")})
	case "module":
		return p.moduleModule()
	case "os":
		return p.osModule()
	case "path", "path/posix":
		return p.pathModule()
	case "process":
		return p.processModule()
	case "readline", "readline/promises":
		return p.StandIn(specifier, sandbox.Members{"createInterface": p.Get(p.input(), "createInterface")})
	case "timers":
		return p.timersModule()
	case "timers/promises":
		return p.timersPromisesModule()
	case "tty":
		return p.StandIn(specifier, sandbox.Members{"isatty": p.Returning(false)})
	case "url":
		return p.urlModule()
	case "util":
		return p.utilModule()
	}
	return p.Unknown(specifier)
}

// text makes a function from its arguments as strings to a value.
func text[T any](p *Process, compute func(arguments ...string) T) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		arguments := make([]string, max(len(call.Arguments), 2))
		for i, argument := range call.Arguments {
			arguments[i] = argument.String()
		}
		return p.VM.ToValue(compute(arguments...))
	}
}
