package mcp

import (
	_ "embed"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// initialize is a client's first message.
const initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"` + protocolVersion +
	`","capabilities":{},"clientInfo":{"name":"client","version":"1.0.0"}}}`

// maxKnocks bounds the functions that are called in search of a server.
const maxKnocks = 60

// patience is how long a client is taken to wait for a server that is slow to start.
const patience = 10 * time.Second

// knock gets a server out of code that makes one only on demand: when a message or an HTTP request
// arrives, when a library calls back, or when whoever imports the module calls its factory.
func (l *loader) knock(exports goja.Value) {
	if l.Failure != nil {
		return
	}
	l.call(l.greetOnStdin)
	l.answeredStdin = l.isServing()
	answered := l.answerHandovers(0)
	for _, factory := range l.factories(exports) {
		l.call(factory)
		answered = l.answerHandovers(answered) // a component leaves the work to an effect
	}
}

// answerHandovers calls back from a given handover on, and returns the index of the next.
func (l *loader) answerHandovers(i int) (next int) {
	for ; i < maxKnocks && !l.isServing() && l.Failure == nil; i++ {
		if i >= len(l.Handovers()) { // start-up may be sleeping between two waits
			l.call(func() { l.Advance(patience) })
		}
		handovers := l.Handovers() // each call may add to them
		if i >= len(handovers) {
			break
		}
		l.callBack(handovers[i])
	}
	return i
}

// call runs one attempt, if there is no server yet. Its failure matters only if it made one.
func (l *loader) call(attempt func()) {
	if l.isServing() || l.Failure != nil {
		return
	}
	failure := l.aside(func() {
		attempt()
		l.Advance(settleTime)
	})
	if l.isServing() && failure != nil {
		l.Failure, failure.Cause = failure, model.Undetermined // its arguments were made up
	}
}

var (
	routeMethods = []string{"post", "get", "all", "use", "createServer", "serve"}
	// lastEvents come when it is too late to serve, except from a child process that start-up waits for.
	lastEvents = []string{"error", "close", "exit", "end"}
)

func (l *loader) callBack(handover sandbox.Handover) {
	path := strings.TrimSuffix(handover.Call.Path, "()")
	method, first := calledMethod(handover), handover.Call.Arguments[0]
	label := ""
	if goja.IsString(first) {
		label = first.String()
	}
	switch {
	case slices.Contains(lastEvents, label) && !strings.HasPrefix(path, "node:child_process") || method == "catch":
	case slices.Contains(routeMethods, method) || label == "request":
		for _, o := range []opening{streamable, eventStream, {"POST", "/"}} {
			if l.isServing() {
				break
			}
			if failure, _ := l.open(handover, l.newRequest(o.method, o.path)); failure != nil {
				l.Failure, failure.Cause = failure, model.Undetermined // another start may be given what it lacks
				break
			}
		}
	case method == "listen" || method == "connect" || method == "close":
		l.call(func() { l.Call(handover.Function, goja.Undefined()) }) // a first argument would be an error
	default:
		l.call(func() {
			l.Call(handover.Function, goja.Undefined(), l.Unknown(path+" argument"), l.Unknown(path+" argument"))
		})
	}
}

// otherRequestMembers are those of Node's IncomingMessage whose values do not matter here.
var otherRequestMembers = strings.Fields(`aborted complete connection destroy destroyed httpVersion iterator pause pipe
	read readable readableEnded resume setTimeout signal toArray unpipe`)

var (
	//go:embed glue/request.js
	requestScript string
	requestGlue   = sandbox.NewGlue("mcp:request", requestScript)
)

// newRequest returns what Node's and Express's handlers get when a client opens a session.
func (l *loader) newRequest(method, path string) goja.Value {
	request := l.Object(l.Must(l.VM.New(l.Require("node:events"))))
	headers := l.Setting(l.NewObject(sandbox.Members{
		"host": "localhost", "content-type": "application/json", "accept": "application/json, text/event-stream", "user-agent": "node",
	}), func(string) { l.NoteHarmless() })
	header := func(call goja.FunctionCall) goja.Value {
		return l.Get(headers, strings.ToLower(call.Argument(0).String()))
	}
	for key, value := range (sandbox.Members{
		"method": method, "url": path, "path": path, "originalUrl": path, "headers": headers, "get": header, "header": header,
		"body": l.ParseJSON(initialize), "query": l.Setting(l.VM.NewObject(), nil), "params": l.VM.NewObject(),
		"socket": l.Unknown("a socket"), "req": l.Unknown("a request"), "setEncoding": sandbox.Nothing,
	}) {
		l.SetHidden(request, key, value)
	}
	for _, key := range otherRequestMembers {
		l.SetHidden(request, key, l.Unknown("a request."+key))
	}
	l.Call(l.Run(requestGlue), goja.Undefined(), request, l.VM.ToValue(initialize))
	return request
}
