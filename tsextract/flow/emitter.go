package flow

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// isEmitter reports whether loading made an EventEmitter, and left its methods as they are.
func (in *interpreter) isEmitter(a *atom) bool {
	if a.kind != liveKind {
		return false
	}
	standIn := in.realm.Get(in.realm.Require("node:events"), "prototype")
	inherits := func(method string) bool { return in.realm.Get(a.live, method).SameAs(in.realm.Get(standIn, method)) }
	return inherits("emit") && inherits("listeners")
}

// emit calls the listeners that loading has added for an event.
func emit(c invocation) value {
	c.fork(c.argument(0), func(event *atom) value {
		if name, isKnown := event.constant(); isKnown {
			for _, listener := range c.listeners(c.receiver.live, name) {
				c.invoke(c.lift(listener), value{c.receiver}, from(c.arguments, 1), c.at)
			}
		}
		return nil
	})
	// A handler may have added others, which cannot be followed.
	c.noteEscapes(behavior.Unknown, c.arguments, c.at)
	c.callBack(c.arguments, c.at)
	return anyBoolean
}

func (in *interpreter) listeners(emitter *goja.Object, event string) []goja.Value {
	listeners, _ := in.realm.Items(in.realm.Call(in.realm.Get(emitter, "listeners"), emitter, in.realm.VM.ToValue(event)))
	return listeners
}
