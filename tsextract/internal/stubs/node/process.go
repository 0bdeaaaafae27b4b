package node

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// version is the Node release that the process claims to be.
const version = "22.20.0"

const homeFolder = "node:os.homedir()"

func (p *Process) processModule() goja.Value {
	argv := []any{"/usr/bin/node", absolute(p.Launch.Entry)}
	for _, argument := range p.Launch.Args {
		argv = append(argv, argument)
	}
	process := p.StandIn("node:process", sandbox.Members{
		"env":      p.environment(),
		"execArgv": p.VM.NewArray(),
		"platform": "linux",
		"arch":     "x64",
		"pid":      1,
		"version":  "v" + version,
		"versions": p.NewObject(sandbox.Members{"node": version, "v8": "12.4.254.21-node.33"}),
		"cwd":      p.Returning(Root),
		"exit":     p.exit,
		"stdout":   p.outputStream("node:process.stdout", p.toStdout(p.write)),
		"stderr":   p.outputStream("node:process.stderr", p.write),
		"nextTick": func(call goja.FunctionCall) goja.Value {
			p.Schedule(0, call.Argument(0), slices.Clone(call.Arguments[min(1, len(call.Arguments)):])...)
			return goja.Undefined()
		},
	})
	p.SetLazy(process, "argv", func() goja.Value { return p.commandLine(argv) })
	p.SetLazy(process, "stdin", func() goja.Value { return p.Get(p.input(), "stdin") })
	// No signal ever comes.
	for name := range strings.FieldsSeq("on once off addListener prependListener removeListener removeAllListeners setMaxListeners") {
		p.Set(process, name, p.Checked(builtin.Function("node:process."+name), p.Returning(process)))
	}
	// These tell other runtimes from Node, so they must not be unknown, which is truthy.
	for _, name := range []string{"browser", "type", "send", "connected", "pkg", "__nwjs", "exitCode"} {
		p.Set(process, name, goja.Undefined())
	}
	return process
}

// commandLine is process.argv. Reading it is reading a setting, except for the script's own path.
func (p *Process) commandLine(words []any) goja.Value {
	return p.VM.ToValue(p.VM.NewProxy(p.VM.NewArray(words...), &goja.ProxyTrapConfig{
		Get: func(target *goja.Object, key string, _ goja.Value) goja.Value {
			if key != "0" && key != "1" {
				p.NoteArguments()
			}
			return p.Get(target, key)
		},
	}))
}

// NoteArguments records that the running code depends on its command line.
func (p *Process) NoteArguments() {
	p.ReadArguments = true
	p.NoteSetting()
}

func (p *Process) environment() goja.Value {
	values := p.VM.NewObject()
	p.Set(values, "HOME", "/"+p.UnknownText(homeFolder)) // every login has one
	for _, name := range slices.Sorted(maps.Keys(p.Launch.Env)) {
		p.Set(values, name, p.Launch.Env[name])
	}
	seen := map[string]bool{}
	env := p.Setting(values, func(name string) {
		if !seen[name] {
			seen[name] = true
			p.EnvReads = append(p.EnvReads, name)
		}
	})
	p.NameAPI(env, "node:process.env")
	return env
}

const exitMessage = "it calls process.exit"

func (p *Process) exit(call goja.FunctionCall) goja.Value {
	message := fmt.Sprintf("%s(%d)", exitMessage, call.Argument(0).ToInteger())
	if p.Program.Tolerant {
		p.Throw("", message)
	}
	p.Halt(&sandbox.Failure{Cause: model.Undetermined, Message: message, Span: p.Callee()})
	return goja.Undefined()
}

func (p *Process) outputStream(apiPath string, write sandbox.Native) goja.Value {
	return p.StandIn(apiPath, sandbox.Members{"write": write, "isTTY": false})
}

func (p *Process) consoleModule() goja.Value {
	members := sandbox.Members{"warn": p.print, "error": p.print}
	for _, method := range []string{"log", "info", "debug", "dir", "table"} {
		members[method] = p.toStdout(p.print)
	}
	return p.StandIn("node:console", members)
}

// maxPrints is how many writes to standard output are located.
const maxPrints = 100

func (p *Process) toStdout(write sandbox.Native) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		// A transport of the package's own writes its messages in the same way.
		if len(p.Prints) < maxPrints && (!goja.IsString(call.Argument(0)) || !strings.Contains(call.Argument(0).String(), `"jsonrpc"`)) {
			p.Prints = append(p.Prints, p.Callee())
		}
		return write(call)
	}
}

// maxLog is how many of the latest prints are kept.
const maxLog = 20

func (p *Process) print(call goja.FunctionCall) goja.Value {
	words := make([]string, len(call.Arguments))
	for i, argument := range call.Arguments {
		p.Try(func() { words[i] = argument.String() })
		if object := p.Object(argument); object != nil && object.ClassName() == "Error" {
			p.LoggedError = object
		}
		if strings.HasPrefix(words[i], "[object Object]") { // such as a list of the settings that are missing
			p.Try(func() { words[i] = p.Snapshot(argument).JSON() })
		}
	}
	p.Log = append(p.Log[max(0, len(p.Log)+1-maxLog):], strings.Join(words, " "))
	return goja.Undefined()
}

func (p *Process) write(call goja.FunctionCall) goja.Value {
	p.print(goja.FunctionCall{Arguments: []goja.Value{call.Argument(0)}})
	if done := call.Argument(max(len(call.Arguments)-1, 1)); sandbox.IsFunction(done) {
		p.Schedule(0, done)
	}
	return p.VM.ToValue(true)
}

// LastWords returns what a run that failed printed last, and why it failed.
func (p *Process) LastWords() string { return strings.Join(p.Log, "\n") + "\n" + p.Failure.Message }

// maxComplaint is in bytes.
const maxComplaint = 160

// Complaint returns the first line of what a run printed last before it called process.exit, or "".
func (p *Process) Complaint() string {
	if !strings.HasPrefix(p.Failure.Message, exitMessage) || len(p.Log) == 0 {
		return ""
	}
	line, _, _ := strings.Cut(strings.TrimSpace(p.Readable(p.Log[len(p.Log)-1])), "\n")
	if len(line) > maxComplaint {
		return strings.ToValidUTF8(line[:maxComplaint], "") + "…"
	}
	return line
}

// MayBeFault reports whether a run failed on an error that the language raised, as against one that its
// author meant. Such an error is often caught and printed before an exit.
func (p *Process) MayBeFault() bool {
	words := p.Failure.Message + p.Complaint()
	return slices.ContainsFunc([]string{"TypeError", "ReferenceError", "RangeError", "without end"}, func(kind string) bool { return strings.Contains(words, kind) })
}

// Mentions reports whether a run's last words hold some text.
func (p *Process) Mentions(text string) bool { return strings.Contains(p.LastWords(), text) }

// Causes returns the offsets of the code that may have made a run fail, likeliest first. Programs often
// catch what they throw, print it and exit, so a throw counts if its message is among the last words.
func (p *Process) Causes() []int {
	if message, offset := p.Thrown(); message != "" && p.Mentions(message[:min(len(message), 40)]) {
		return append([]int{offset}, p.Failure.Trail()...)
	}
	return p.Failure.Trail()
}

func (p *Process) osModule() goja.Value {
	unknownFolder := func(apiPath string) sandbox.Native {
		return func(goja.FunctionCall) goja.Value { return p.VM.ToValue("/" + p.UnknownText(apiPath)) }
	}
	return p.StandIn("node:os", sandbox.Members{
		"EOL": "\n", "platform": p.Returning("linux"), "type": p.Returning("Linux"), "arch": p.Returning("x64"),
		"release": p.Returning("6.1.0"), "homedir": unknownFolder(homeFolder), "tmpdir": unknownFolder("node:os.tmpdir()"),
	})
}
