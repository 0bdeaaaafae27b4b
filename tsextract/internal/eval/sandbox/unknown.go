package sandbox

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// An Unknown is a value that cannot be known: an export of a package that is not there, stored data,
// the answer to a request. It survives whatever is done to it, and what comes of that is unknown too.
type Unknown struct {
	// Path tells how it was reached, such as "axios.create().get". A new counts as a call.
	Path string
	// Module is the specifier of the absent module that it comes from, if it does.
	Module string
	// Parent is what it is a member or a result of, and Arguments are those of that call.
	Parent    *Unknown
	Arguments []goja.Value
	// IsExtended says that a library may have added members to what is Node's own.
	IsExtended bool

	id      int
	members map[string]goja.Value
}

type unknowns struct {
	byObject    map[*goja.Object]*Unknown
	byID        []*Unknown
	target      *goja.Object
	parseJSON   goja.Callable
	usedUnknown bool
	haltedAt    int // how many there were when their number last halted the code
	watched     map[*goja.Object]func(*Unknown)
	// OnUnknownCall, if set, sees each call of an unknown function.
	OnUnknownCall func(callee *Unknown, arguments []goja.Value)
	// CalledUnknown says that there has been such a call.
	CalledUnknown bool
	// Decisions holds the unknown values that have decided a branch in the package's own code, in order.
	Decisions []*Unknown
	// Blamed holds the absent modules whose values ended up where a known value was needed.
	Blamed map[string]bool
	// Tested holds those that Decisions come from.
	Tested map[string]bool
}

// maxPath is in bytes; a longer chain keeps its beginning.
const maxPath = 160

func (r *Realm) installUnknowns() {
	r.unknowns = unknowns{byObject: map[*goja.Object]*Unknown{}, watched: map[*goja.Object]func(*Unknown){}, Blamed: map[string]bool{}, Tested: map[string]bool{}}
	// A bound constructor can be called and constructed, and has no fixed property that a proxy must report.
	r.target = r.Object(r.Must(r.bind(r.VM.Get("Object"))))
	// Every unknown value has the same target, which must stay open.
	object := r.Object(r.VM.Get("Object"))
	for _, name := range []string{"freeze", "seal", "preventExtensions"} {
		closeObject, _ := goja.AssertFunction(object.Get(name))
		r.SetHidden(object, name, func(call goja.FunctionCall) goja.Value {
			if r.IsUnknown(call.Argument(0)) {
				return call.Argument(0)
			}
			return r.Must(closeObject(call.This, call.Arguments...))
		})
	}
	r.protectUnknownText()
	json := r.Object(r.VM.Get("JSON"))
	r.parseJSON, _ = goja.AssertFunction(json.Get("parse"))
	r.SetHidden(json, "parse", func(call goja.FunctionCall) goja.Value {
		if unknown := r.UnknownIn(call.Argument(0).String()); unknown != nil {
			r.Doubt()
			return r.derive(unknown, "", nil)
		}
		return r.Must(r.parseJSON(call.This, call.Arguments...))
	})
}

// ParseJSON is JSON.parse.
func (r *Realm) ParseJSON(text string) goja.Value {
	return r.Must(r.parseJSON(goja.Undefined(), r.VM.ToValue(text)))
}

// Unknown returns a new unknown value. The path names it in messages and for flow analysis.
func (r *Realm) Unknown(path string) goja.Value { return r.newUnknown(&Unknown{Path: path}) }

// AsUnknown returns what is known about an unknown value, or nil for any other.
func (r *Realm) AsUnknown(value goja.Value) *Unknown { return r.byObject[r.Object(value)] }

// UnknownCount returns how many unknown values the run has made.
func (r *Realm) UnknownCount() int { return len(r.byID) }

// IsUnknown reports whether a value is unknown.
func (r *Realm) IsUnknown(value goja.Value) bool { return r.AsUnknown(value) != nil }

// Blame notes that a known value was needed where this one stood.
func (r *Realm) Blame(unknown *Unknown) {
	if unknown.Module != "" {
		r.Blamed[unknown.Module] = true
	}
}

// UsedModules returns the absent modules that the run did anything with.
func (r *Realm) UsedModules() map[string]bool {
	used := map[string]bool{}
	for _, unknown := range r.byID {
		if unknown.Module != "" && (unknown.Parent != nil || unknown.members != nil) {
			used[unknown.Module] = true
		}
	}
	return used
}

// Watch calls escaped whenever an object is handed to an unknown function, which may do anything with it.
func (r *Realm) Watch(object *goja.Object, escaped func(callee *Unknown)) {
	r.watched[object] = escaped
}

func (r *Realm) derive(parent *Unknown, step string, arguments []goja.Value) *goja.Object {
	if len(r.byID) >= max(maxUnknowns, r.haltedAt+spareUnknowns) {
		r.haltedAt = len(r.byID)
		r.Halt(&Failure{Cause: model.Undetermined, Message: "it keeps using values that cannot be known, such as " + parent.Path, Span: r.Callee()})
	}
	path := parent.Path
	if len(path) < maxPath {
		path += step
	}
	return r.newUnknown(&Unknown{Path: path, Module: parent.Module, Parent: parent, Arguments: arguments})
}

func (r *Realm) newUnknown(u *Unknown) *goja.Object {
	u.id = len(r.byID)
	proxy := &unknownProxy{Realm: r, Unknown: u}
	proxy.self = r.Object(r.VM.ToValue(r.VM.NewProxy(r.target, proxy.traps())))
	r.byID = append(r.byID, u)
	r.byObject[proxy.self] = u
	return proxy.self
}
