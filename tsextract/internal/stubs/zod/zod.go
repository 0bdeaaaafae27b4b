// Package zod stands in for Zod, and reads schemas from the stand-in or from an inlined real copy.
//
// Real Zod takes hundreds of milliseconds to load in goja. The stand-in builds schema.Node values
// directly, and makes each class and function only when the linted code first asks for it.
package zod

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/schemalib"
)

// Packages are those that Install stands in for.
var Packages = []string{"zod", "zod-to-json-schema"}

// A model is all that the stand-in keeps for one run.
type model struct {
	realm   *sandbox.Realm
	vm      *goja.Runtime
	behind  int  // as in schema.Node
	assumed bool // "zod" is taken for Zod 3, with a version such as "catalog:" that says nothing
	guessed bool // the code imports "zod", and no version says which

	builders   map[string]builder
	checkers   map[string]checker
	actions    map[string]action
	properties map[string]property

	namespaces map[schema.Library]*goja.Object
	classes    map[classKey]*goja.Object
	registry   *goja.Object

	nodes     map[*goja.Object]*schema.Node
	standards map[*goja.Object]*schema.Node // by their "~standard" objects
	additions map[*goja.Object]addition
	// keySpans and converted carry spans through the objects that the stand-in hands out.
	keySpans  map[member]source.Span
	converted map[*goja.Object]*jsontree.Value
	// ignored are the calls that gave zod-to-json-schema a Zod 4 type.
	ignored []ignoredCall
	// wasCut says that settle has met a limit.
	wasCut bool
}

type member struct {
	object *goja.Object
	key    string
}

func modelOf(realm *sandbox.Realm) *model {
	if realm.Zod == nil {
		realm.Zod = &model{
			realm: realm, vm: realm.VM, builders: builders(), checkers: checkers(), actions: actions(), properties: properties(),
			namespaces: map[schema.Library]*goja.Object{}, classes: map[classKey]*goja.Object{},
			nodes: map[*goja.Object]*schema.Node{}, standards: map[*goja.Object]*schema.Node{}, additions: map[*goja.Object]addition{},
			keySpans: map[member]source.Span{}, converted: map[*goja.Object]*jsontree.Value{},
		}
	}
	return realm.Zod.(*model)
}

// release returns what npm would install for a version or a range: what "zod" then means, and how far
// its Zod 4 is behind the newest. With no word on it, that is the Zod 3 which an SDK brings.
func release(version string) (library schema.Library, behind int) {
	allowed, ok := npm.ParseRange(strings.Replace(version, "latest", "*", 1))
	if !ok || version == "" {
		return schema.Zod3, 0
	}
	for behind := range schema.NewestMinor + 1 {
		if since, _ := npm.ParseRange(fmt.Sprintf(">=4.%d.0", schema.NewestMinor-behind)); allowed.Overlaps(since) {
			return schema.Zod4, behind
		}
	}
	return schema.Zod3, schema.NewestMinor // 3.25 holds 4.0 as "zod/v4"
}

// Install provides the stand-ins, for Zod at a version or a range.
func Install(realm *sandbox.Realm, version string) {
	realm.Provide(func(specifier string) goja.Value {
		if npm.PackageName(specifier) != "zod" && specifier != "zod-to-json-schema" {
			return nil
		}
		main, behind := release(version)
		modelOf(realm).behind = behind
		library := schema.Zod4
		switch specifier {
		case "zod-to-json-schema":
			return modelOf(realm).converterModule()
		case "zod":
			_, isRange := npm.ParseRange(version)
			library, modelOf(realm).assumed = main, main == schema.Zod3 && version != "" && !isRange
			modelOf(realm).guessed = version == "" || !isRange
		case "zod/v3":
			library = schema.Zod3
		case "zod/mini", "zod/v4-mini", "zod/v4/mini":
			library = schema.ZodMini
		case "zod/v4", "zod/v4/core":
		default:
			return nil
		}
		// Import helpers copy a module's own keys one by one, and keep its prototype as it is.
		module := realm.VM.CreateObject(modelOf(realm).namespace(library))
		realm.SetHidden(module, "__esModule", true)
		realm.Set(module, "z", module.Prototype())
		realm.Set(module, "default", module.Prototype())
		return module
	})
}

// IsType reports whether a value is known to be a Zod type, of the stand-in or of an inlined copy.
func IsType(realm *sandbox.Realm, value goja.Value) (is bool) {
	realm.Try(func() { is = modelOf(realm).zodNode(value) != nil })
	return is
}

// Read returns the schema that a value describes. At is where the value was written.
func Read(realm *sandbox.Realm, value goja.Value, at source.Span) *schema.Node {
	n := &schema.Node{Kind: schema.Undetermined}
	m := modelOf(realm)
	m.wasCut = false
	realm.Try(func() { n = m.read(value, at) })
	place(n, at)
	if !liveOf(n).settled {
		n.Assumed = m.assumed
	}
	if m.wasCut || n.Kind == schema.JSON && isCut(n.Value) {
		realm.Cuts = append(realm.Cuts, n.Span)
	}
	return n
}

// place gives a span to a node that has none. It writes nothing needlessly, as the node may be settled.
func place(n *schema.Node, at source.Span) {
	if !n.Span.IsValid() && at.IsValid() {
		n.Span = at
	}
}

func isCut(value *jsontree.Value) bool {
	return value.Type() == jsontree.Unknown && value.Text == sandbox.Endless || slices.ContainsFunc(value.Elements(), isCut) ||
		slices.ContainsFunc(value.Entries(), func(member jsontree.Member) bool { return isCut(member.Value) })
}

// ToValue returns JSON as a value in the sandbox, from which Read recovers the same spans.
func ToValue(realm *sandbox.Realm, json *jsontree.Value) goja.Value { return modelOf(realm).toJS(json) }

func (m *model) read(value goja.Value, at source.Span) *schema.Node {
	if m.nodes[m.realm.Object(value)] == nil {
		if n := schemalib.Read(m.realm, value, at); n != nil {
			return n
		}
	}
	if n := m.zodNode(value); n != nil {
		place(n, at)
		return m.settle(n)
	}
	isOfZod := func(key string) bool {
		return m.zodNode(m.get(value, key)) != nil || m.isZ(m.get(value, key))
	}
	if !sandbox.IsArray(value) && !m.isZ(value) && slices.ContainsFunc(m.realm.Keys(value), isOfZod) {
		return m.settle(&schema.Node{Kind: schema.Shape, Span: at, Fields: m.fields(value, at)})
	}
	n := m.node(value)
	if n.Kind != schema.JSON || m.isZ(value) {
		return n
	}
	// An unknown member may be a Zod type, which would make the whole a raw shape.
	if n.Value.Get("type").Type() != jsontree.String && n.Value.Get("properties").Type() != jsontree.Object &&
		slices.ContainsFunc(n.Value.Entries(), func(member jsontree.Member) bool {
			return member.Value.Kind == jsontree.Unknown && member.Value.Native() == ""
		}) {
		return &schema.Node{Kind: schema.Undetermined, Span: n.Span}
	}
	if standard := m.realm.Object(m.get(value, "~standard")); standard != nil {
		n.Inner = cmp.Or(m.standards[standard], &schema.Node{Kind: schema.Undetermined, Span: n.Span})
	}
	m.restoreSpans(n.Value, value)
	m.blameConverter(n, value)
	return n
}
