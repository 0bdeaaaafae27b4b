package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// maxPathSteps bounds a path. A longer one forgets its beginning.
const maxPathSteps = 7

// canonical reduces the spellings of a path to one.
func canonical(path behavior.Path) behavior.Path {
	for _, spelling := range spellings {
		if rest, ok := strings.CutPrefix(path, spelling.written); ok && (rest == "" || rest[0] == '.' || rest[0] == '(') {
			if spelling.means == "" {
				return canonical(strings.TrimPrefix(rest, "."))
			}
			return canonical(spelling.means + rest)
		}
	}
	return path
}

func isUntraced(path behavior.Path) bool { return behavior.RootOf(path) == behavior.Unknown }

// isHosted reports whether a path leads to something that a host passes in, with no call on the way.
func isHosted(path behavior.Path) bool {
	return slices.Contains(hostedRoots, behavior.RootOf(path)) && !strings.Contains(path, "(")
}

func isSetting(path behavior.Path) bool {
	return slices.ContainsFunc(settings, func(setting string) bool { return behavior.Holds(setting, path) })
}

// isData reports whether a path leads to an answer that holds no client, no session and no secret.
func isData(path behavior.Path) bool {
	return slices.ContainsFunc(answers, func(answer string) bool { return strings.HasPrefix(path, answer) })
}

func (in *interpreter) opaqueMember(a *atom, name string, at ast.Node) value {
	from := a.api
	if from.path == behavior.Request || from.path == behavior.RequestParams {
		in.read(&behavior.Read{Of: from.path, Name: name}, at)
		return unknown
	}
	if isHosted(from.path) || from.path == "process.env" {
		in.read(&behavior.Read{Of: from.path, Name: name, Receiver: from.receiver}, at)
	}
	path := memberPath(from.path, name)
	switch {
	case path == "node:path.sep":
		return constant("/")
	case path == "node:os.EOL":
		return constant("\n")
	case path == "ctx.args" && from.receiver == string(host.CommandContext):
		return tainted(taint{subject: subject{name: "args"}, hazards: hazard.All, members: anyMembers})
	case path == "ctx.flags" && from.receiver == string(host.CommandContext):
		return tainted(taint{hazards: hazard.All, members: anyMembers})
	}
	member := &atom{api: &api{path: path, receiver: from.receiver, made: from.made, isOwn: from.isOwn}}
	member.isSetting = a.isSetting || isSetting(path)
	if isSetting(from.path) {
		member.byDefault = falsy
	}
	if at != nil && in.probed == at {
		in.noteProbed(value{member})
	}
	return value{member}
}

func memberPath(holder behavior.Path, name string) behavior.Path {
	path := holder + "." + name
	switch steps := strings.Count(holder, "."); {
	case name == "default" && !isHosted(holder):
		return holder
	case slices.Contains(cdpDomains, name) && (isUntraced(holder) || isHosted(holder) && !isSetting(holder)):
		return behavior.Session + "." + name
	case isUntraced(holder) && steps >= 2, steps >= maxPathSteps:
		path = behavior.Unknown + "." + behavior.NameOf(path)
	}
	return cmp.Or(canonical(path), holder) // globalThis.globalThis
}

// opaqueMethod models the methods that mean the same on any receiver.
func opaqueMethod(receiver *atom, name string, arguments []value) builtIn {
	switch path := receiver.api.path; {
	case receiver.api.schema != nil:
		return schemaMethod(receiver.api.schema, name)
	case path == "zod" || path == "zod.coerce":
		return func(c invocation) value { return c.buildSchema(nil, name) }
	case libraryFunction(path+"."+name) != nil:
		return nil
	case argument(arguments, 0).has(functionKind) && callbackMethod(name) != nil:
		return callbackMethod(name)
	case path == behavior.HookTool && textMethod(name) != nil:
		return nil
	case (name == "includes" || name == "has") && path != "ctx.storage" && argument(arguments, 0).isTainted():
		return isListed
	case name == "indexOf" && argument(arguments, 0).isTainted():
		return func(c invocation) value { return c.asIndex(isListed(c)) }
	case (name == "match" || name == "matchAll") && (strings.HasPrefix(path, "node:fs.readFile") || strings.HasSuffix(path, ".text()")):
		return func(c invocation) value {
			return textMethod(name)(invocation{c.interpreter, anyText[0], c.arguments, c.at})
		}
	case name == "bind" || name == "call" || name == "apply":
		return functionMethod(name)
	default:
		return nil
	}
}

func (in *interpreter) assignOpaque(holder *atom, name string, v value, at ast.Node) {
	if !isUntraced(holder.api.path) {
		in.write(holder.api.path, name, at)
	}
	if path := canonical(holder.api.path + "." + name); effects()[path].effect == behavior.Navigates {
		in.use(opaque(path)[0], []value{v}, at)
	}
	in.escape()
	in.noteForwarded(v)
	in.callBack([]value{v}, at)
}

// callAPI calls something that is not followed into.
func (in *interpreter) callAPI(callee *atom, this value, arguments []value, at ast.Node) value {
	path := callee.api.path
	if strings.HasPrefix(behavior.NameOf(path), "is") { // Array.isArray, types.isPromise
		in.examine(argument(arguments, 0))
	}
	_, isNew := at.(*ast.NewExpression)
	in.checkOperand(path, argument(arguments, 0), at)
	result := resultOfAPI(path, argument(arguments, 0), in.modelAPI(callee, this, arguments, at), isNew)
	// A call that is made for its effect may add to an object: merge(result, defaults);
	if a := argument(arguments, 0).only(); a != nil && a.kind == recordKind && !a.record.isList && at != nil && in.discarded == at && libraryFunction(path) == nil && !isLogging(path) {
		in.mutate(a, func(r *record) { r.spread = join(r.spread, unknown) })
	}
	return result
}

func (in *interpreter) modelAPI(callee *atom, this value, arguments []value, at ast.Node) value {
	path := callee.api.path
	if model := libraryFunction(path); model != nil {
		return model(invocation{in, nil, arguments, at})
	}
	in.noteForwarded(arguments...)
	if root := behavior.RootOf(path); slices.Contains(pureGlobals, root) {
		in.callBack(arguments, at)
		if path == "Buffer.byteLength" {
			return anyNumber
		}
		return in.derived(unknown, at, append([]value{this}, arguments...)...)
	}
	if strings.HasSuffix(path, ".send") && slices.ContainsFunc(argument(arguments, 0), isCDPMethod) {
		return in.fork(arguments[0], func(method *atom) value {
			sent := &api{path: behavior.Session + "." + cmp.Or(value{method}.spelling(), behavior.Unknown), receiver: callee.api.receiver}
			return in.callAPI(&atom{api: sent}, nil, arguments[1:], at)
		})
	}
	if isRegistrar(path) {
		in.use(callee, nil, at)
		return undefined
	}
	effect := in.use(callee, arguments, at)
	in.handOver(callee, effect, arguments, at)
	result := in.resultOf(callee, arguments)
	in.noteProbed(result) // the session that getSession makes
	if effect == behavior.NoEffect && !isLogging(path) && (!isKnownAPI(path) || knownGuard(path) != nil) {
		return in.judgeForeign(path, result, arguments, at)
	}
	return result
}

func isCDPMethod(a *atom) bool {
	domain, _, isQualified := strings.Cut(value{a}.spelling(), ".")
	return isQualified && slices.Contains(cdpDomains, domain)
}

// handOver does what an API may do with its arguments, and to its caller.
func (in *interpreter) handOver(callee *atom, effect behavior.Effect, arguments []value, at ast.Node) {
	path := callee.api.path
	_, isNew := at.(*ast.NewExpression)
	switch {
	case isLogging(path), isNew && effect == behavior.NoEffect:
	case isKnownAPI(path):
		in.act()
	default:
		in.escape()
	}
	if !isKnownAPI(path) {
		in.noteEscapes(arguments, at)
	}
	position, isTimer := timers[path]
	switch {
	case effect == behavior.ScriptsPage: // they run in the page, so what they do is not followed
		in.reach(in.state, arguments, func(a *atom) {
			if a.kind == functionKind {
				in.sent[a.function.node] = true
			}
		})
	case isTimer:
		in.callLater(argument(arguments, 0), from(arguments, position), at)
	default:
		in.callBack(arguments, at)
	}
	switch known := in.state.facts; {
	case strings.HasPrefix(path, realPath): // it fails when there is no file to read
		in.learn(without(argument(arguments, 0), func(a *atom) bool { return !a.isArgument() }).harmless().revised(func(fact) assurance { return proved(hazard.Reading) }))
		in.mayFail()
		in.state.facts = known
	case !isLogging(path):
		in.mayFail()
	}
}

func (in *interpreter) resultOf(callee *atom, arguments []value) value {
	switch path := callee.api.path; {
	case path == "process.exit":
		in.state = state{}
		return nil
	case path == storagePath: // it throws unless the whole of its argument stays inside
		in.learn(argument(arguments, 0).harmless().revised(func(entry fact) assurance { return proved(entry.cleared & (hazard.Parent | hazard.Absolute)) }))
		return inStorage(argument(arguments, 0))
	case strings.HasPrefix(path, realPath):
		resolved := in.asText(argument(arguments, 0)).retaint(func(t *taint) { t.traits |= normalised | linkFree })
		return resolved.with(func(a *atom) { a.truth = truthy })
	case strings.HasPrefix(path, "node:fs.readFile") && slices.ContainsFunc(argument(arguments, 0), namesCredentialFile):
		return opaque(behavior.CredentialFile)
	case path == "Request":
		return asURL(in.asText(argument(arguments, 0)))
	case isUntraced(path):
		return unknown.with(func(a *atom) { a.isSetting = callee.isSetting && len(arguments) == 0 })
	default:
		result := &atom{api: &api{path: canonical(path + "()"), receiver: callee.api.receiver, made: arguments}}
		result.isSetting = isSetting(path)
		if strings.HasPrefix(path, "process.env.") { // process.env.MODE.toLowerCase()
			result.byDefault = falsy
		}
		return value{result}
	}
}

func isRegistrar(path behavior.Path) bool {
	return strings.HasPrefix(path, "ctx.mcp.") || strings.HasPrefix(path, "ctx.cli.") || strings.HasPrefix(path, "ctx.hooks.")
}

// isKnownAPI reports whether a function is the host's, Node's or the web's, and so no guard.
func isKnownAPI(path behavior.Path) bool {
	root := behavior.RootOf(path)
	_, hasEffect := effects()[path]
	return hasEffect || slices.Contains(hostedRoots, root) || slices.Contains(knownGlobals, root) || strings.HasPrefix(root, "node:") && root != "node:assert"
}

// isLogging reports whether an API only tells someone, and so cannot stop the code.
func isLogging(path behavior.Path) bool {
	return behavior.RootOf(path) == "console" || slices.Contains(logMethods, behavior.NameOf(path))
}

// noteEscapes records the parts of a plugin's context that are handed to code which is not followed.
func (in *interpreter) noteEscapes(arguments []value, at ast.Node) {
	note := func(a *atom) {
		if a.kind == opaqueKind && isCapability(a.api.path) {
			in.frame.body.Escapes = append(in.frame.body.Escapes, &behavior.Escape{What: a.api.path, Site: in.calleeSite(at)})
		}
	}
	in.reach(in.state, arguments, func(a *atom) {
		note(a)
		if a.kind == liveKind && in.isPlugin && !in.isLoading { // an object that onLoad made may hold its context
			in.reach(in.state, slices.Collect(in.ownProperties(a).members), note)
		}
	})
}

func isCapability(path behavior.Path) bool {
	return slices.Contains(capabilities, path) || behavior.RootOf(path) == behavior.Session && strings.Count(path, ".") == 1
}
