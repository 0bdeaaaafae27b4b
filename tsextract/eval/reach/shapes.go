package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
)

// The places where a tool may have its name: a key of its own or of its class, or tableKey.
var (
	nameKeys = []string{"name", "toolName", "id", tableKey, "method", "title", "key"}
	// usualNameKeys are those that need no registered tool to vouch for them.
	usualNameKeys = nameKeys[:4]
)

// tableKey stands for the key under which another object holds the tool.
const tableKey = ""

// otherKinds are the keys of a resource or a prompt.
var otherKinds = []string{"uri", "uriTemplate", "mimeType", "arguments", "argsSchema", "messages"}

// A family is what the tools of one package have in common: their base class, or else their keys.
type family struct {
	class                 *lead.Function
	schemaKey, handlerKey string
}

func (f family) includes(other family) bool {
	if f.class != nil || other.class != nil {
		return f.class == other.class
	}
	return f.handlerKey == other.handlerKey && (f.schemaKey == other.schemaKey || f.handlerKey != "" && (f.schemaKey == "" || other.schemaKey == ""))
}

// A shape is a value that has a description, and a schema or a handler.
type shape struct {
	family
	object *goja.Object
}

// A convention is how a shape that was registered came by its name.
type convention struct {
	family
	kind            model.Kind
	nameKey, prefix string
	// isUnclear says that the name is none that the shape holds.
	isUnclear bool
}

// A recogniser looks through the shapes of one run.
type recogniser struct {
	*Tour
	byName, byDescription map[string]*model.Definition
	hasTools              bool
	holders               map[*goja.Object]holder
}

// A holder is the object literal that has a shape as a member.
type holder struct {
	object *goja.Object
	key    string
}

// HasMade reports whether a literal has run.
func (t *Tour) HasMade(literal *lead.Shape) bool {
	return t.madeLiterals[literal.Literal]
}

// HasUnbuiltClass reports whether a class whose instances may be tools has none.
func (t *Tour) HasUnbuiltClass() bool {
	return slices.ContainsFunc(t.leads.Classes, func(class *lead.Function) bool { return !class.Dead && len(t.functions[class.ID].instances) == 0 })
}

// Recognise returns the tools that the run has made and that are not among the known definitions. Where
// tools are known, a value counts only if it resembles one of them, or has the protocol's own keys.
func (t *Tour) Recognise(known []*model.Definition) []*model.Definition {
	r := &recogniser{Tour: t, byName: map[string]*model.Definition{}, byDescription: map[string]*model.Definition{}}
	for _, d := range known {
		if name := d.Name.Str(); name != "" {
			r.byName[name], r.byDescription[d.Description.Str()], r.hasTools = d, d, r.hasTools || d.Kind == model.Tool
		}
	}
	delete(r.byDescription, "")
	// With nothing to register them, such values are for some other use: an LLM's functions, say.
	if !r.hasTools && len(t.Code.Servers) == 0 && !slices.ContainsFunc(t.leads.Sites, func(site *lead.Site) bool { return site.Direct }) {
		return nil
	}
	var conventions []convention
	var unclaimed []shape
	for _, object := range t.candidates {
		s, ok := r.shapeOf(object)
		if !ok {
			continue
		}
		if c, isClaimed := r.conventionOf(s); !isClaimed {
			unclaimed = append(unclaimed, s)
		} else if !slices.Contains(conventions, c) {
			conventions = append(conventions, c)
		}
	}
	// One tool is often made twice: as a description, and again with its handler.
	slices.SortStableFunc(unclaimed, func(a, b shape) int { return cmp.Compare(min(len(b.handlerKey), 1), min(len(a.handlerKey), 1)) })
	var found []*model.Definition
	for _, s := range unclaimed {
		name := r.nameBy(conventions, s)
		switch twin := r.byName[name.Str()]; {
		case name == nil || !r.isProduct(s):
		case twin == nil:
			r.byName[name.Text] = r.define(s, name)
			found = append(found, r.byName[name.Text])
		case twin.Inferred && twin.Description.HasUnknown() && r.textAt(s, "description") != "":
			twin.Description = r.Field(s.object, "description").Value
		}
	}
	return found
}

func (r *recogniser) shapeOf(object *goja.Object) (shape, bool) {
	s := shape{object: object, family: family{schemaKey: SchemaKey(r.Realm, object), handlerKey: HandlerKey(r.Realm, object)}}
	if classes := r.classesOf(object); len(classes) > 0 {
		s.class = classes[len(classes)-1]
	}
	description := r.Get(object, "description")
	isDescribed := goja.IsString(description) || r.IsUnknown(description) || sandbox.IsFunction(description)
	return s, isDescribed && s.schemaKey+s.handlerKey != "" && !slices.ContainsFunc(otherKinds, func(key string) bool { return has(r.Realm, object, key) })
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

// textAt returns the text that a shape has at one of nameKeys, or "".
func (r *recogniser) textAt(s shape, key string) string {
	if key == tableKey {
		return r.holderOf(s.object).key
	}
	value := r.Get(r.ownerOf(s, key), key)
	if !goja.IsString(value) || r.HasUnknownText(value.String()) {
		return ""
	}
	return value.String()
}

// ownerOf returns the class of a shape if that has the key, as with "static toolName".
func (r *recogniser) ownerOf(s shape, key string) *goja.Object {
	if s.class != nil && key != "name" && !has(r.Realm, s.object, key) {
		return r.Object(r.Get(s.object, "constructor"))
	}
	return s.object
}

func (r *recogniser) holderOf(object *goja.Object) holder {
	if r.holders == nil {
		r.holders = map[*goja.Object]holder{}
		for _, made := range r.Instances {
			for _, outer := range made {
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

// conventionOf reports whether a shape is one of the known definitions.
func (r *recogniser) conventionOf(s shape) (convention, bool) {
	described := r.byDescription[r.textAt(s, "description")]
	for _, key := range nameKeys {
		text := r.textAt(s, key)
		if d := r.byName[text]; d != nil {
			return convention{family: s.family, kind: d.Kind, nameKey: key}, true
		}
		if described != nil && text != "" && strings.HasSuffix(described.Name.Str(), text) {
			return convention{family: s.family, kind: described.Kind, nameKey: key, prefix: strings.TrimSuffix(described.Name.Str(), text)}, true
		}
	}
	if described != nil {
		return convention{family: s.family, kind: described.Kind, isUnclear: true}, true
	}
	return convention{}, false
}

// nameBy returns the name that a shape would be registered under, or nil if it seems to be no tool.
func (r *recogniser) nameBy(conventions []convention, s shape) *jsontree.Value {
	hasKin := false
	for _, c := range conventions {
		if !c.includes(s.family) {
			continue
		}
		if hasKin = true; c.kind == model.Tool && !c.isUnclear && r.textAt(s, c.nameKey) != "" && !r.WasHanded(s.object) {
			return r.nameAt(s, c.nameKey, c.prefix)
		}
	}
	isPlain := s.schemaKey == "inputSchema"
	if hasKin || r.hasTools && (!isPlain || r.WasHanded(s.object)) || !isPlain && (s.schemaKey == "" || s.handlerKey == "") && !r.liesAmongTools(s) {
		return nil
	}
	for _, key := range usualNameKeys {
		text := r.textAt(s, key)
		isField := key == tableKey && slices.Contains(wrappedKeys, text)
		if text != "" && !isField && !strings.ContainsFunc(text, unicode.IsSpace) && (!r.hasTools || key == nameKeys[0]) {
			return r.nameAt(s, key, "")
		}
	}
	return nil
}

// wrappedKeys are those under which a tool holds its description: { name, config: { description }, run }.
var wrappedKeys = []string{"config", "definition", "metadata", "options", "schema", "spec", "tool", "function"}

func (r *recogniser) nameAt(s shape, key, prefix string) *jsontree.Value {
	name := &jsontree.Value{Kind: jsontree.String, Text: prefix + r.textAt(s, key)}
	if key == tableKey {
		held := r.holderOf(s.object)
		name.Span, _ = r.Property(held.object, held.key)
	} else {
		name.Span = r.Field(r.ownerOf(s, key), key).Value.Where()
	}
	return name
}

func (r *recogniser) liesAmongTools(s shape) bool {
	trail := r.Makers[s.object]
	return len(trail) > 0 && strings.Contains(strings.ToLower(r.Program.Bundle.Module(trail[0])), "tool")
}

// isProduct leaves out what a test, an example or dead code has made.
func (r *recogniser) isProduct(s shape) bool {
	isSample := func(name string) bool { return role.IsTest(name) || !role.IsProduct(path.Dir(name)+"/index.js") }
	trail := r.Makers[s.object]
	if slices.ContainsFunc(trail, r.leads.IsDead) {
		return false
	}
	return len(trail) == 0 || !isSample(r.Program.Bundle.Module(trail[0])) || isSample(r.Launch.Entry)
}

func (r *recogniser) define(s shape, name *jsontree.Value) *model.Definition {
	d := r.Read(record.Form{Kind: model.Tool, SchemaKeys: []string{s.schemaKey}, HandlerKey: s.handlerKey}, s.object)
	if held := r.holderOf(s.object); d.Handler == nil && slices.Contains(wrappedKeys, held.key) {
		d.Handler = r.Function(r.Get(held.object, HandlerKey(r.Realm, held.object)), held.object)
	}
	d.Name, d.Passing = name, model.AsUnknown
	r.Infer(d)
	if trail := r.Makers[s.object]; len(trail) > 0 {
		d.Span = d.Span.Or(r.SpanAt(trail[0]))
	}
	if d.Registration = d.Span; r.Complete != nil {
		r.Complete(d)
	}
	if d.Handler == nil {
		d.Handler = r.Function(r.Unknown("code that was not reached"), nil)
	}
	return d
}
