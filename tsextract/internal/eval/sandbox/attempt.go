package sandbox

import (
	"sync/atomic"

	"github.com/dop251/goja"
)

var attempts atomic.Int32 // under way, in all realms

// IsRunning reports whether any realm of this process may be running linted code, so that a watchdog
// can time that apart from the analysis of it.
func IsRunning() bool { return attempts.Load() > 0 }

// Host runs the Go code that plays a host's part. An exception that reaches it fails the run.
func (r *Realm) Host(body func()) {
	if thrown, _ := r.attempt(body); thrown != nil {
		r.threw(thrown)
	}
}

// Try runs Go code that may run linted code, such as a getter, and reports whether nothing threw.
func (r *Realm) Try(body func()) bool {
	_, ok := r.attempt(body)
	return ok
}

// attempt returns nil and false when the code was stopped, and did not throw.
func (r *Realm) attempt(body func()) (thrown goja.Value, ok bool) {
	attempts.Add(1)
	defer func() {
		attempts.Add(-1)
		switch cause := recover().(type) {
		case nil:
		case *goja.InterruptedError, *goja.StackOverflowError:
			if len(r.VM.CaptureCallStack(1, nil)) > 0 {
				panic(cause) // the code that called us has to stop too
			}
			r.fail(cause.(error))
		default:
			panic(cause)
		}
	}()
	if exception := r.VM.Try(body); exception != nil {
		return exception.Value(), false
	}
	return nil, true
}

// Demand reads properties that the real host is certain to read. Unlike Get, it lets a getter or a
// proxy throw, into the code that is running or else into Host.
func (r *Realm) Demand(value goja.Value, keys ...string) {
	if object := r.Object(value); object != nil && !r.IsUnknown(value) {
		for _, key := range keys {
			object.Get(key)
		}
	}
}

// Refusal returns the unknown value that Get gives for the first of keys that cannot be read, or nil.
func (r *Realm) Refusal(object *goja.Object, keys ...string) goja.Value {
	for _, key := range keys {
		if value, ok := r.read(object, key); !ok {
			return value
		}
	}
	return nil
}

func (r *Realm) read(object *goja.Object, key string) (value goja.Value, ok bool) {
	if thrown, ok := r.attempt(func() { value = object.Get(key) }); !ok {
		return r.Unknown("a getter that throws" + r.Readable(r.wording(thrown))), false
	}
	return value, true
}

// wording returns what was thrown, after a space, or "" if it has no text.
func (r *Realm) wording(thrown goja.Value) (text string) {
	if thrown != nil {
		r.Try(func() { text = " " + headline(thrown.String()) })
	}
	return text
}
