package sandbox

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// Members are the properties of a stand-in. A value is anything that goja can convert.
type Members map[string]any

func (m Members) addTo(r *Realm, object *goja.Object) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		r.Set(object, key, m[key])
	}
}

// A Provider returns the stand-in for a specifier, or nil when it has none.
type Provider func(specifier string) goja.Value

type modules struct {
	providers  []Provider
	loaded     map[string]goja.Value
	isRequired map[*goja.Object]bool // the values of loaded
	extras     []bundle.Extra
	// Wanted lists the modules that the code asked for by a computed name, and that a new bundle can hold.
	Wanted []bundle.Extra
	// paths names the stand-ins and their members, such as "node:fs.readFileSync".
	paths map[*goja.Object]string
}

func (r *Realm) installModules(extras []bundle.Extra) {
	r.modules = modules{loaded: map[string]goja.Value{}, isRequired: map[*goja.Object]bool{}, extras: extras, paths: map[*goja.Object]string{}}
	r.SetGlobal(bundle.Require, func(call goja.FunctionCall) goja.Value { return r.Require(call.Argument(0).String()) })
}

// shareNamespaces is program.ImportHook. The helper copies each of a module's members for each file that
// imports it, where Node has one namespace for all. A stand-in is whole from the start, so its first copy serves.
func (r *Realm) shareNamespaces(hook goja.FunctionCall) goja.Value {
	toNamespace, ok := goja.AssertFunction(hook.Argument(0))
	if !ok {
		return hook.Argument(0)
	}
	type request struct {
		module     *goja.Object
		isNodeMode bool // whether "default" is the module itself
	}
	shared := map[request]goja.Value{}
	return r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		asked := request{r.Object(call.Argument(0)), call.Argument(1).ToBoolean()}
		if shared[asked] != nil {
			return shared[asked]
		}
		namespace := r.Must(toNamespace(call.This, call.Arguments...))
		if r.isRequired[asked.module] {
			shared[asked] = namespace
		}
		return namespace
	})
}

// Provide adds a source of stand-ins.
func (r *Realm) Provide(provider Provider) { r.providers = append(r.providers, provider) }

// Require returns the stand-in for a module that is not in the bundle, which may be an unknown value.
func (r *Realm) Require(specifier string) goja.Value {
	module := r.loaded[specifier]
	for i := 0; module == nil && i < len(r.providers); i++ {
		module = r.providers[i](specifier)
	}
	if module == nil {
		module = r.newUnknown(&Unknown{Path: specifier, Module: specifier})
	}
	r.loaded[specifier], r.isRequired[r.Object(module)] = module, true
	return module
}

// RequireFrom loads a module whose name was computed at run time. A file of the package is not in the
// bundle at first: it is noted in Wanted, and stands as an unknown value in this run.
func (r *Realm) RequireFrom(specifier, importer string, async bool) goja.Value {
	extra := bundle.Extra{Specifier: specifier, Importer: importer, Async: async}
	if i := slices.Index(r.extras, extra); i >= 0 {
		load, _ := goja.AssertFunction(r.Get(r.VM.Get(bundle.Extras), strconv.Itoa(i)))
		return r.Must(load(goja.Undefined()))
	}
	name := path.Join(path.Dir(importer), specifier)
	isPath := npm.PackageName(specifier) == ""
	if isPath && path.Ext(name) == ".json" {
		if file, err := r.Files.Read(name); err == nil {
			return r.ParseJSON(strings.TrimPrefix(file.Text, source.BOM))
		}
		r.Throw("MODULE_NOT_FOUND", "Cannot find module '"+specifier+"'")
	}
	module := r.Require(specifier)
	if r.IsUnknown(module) && !r.HasUnknownText(specifier) && !slices.Contains(r.Wanted, extra) {
		r.Wanted = append(r.Wanted, extra)
	}
	return module
}

// StandIn returns a module or an object of which only some members are modelled. Every other member
// is an unknown value, so that using one does not stop the run.
func (r *Realm) StandIn(apiPath string, members Members) *goja.Object {
	object := r.VM.CreateObject(r.Object(r.Unknown(apiPath)))
	for key, member := range members {
		if native, isNative := member.(Native); isNative && node.Function(apiPath+"."+key).IsRecorded() {
			members[key] = r.Checked(node.Function(apiPath+"."+key), native)
		}
	}
	members.addTo(r, object)
	r.SetHidden(object, "default", object)
	r.paths[object] = apiPath
	for _, key := range object.Keys() {
		if member := r.Object(object.Get(key)); member != nil {
			r.NameAPI(member, apiPath+"."+key)
		}
	}
	return object
}

// NameAPI gives an object the path by which flow analysis knows it, unless it has one.
func (r *Realm) NameAPI(object *goja.Object, apiPath string) {
	if r.paths[object] == "" {
		r.paths[object] = apiPath
	}
}

// APIPath names a stand-in or an unknown value: "node:fs.readFileSync", or "axios.create().get".
func (r *Realm) APIPath(value goja.Value) (string, bool) {
	if unknown := r.AsUnknown(value); unknown != nil {
		return unknown.Path, true
	}
	apiPath, ok := r.paths[r.Object(value)]
	return apiPath, ok
}
