package host

// An Event is when a hook runs. Its value is the flag under permissions.hooks that allows it.
type Event string

// The events.
const (
	BeforeAction Event = "onBeforeAction"
	AfterAction  Event = "onAfterAction"
	DOMMutation  Event = "onDOMMutation"
	PageNavigate Event = "onPageNavigate"
)

// A Hook is one name under which a function can be hooked in.
type Hook struct {
	Name       string
	Event      Event
	Parameters []string
}

// Hooks lists every name. The two after hooks take their parameters in different orders.
var Hooks = []Hook{
	{"onBeforeAction", BeforeAction, []string{"tool", "args", "session"}},
	{"beforeToolCall", BeforeAction, []string{"tool", "args", "session"}},
	{"onAfterAction", AfterAction, []string{"tool", "result", "session", "args"}},
	{"afterToolCall", AfterAction, []string{"tool", "args", "result", "session"}},
	{"onDOMMutation", DOMMutation, []string{"delta"}},
	{"onPageNavigate", PageNavigate, []string{"url", "session"}},
}

// FindHook returns the hook of that name, or nil.
func FindHook(name string) *Hook {
	for i := range Hooks {
		if Hooks[i].Name == name {
			return &Hooks[i]
		}
	}
	return nil
}

// Signatures are the parameters of the functions that are no hooks, by the kind of their definition or,
// for a resource's other functions, by their key. Only a tool's handler that declares three gets the third.
var Signatures = map[string][]string{
	"tool":     {"args", "ctx", "config"},
	"override": {"args", "session", "config", "original"},
	"prompt":   {"args", "ctx"},
	"command":  {"flags", "ctx"},
	"resource": {"uri", "variables", "ctx"},
	"list":     {"ctx"},
	"complete": {"prefix"},
}

// HookPlacements are the keys of the plugin object from which hooks are read.
var HookPlacements = always(
	"onBeforeAction", "onAfterAction", "onDOMMutation",
	"hooks.beforeToolCall", "hooks.afterToolCall", "hooks.onDOMMutation", "hooks.onPageNavigate",
).since("2.6.4", "onPageNavigate", "hooks.onBeforeAction", "hooks.onAfterAction")
