package sandbox

import (
	"strings"

	"github.com/dop251/goja"
)

// isDecorating reports whether an unknown function is being applied as a decorator, by the helper that
// esbuild or tsc writes for that. It is then taken to leave its target as it is.
func (r *Realm) isDecorating(arguments []goja.Value) bool {
	if len(arguments) == 0 || len(arguments) > 3 {
		return false
	}
	// tsc's helper has no name, but passes a member as (prototype, key, descriptor).
	if len(arguments) == 3 && goja.IsString(arguments[1]) && !r.IsUnknown(arguments[0]) {
		class := r.Get(arguments[0], "constructor")
		if r.FunctionOf(class) != nil && r.Get(class, "prototype") == arguments[0] {
			return true
		}
	}
	for _, frame := range r.VM.CaptureCallStack(2, nil) {
		if strings.HasPrefix(frame.FuncName(), "__decorate") {
			return true
		}
	}
	return false
}
