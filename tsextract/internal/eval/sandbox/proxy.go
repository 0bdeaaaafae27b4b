package sandbox

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
)

// An unknownProxy is how an unknown value behaves when code uses it.
type unknownProxy struct {
	*Realm
	*Unknown
	self *goja.Object
}

func (p *unknownProxy) traps() *goja.ProxyTrapConfig {
	return &goja.ProxyTrapConfig{
		Get:            p.get,
		GetSym:         p.getSymbol,
		Set:            p.set,
		Apply:          p.apply,
		Construct:      p.construct,
		GetPrototypeOf: p.prototype,
		// One marked key, so that an object which an unknown value is spread into shows it.
		OwnKeys: func(*goja.Object) *goja.Object {
			p.Doubt()
			return p.VM.NewArray(p.text())
		},
		GetOwnPropertyDescriptor: func(_ *goja.Object, key string) goja.PropertyDescriptor {
			if key != p.text() {
				return goja.PropertyDescriptor{}
			}
			return goja.PropertyDescriptor{Value: p.self, Writable: goja.FLAG_TRUE, Configurable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE}
		},
		DefineProperty: func(*goja.Object, string, goja.PropertyDescriptor) bool { return true },
		DeleteProperty: func(*goja.Object, string) bool { return true },
		SetPrototypeOf: func(_, _ *goja.Object) bool { return true },
	}
}

func (p *unknownProxy) get(_ *goja.Object, key string, _ goja.Value) goja.Value {
	switch key {
	case "then": // or awaiting it would never end
		return goja.Undefined()
	case "__esModule": // keeps import helpers from copying it key by key
		return p.VM.ToValue(true)
	case "default", p.text():
		return p.self
	}
	if !p.IsExtended && p.members[key] == nil {
		p.checkMember(node.Holder(p.Path), key)
	}
	if p.trial == nil || !isForeseen(p.Path+"."+key) {
		p.use(key)
	}
	p.spend()
	if p.members[key] == nil {
		p.checkDepth()
		p.remember(key, p.derive(p.Unknown, "."+key, nil))
	}
	return p.members[key]
}

// maxUnknownDepth is how many steps lead to an unknown value before tolerant code is taken to walk it without end.
const maxUnknownDepth = 300

// checkDepth ends such a walk with an error that can be caught, which a stack overflow cannot.
func (p *unknownProxy) checkDepth() {
	if !p.Program.Tolerant || len(p.Path) < maxPath {
		return
	}
	depth := 0
	for u := p.Unknown; u != nil; u = u.Parent {
		depth++
	}
	if depth > maxUnknownDepth {
		p.Throw("", "an unknown value is walked without end")
	}
}

func (p *unknownProxy) remember(key string, value goja.Value) {
	if p.members == nil {
		p.members = map[string]goja.Value{}
	}
	p.members[key] = value
}

func (p *unknownProxy) getSymbol(_ *goja.Object, symbol *goja.Symbol, _ goja.Value) goja.Value {
	p.Doubt()
	switch symbol {
	case goja.SymToPrimitive:
		return p.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			if call.Argument(0).String() == "number" {
				return p.VM.ToValue(math.NaN())
			}
			return p.VM.ToValue(p.text())
		})
	case goja.SymIterator: // one element, so that a list which it is spread into shows it
		return p.VM.ToValue(func(goja.FunctionCall) goja.Value {
			list := p.VM.NewArray(p.derive(p.Unknown, "[]", nil))
			iterate, _ := goja.AssertFunction(list.GetSymbol(goja.SymIterator))
			return p.Must(iterate(list))
		})
	case goja.SymHasInstance:
		return p.VM.ToValue(p.Returning(false))
	}
	return goja.Undefined()
}

func (p *unknownProxy) set(_ *goja.Object, key string, value, receiver goja.Value) bool {
	if heir := p.Object(receiver); heir != nil && heir != p.self {
		p.Set(heir, key, value)
	} else {
		p.remember(key, value)
	}
	return true
}

func (p *unknownProxy) apply(_ *goja.Object, _ goja.Value, arguments []goja.Value) goja.Value {
	if figure := p.figure(p.Unknown); figure != nil {
		return figure
	}
	result := p.call(arguments)
	if p.isDecorating(arguments) {
		return goja.Undefined()
	}
	return result
}

func (p *unknownProxy) call(arguments []goja.Value) *goja.Object {
	p.checkArguments(node.Function(p.Path), arguments)
	p.use(p.name())
	p.spend()
	if p.trial != nil { // it only reports, or the trial is over
		return p.derive(p.Unknown, "()", nil)
	}
	p.CalledUnknown = true
	if isInert(p.Unknown) {
		p.NoteHarmless()
	}
	p.NoteSetting()
	if p.OnUnknownCall != nil {
		p.OnUnknownCall(p.Unknown, arguments)
	}
	if len(arguments) > 0 && p.watched[p.Object(arguments[0])] != nil && p.isWrapper() {
		return p.Object(arguments[0])
	}
	for _, argument := range arguments {
		p.checkEscape(argument)
		if object := p.Object(argument); object != nil && p.literals[object] != nil {
			p.handed[object] = p.handed[object] || p.Module != ""
			for _, key := range p.Keys(object) {
				p.checkEscape(p.Get(object, key))
			}
		}
	}
	return p.derive(p.Unknown, "()", append([]goja.Value(nil), arguments...))
}

// isWrapper reports whether a function is named like those of tracing libraries, which return what they get.
func (p *unknownProxy) isWrapper() bool {
	return strings.HasPrefix(p.name(), "wrap") || strings.HasPrefix(p.name(), "instrument")
}

func (p *unknownProxy) name() string { return p.Path[strings.LastIndex(p.Path, ".")+1:] }

func (p *unknownProxy) checkEscape(value goja.Value) {
	if escaped := p.watched[p.Object(value)]; escaped != nil {
		escaped(p.Unknown)
	}
}

func (p *unknownProxy) construct(_ *goja.Object, arguments []goja.Value, newTarget *goja.Object) *goja.Object {
	if figure := p.Object(p.figure(p.Unknown)); figure != nil {
		return figure
	}
	instance := p.call(arguments)
	if newTarget != p.self { // super() in a subclass, whose own methods must work
		return p.VM.CreateObject(p.Object(newTarget.Get("prototype")))
	}
	return instance
}

// prototype answers with an object that has the same members, because esbuild's import helper builds a
// namespace on the module's prototype. The chain ends there, or instanceof would never return.
func (p *unknownProxy) prototype(*goja.Object) *goja.Object {
	return p.Object(p.VM.ToValue(p.VM.NewProxy(p.VM.NewObject(), &goja.ProxyTrapConfig{Get: p.get, Set: p.set})))
}
