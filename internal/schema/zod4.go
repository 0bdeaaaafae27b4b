package schema

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// The targets of Zod 4's toJSONSchema.
const (
	Target20       = "draft-2020-12"
	Target07       = "draft-07"
	target04       = "draft-04"
	targetOpenAPI3 = "openapi-3.0"
)

// Zod4Options are the options of toJSONSchema. The zero value is its defaults.
type Zod4Options struct {
	Target      string
	Input       bool // describe what is accepted, not what parsing returns
	Lenient     bool // write {} for a type that JSON Schema cannot express
	ReuseByRef  bool
	RefuseCycle bool
	AsMethod    bool // called on a type, whose parts must then convert themselves, as Mini's cannot
}

// ToJSONSchema does what Zod 4's function of that name does. A failure is what it throws.
func ToJSONSchema(root *Node, options Zod4Options) (*jsontree.Value, *Failure) {
	options.Target = cmp.Or(map[string]string{"": Target20, "draft-7": Target07, "draft-4": target04}[options.Target], options.Target)
	c := &zod4{Zod4Options: options, entries: map[*Node]*entry{}}
	top := c.visit(root)
	c.hoist(top)
	if c.failure != nil {
		return nil, c.failure
	}
	for _, e := range slices.Backward(c.order) {
		c.inherit(e)
	}
	if root.Minor() >= 5 {
		c.simplify()
	}
	result, room := c.document(top), maxValues
	if !fits(result, &room) {
		return unknownAt(root.Span), nil
	}
	return result, nil
}

// zod4 converts in passes: each node's own keywords; references for named and recursive nodes;
// the keywords that a wrapper takes from what it wraps; and last the shorter spellings.
type zod4 struct {
	Zod4Options
	entries map[*Node]*entry
	order   []*entry
	failure *Failure

	intersections []*jsontree.Value // each one's allOf
}

// An entry is the conversion of one node.
type entry struct {
	node *Node
	// use is embedded wherever the node occurs. Once hoisted it is a reference, and body differs.
	use, body *jsontree.Value
	name      string // in the definitions
	base      *entry // the wrapped type or the parent, whose keywords this one takes
	uses      int

	open, recursive, inherited bool
}

func (e *entry) isReference() bool { return e.use.Get("$ref") != nil }

func (c *zod4) fail(n *Node, reason, remedy string) {
	if c.failure == nil {
		c.failure = &Failure{Span: n.Span, Reason: reason, Remedy: remedy}
	}
}

func (c *zod4) inexpressible(n *Node, what string) {
	if !c.Lenient {
		c.fail(n, what+" cannot be written as JSON Schema", "use a type that JSON has, such as z.iso.datetime() for a date, and convert it in the handler")
	}
}

func (c *zod4) visit(n *Node) *entry {
	if e := c.entries[n]; e != nil {
		e.uses++
		e.recursive = e.recursive || e.open
		return e
	}
	e := &entry{node: n, use: objectAt(n.Span), uses: 1, open: true}
	e.body = e.use
	c.entries[n], c.order = e, append(c.order, e)
	switch {
	case n.Kind == Undetermined:
		e.use.Kind = jsontree.Unknown
	case !n.Library.IsZod4():
		c.fail(n, "Zod 4's converter is given something that is not a Zod 4 type", oneZod)
	case n.Library == ZodMini && c.AsMethod:
		c.fail(n, "a Zod Mini type cannot be converted inside a classic Zod type or a raw shape", "make the root with Zod Mini's z.object()")
	default:
		c.keywords(e)
	}
	if n.Parent != nil {
		e.base = cmp.Or(e.base, c.visit(n.Parent))
	}
	e.open = false
	assign(e.body, n.Meta)
	if c.Input && (e.body.Get("default") != nil || e.body.Get("examples") != nil) && n.hasTransform() {
		e.body.Set("default", nil).Set("examples", nil)
	}
	if c.Input && n.Kind == Prefault && e.body.Get("default") == nil {
		e.body.Set("default", n.Value)
	}
	return e
}

func (c *zod4) section() string {
	if c.Target == Target20 {
		return "$defs"
	}
	return "definitions"
}

// hoist replaces the root, and every named or recursive node, with a reference to it.
func (c *zod4) hoist(top *entry) {
	named, anonymous := map[string]bool{}, 0
	for _, e := range c.order {
		id := e.node.Meta.Get("id").Str()
		if id != "" && named[id] {
			c.fail(e.node, "two schemas have the id "+quoted(id), "give each its own id")
		}
		named[id] = true
		if e.recursive && c.RefuseCycle {
			c.fail(e.node, "the schema is recursive", `allow it with cycles: "ref"`)
		}
		shared := e == top || id != "" || e.recursive || c.ReuseByRef && e.uses > 1
		if !shared || e.isReference() || isUnknown(e.use) {
			continue
		}
		target := "#"
		e.name = id
		if id == "" && e != top {
			e.name = fmt.Sprint("__schema", anonymous)
			anonymous++
		}
		if e.name != "" {
			target = "#/" + c.section() + "/" + jsontree.EscapeStep(e.name)
		}
		e.body = shallowCopy(e.use)
		e.use.Members = nil
		e.use.Set("$ref", text(target))
	}
}

func (c *zod4) inherit(e *entry) {
	if e.inherited || e.base == nil {
		return
	}
	e.inherited = true
	c.inherit(e.base)
	parent := c.entries[e.node.Parent]
	own := shallowCopy(e.body)
	switch {
	case isUnknown(e.base.use):
		e.body.Kind, e.body.Members = jsontree.Unknown, nil
		return
	case e.base.isReference() && c.Target != Target20:
		// Older drafts ignore the keywords beside a $ref.
		e.body.Set("allOf", list(append(slices.Clone(own.Get("allOf").Elements()), e.base.use)...))
	case e.base == parent:
		// A copy already says everything that its parent does.
		for _, keyword := range []string{"$ref", "allOf"} {
			e.body.Set(keyword, cmp.Or(own.Get(keyword), parent.use.Get(keyword)))
		}
	default:
		assign(assign(e.body, e.base.use), own)
		e.body.Span = e.base.use.Span
	}
	dropRepeated(e, e.base)
	if parent != nil && parent != e.base {
		c.inherit(parent)
		if parent.isReference() {
			e.body.Set("$ref", parent.use.Get("$ref"))
			dropRepeated(e, parent)
		}
	}
}

// dropRepeated removes the keywords that the definition which e refers to already has.
func dropRepeated(e, referred *entry) {
	if referred.body == referred.use {
		return
	}
	e.body.Members = slices.DeleteFunc(slices.Clone(e.body.Members), func(member jsontree.Member) bool {
		return member.Key != "$ref" && member.Key != "allOf" && jsontree.Equal(member.Value, referred.body.Get(member.Key))
	})
}

func (c *zod4) document(top *entry) *jsontree.Value {
	if isUnknown(top.body) {
		return top.body
	}
	result := objectAt(top.body.Span)
	if dialect := map[string]string{Target20: Draft20, Target07: Draft07, target04: Draft04}[c.Target]; dialect != "" {
		result.Set("$schema", text(dialect))
	}
	if top.name != "" {
		assign(result, top.use)
	} else {
		assign(result, top.body)
	}
	definitions := jsontree.NewObject()
	for _, e := range c.order {
		if e.name != "" {
			addProperty(definitions, Field{Name: e.name, Span: e.node.Span}, with(e.body, "id", nil))
		}
	}
	if len(definitions.Members) > 0 {
		result.Set(c.section(), definitions)
	}
	return result
}
