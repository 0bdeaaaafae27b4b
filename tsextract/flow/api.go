package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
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

func (in *interpreter) opaqueMember(a *atom, name string, at ast.Node) value {
	from := a.api
	if isHosted(from.path) || from.path == "process.env" {
		in.read(&behavior.Read{Of: from.path, Name: name, Receiver: from.receiver}, at)
	}
	path := from.path + "." + name
	switch {
	case name == "default" && !isHosted(from.path):
		path = from.path
	case slices.Contains(cdpDomains, name) && (isUntraced(from.path) || isHosted(from.path) && !isSetting(from.path)):
		path = behavior.Session + "." + name
	case isUntraced(from.path) && strings.Count(from.path, ".") >= 2, strings.Count(from.path, ".") >= maxPathSteps:
		path = behavior.Unknown + path[strings.LastIndexByte(from.path, '.'):]
	}
	if path = canonical(path); path == "" { // globalThis
		path = from.path
	}
	switch {
	case path == "node:path.sep":
		return constant("/")
	case path == "ctx.args" && from.receiver == string(host.CommandContext):
		return tainted(taint{subject: subject{name: "args"}, hazards: hazard.All})
	case path == "ctx.flags" && from.receiver == string(host.CommandContext):
		return tainted(taint{hazards: hazard.All})
	}
	member := value{{api: &api{path: path, receiver: from.receiver, made: from.made, own: from.own}, setting: a.setting || isSetting(path)}}
	if at != nil && in.probed == at {
		in.noteExistence(member)
	}
	return member
}

func isSetting(path behavior.Path) bool {
	return slices.ContainsFunc(settings, func(setting string) bool { return behavior.Holds(setting, path) })
}

// opaqueMethod models the methods that mean the same on any receiver.
func (in *interpreter) opaqueMethod(receiver *atom, name string, arguments []value) builtIn {
	switch path := receiver.api.path; {
	case behavior.RootOf(path) == "zod" && !isZodParser(name):
		return buildSchema
	case libraryFunction(path+"."+name) != nil:
		return nil
	case argument(arguments, 0).has(functionKind) && callbackMethod(name) != nil:
		return callbackMethod(name)
	case path == behavior.HookTool && textMethod(name) != nil:
		return nil
	case (name == "includes" || name == "has") && path != "ctx.storage":
		return isListed
	case name == "indexOf" && argument(arguments, 0).isTainted():
		return func(c invocation) value { return c.asIndex(isListed(c)) }
	case name == "bind" || name == "call" || name == "apply":
		return functionMethod(name)
	default:
		return nil
	}
}

func (in *interpreter) assignOpaque(object *atom, name string, v value, at ast.Node) {
	if !isUntraced(object.api.path) {
		in.write(object.api.path, name, at)
	}
	if path := canonical(object.api.path + "." + name); effects[path].effect == behavior.Navigates {
		in.use(opaque(path)[0], []value{v}, at)
	}
	in.callBack([]value{v}, at)
}

// callAPI calls something that is not followed into.
func (in *interpreter) callAPI(callee *atom, arguments []value, at ast.Node) value {
	path := callee.api.path
	if model := libraryFunction(path); model != nil {
		return model(invocation{in, nil, arguments, at})
	}
	if slices.Contains(harmless, behavior.RootOf(path)) {
		if in.callBack(arguments, at); path == "Buffer.byteLength" || behavior.RootOf(path) == "Math" {
			return unknown
		}
		return in.derived(unknown, arguments...)
	}
	if methods := argument(arguments, 0); len(methods) > 1 && strings.HasSuffix(path, ".send") {
		return in.fork(methods, func(method *atom) value {
			return in.callAPI(callee, slices.Concat([]value{{method}}, arguments[1:]), at)
		})
	}
	if method, ok := argument(arguments, 0).only().constant(); ok && strings.HasSuffix(path, ".send") {
		if domain, _, _ := strings.Cut(method, "."); slices.Contains(cdpDomains, domain) {
			path, arguments = behavior.Session+"."+method, arguments[1:]
			callee = &atom{api: &api{path: path, receiver: callee.api.receiver}}
		}
	}
	if isRegistrar(path) {
		in.use(callee, nil, at)
		return undefined
	}
	in.use(callee, arguments, at)
	if _, hasEffect := effects[path]; !hasEffect && !isLogging(path) {
		in.signals++
		in.mayStop()
	}
	isForeign := !isKnownAPI(path)
	if isForeign {
		in.noteEscapes(path, arguments, at)
	}
	if effectOf(path, at).effect == behavior.ScriptsPage {
		in.send(arguments)
	} else if position, isTimer := timers[path]; isTimer {
		in.callLater(argument(arguments, 0), from(arguments, position), at)
	} else {
		in.callBack(arguments, at)
	}
	if behavior.RootOf(path) != "console" && !strings.Contains(path, "logger.") {
		in.mayFail()
	}
	result := in.resultOf(callee, arguments)
	in.noteExistence(result) // the session that getSession makes
	if isForeign || strings.HasPrefix(path, "node:net.isIP") {
		return in.assumeGuard(path, result, arguments, at)
	}
	return result
}

// send notes the functions that are given to a page. They run there, so what they do is not followed.
func (in *interpreter) send(arguments []value) {
	in.eachHanded(arguments, func(a *atom) {
		if a.kind == functionKind {
			in.sent[a.function.node] = true
		}
	})
}

func (in *interpreter) resultOf(callee *atom, arguments []value) value {
	switch path := callee.api.path; {
	case path == "process.exit":
		in.state = state{}
		return nil
	case path == storagePath:
		// It throws unless the whole of its argument stays inside.
		for _, entry := range argument(arguments, 0).each(asAllowed).common() {
			in.learn(checks{{subject: entry.subject, cleared: entry.cleared & (hazard.Parent | hazard.Absolute)}})
		}
		return in.storagePath(arguments)
	case strings.HasPrefix(path, realPath):
		return in.retaint(argument(arguments, 0), func(t *taint) { t.traits |= normalised | linkFree }).each(func(a *atom) value { return value{a.filled()} })
	case path == "Request":
		return asURL(in.asText(argument(arguments, 0)))
	case isUntraced(path):
		return value{{api: unknown[0].api, setting: callee.setting && len(arguments) == 0}}
	default:
		return value{{api: &api{path: canonical(path + "()"), receiver: callee.api.receiver, made: arguments}, setting: isSetting(path)}}
	}
}

func isRegistrar(path behavior.Path) bool {
	return strings.HasPrefix(path, "ctx.mcp.") || strings.HasPrefix(path, "ctx.cli.") || strings.HasPrefix(path, "ctx.hooks.")
}

// isKnownAPI reports whether a function is the host's, Node's or the web's, and so no guard.
func isKnownAPI(path behavior.Path) bool {
	root := behavior.RootOf(path)
	_, hasEffect := effects[path]
	return hasEffect || slices.Contains(hostedRoots, root) || slices.Contains(knownGlobals, root) || strings.HasPrefix(root, "node:") && root != "node:assert"
}

func (in *interpreter) noteEscapes(to behavior.Path, arguments []value, at ast.Node) {
	note := func(a *atom) {
		if a.kind == opaqueKind && isCapability(a.api.path) {
			in.frame.body.Escapes = append(in.frame.body.Escapes, &behavior.Escape{What: a.api.path, To: to, Site: in.calleeSite(at)})
		}
	}
	in.eachHanded(arguments, func(a *atom) {
		// An object that onLoad made may hold its context.
		if note(a); a.kind == liveKind && in.root.Definition != nil && in.root.Definition.Platform == model.Weavetab {
			for _, f := range in.properties(a).fields {
				in.eachHanded([]value{f.value}, note)
			}
		}
	})
}

func isCapability(path behavior.Path) bool {
	return slices.Contains(capabilities, path) || behavior.RootOf(path) == behavior.Session && strings.Count(path, ".") == 1
}

// assumeGuard gives a function that cannot be read the benefit of the doubt. If its result is tested,
// or its name says that it throws, the arguments that it was given count as checked.
func (in *interpreter) assumeGuard(path behavior.Path, result value, arguments []value, at ast.Node) value {
	callee := calleeOf(at)
	if _, isNew := at.(*ast.NewExpression); isNew || callee == nil || in.isLoading() {
		return result
	}
	var checked checks
	if answer := argument(arguments, 0); len(answer) > 1 && answer.has(booleanKind) {
		checked = answer.passing().common()
	}
	in.eachHanded(arguments, func(a *atom) {
		for _, p := range a.parts {
			if p.isTaint() {
				checked = checked.and(checks{{subject: p.subject, cleared: p.hazards}})
			}
		}
	})
	name := strings.ToLower(syntax.LastName(callee))
	// A minifier renames the variable, but not what it was imported as.
	names := name + " " + strings.ToLower(path[strings.LastIndexByte(path, '.')+1:])
	mentions := func(word string) bool { return strings.Contains(names, word) }
	_, isMethod := callee.(*ast.DotExpression)
	switch {
	case len(checked) == 0:
	case behavior.RootOf(path) == "node:assert", slices.ContainsFunc(assertionWords, mentions):
		in.learn(checked)
	case !isMethod || strings.HasPrefix(name, "is") || name == "default" || slices.ContainsFunc(predicateWords, mentions):
		return result.assuming(checked)
	case !isUntraced(path) && slices.ContainsFunc(lookUpWords, mentions):
		return in.derived(result, arguments...)
	}
	return result
}
