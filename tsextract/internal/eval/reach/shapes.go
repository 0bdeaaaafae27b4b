package reach

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

var (
	// otherKinds are the keys of a resource or a prompt.
	otherKinds = []string{"uri", "uriTemplate", "mimeType", "arguments", "argsSchema", "messages"}
	// innerKeys are those under which a tool may hold its description: { name, config: { description }, run }.
	innerKeys = []string{"config", "definition", "toolDefinition", "metadata", "options", "schema", "spec", "tool", "function"}
	// partKeys are the parts that an instance may give by a method, such as getName().
	partKeys = []string{"name", "description", "inputSchema", "schema"}
)

// A family is what the tools of one package have in common: their base class, or else their keys.
type family struct {
	base                  *goja.Object // the prototype of the outermost class
	schemaKey, handlerKey string
}

func (f family) includes(other family) bool {
	if f.base != nil && f.base == other.base {
		return true
	}
	hasSameSchema := f.schemaKey == other.schemaKey || f.handlerKey != "" && (f.schemaKey == "" || other.schemaKey == "")
	return (f.base == nil) == (other.base == nil) && f.handlerKey == other.handlerKey && hasSameSchema
}

// A shape is a value that has a description, and a schema or a handler.
type shape struct {
	family
	// made is the value itself, and parts an object that has its name, description and schema as members.
	made, parts *goja.Object
	// owner has the handler.
	owner *goja.Object
}

// A holder is the object literal that has a shape as a member.
type holder struct {
	object *goja.Object
	key    string
}

// HasMade reports whether a literal has run.
func (t *Tour) HasMade(literal *lead.Shape) bool { return t.madeLiterals[literal.Literal] }

// HasUnbuiltClass reports whether a class whose instances may be tools has none.
func (t *Tour) HasUnbuiltClass() bool {
	return slices.ContainsFunc(t.leads.Classes, func(class *lead.Function) bool { return !class.Dead && len(t.functions[class.ID].instances) == 0 })
}

func (r *recogniser) shapeOf(made *goja.Object) (shape, bool) {
	s := shape{made: made, parts: made, owner: made}
	if r.Literal(made) == nil {
		s.base, s.parts = r.baseOf(made), r.partsOf(made)
	} else if held := r.holderOf(made); slices.Contains(innerKeys, held.key) && !has(r.Realm, held.object, "description") {
		s.parts = r.join(held.object, made)
		if HandlerKey(r.Realm, made) == "" {
			s.owner = held.object
		}
	}
	s.schemaKey, s.handlerKey = SchemaKey(r.Realm, s.parts), HandlerKey(r.Realm, s.owner)
	description := r.Get(s.parts, "description")
	isDescribed := has(r.Realm, s.parts, "description") && (goja.IsString(description) || sandbox.IsFunction(description))
	isOtherKind := slices.ContainsFunc(otherKinds, func(key string) bool { return has(r.Realm, s.parts, key) })
	return s, isDescribed && s.schemaKey+s.handlerKey != "" && !isOtherKind
}

// maxAncestors ends a chain of prototypes that a proxy keeps up for ever.
const maxAncestors = 32

func (r *recogniser) baseOf(instance *goja.Object) (base *goja.Object) {
	r.Try(func() {
		for prototype, n := instance.Prototype(), 0; prototype != nil && n < maxAncestors; prototype, n = prototype.Prototype(), n+1 {
			if r.IsUnknown(prototype) || r.FunctionOf(r.Get(prototype, "constructor")) != nil {
				base = prototype
			}
			if r.IsUnknown(prototype) {
				break
			}
		}
	})
	return base
}

// partsOf gathers what an instance has in fields, in static fields and behind methods such as getConfig().
func (r *recogniser) partsOf(instance *goja.Object) *goja.Object {
	parts := r.VM.NewObject()
	for _, key := range innerKeys {
		if inner := r.Object(r.member(instance, key)); inner != nil && r.Literal(inner) != nil && has(r.Realm, inner, "description") {
			parts = r.join(parts, inner)
		}
	}
	class := r.Object(r.Get(instance, "constructor"))
	for _, key := range slices.Concat(nameKeys, lead.SchemaKeys, otherKinds, []string{"description", "annotations"}) {
		switch value := r.member(instance, key); {
		case key == tableKey || has(r.Realm, parts, key):
		case value != nil:
			r.Set(parts, key, value)
			r.NoteOrigin(parts, key, r.OriginOf(instance, key, value))
		case key != "name" && class != nil && has(r.Realm, class, key): // static toolName = "..."
			r.Set(parts, key, r.Get(class, key))
		}
	}
	return parts
}

// member returns a field, or else what the method that is named for it returns, or else nil.
func (r *recogniser) member(instance *goja.Object, key string) (value goja.Value) {
	if has(r.Realm, instance, key) {
		return r.Get(instance, key)
	}
	if !slices.Contains(partKeys, key) && !slices.Contains(innerKeys, key) {
		return nil
	}
	method := r.Get(instance, "get"+strings.ToUpper(key[:1])+key[1:])
	if get, ok := goja.AssertFunction(method); ok && r.FunctionOf(method) != nil {
		r.Try(func() { value = r.Must(get(instance)) })
	}
	return value
}

// join returns an object with the members of two, and their places. The second has the last word.
func (r *recogniser) join(first, second *goja.Object) *goja.Object {
	joined := r.VM.NewObject()
	for _, from := range []*goja.Object{first, second} {
		for _, key := range r.Keys(from) {
			if value := r.Get(from, key); value != second {
				r.Set(joined, key, value)
				r.NoteOrigin(joined, key, r.OriginOf(from, key, value))
			}
		}
	}
	return joined
}

// SchemaKey returns the key under which an object seems to hold an input schema, or "".
func SchemaKey(realm *sandbox.Realm, object goja.Value) string {
	return firstKey(lead.SchemaKeys, func(key string) bool { return has(realm, object, key) && realm.Object(realm.Get(object, key)) != nil })
}

// HandlerKey returns the key under which an object seems to hold a handler, or "".
func HandlerKey(realm *sandbox.Realm, object goja.Value) string {
	return firstKey(lead.HandlerKeys, func(key string) bool { return has(realm, object, key) && sandbox.IsFunction(realm.Get(object, key)) })
}

func firstKey(keys []string, accepts func(string) bool) string {
	if i := slices.IndexFunc(keys, accepts); i >= 0 {
		return keys[i]
	}
	return ""
}

// has passes over what an instance inherits from a class that is unknown, which is everything.
func has(realm *sandbox.Realm, object goja.Value, key string) bool {
	value := realm.Get(object, key)
	return !sandbox.IsNullish(value) && (!realm.IsUnknown(value) || slices.Contains(realm.Keys(object), key))
}

func (r *recogniser) holderOf(object *goja.Object) holder {
	if r.holders == nil {
		r.holders = map[*goja.Object]holder{}
		innerFirst := func(a, b ast.Expression) int { return syntax.End(a) - syntax.End(b) }
		for _, literal := range slices.SortedFunc(maps.Keys(r.Instances), innerFirst) {
			for _, outer := range r.Instances[literal] {
				r.noteMembers(outer)
			}
		}
	}
	return r.holders[object]
}

func (r *recogniser) noteMembers(outer *goja.Object) {
	for key, member := range r.WrittenMembers(outer) {
		if r.Makers[member] != nil && (r.holders[member].object == nil || r.holders[member].object == outer && key < r.holders[member].key) {
			r.holders[member] = holder{outer, key}
		}
	}
}
