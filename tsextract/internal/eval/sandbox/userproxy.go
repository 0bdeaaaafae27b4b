package sandbox

import (
	"reflect"

	"github.com/dop251/goja"
)

// keepProxiesOpen makes revoking a proxy do nothing. goja panics when Go so much as asks for the class
// of a revoked one, and working code never touches it again.
func (r *Realm) keepProxiesOpen() {
	proxy := r.Object(r.VM.Get("Proxy"))
	r.SetHidden(proxy, "revocable", func(call goja.FunctionCall) goja.Value {
		return r.NewObject(Members{"proxy": r.Must(r.VM.New(proxy, call.Arguments...)), "revoke": Nothing})
	})
}

var proxyType = reflect.TypeFor[goja.Proxy]()

// IsArray is Array.isArray, which looks through proxies.
func IsArray(value goja.Value) bool {
	object, ok := value.(*goja.Object)
	for ok && object.ExportType() == proxyType {
		object = object.Export().(goja.Proxy).Target()
	}
	return ok && object.ClassName() == "Array"
}
