package zod

import (
	"math/big"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// live is the part of a node that exists only in the sandbox.
type live struct {
	object *goja.Object // made on first use
	real   bool         // the object is a real Zod type, which parses for itself
	class  string       // where the kind does not imply it

	// fill completes a node whose parts may not exist yet: a shape with getters, or a lazy type.
	fill    func(*schema.Node)
	filled  bool
	settled bool

	effect        goja.Value   // the author's function, or the value of a default
	values        []goja.Value // of a literal or an enum
	entries       goja.Value   // of an enum
	discriminator goja.Value
	messages      goja.Value // the params given to the constructor
	cache         map[string]goja.Value
}

func liveOf(n *schema.Node) *live {
	if n.Live == nil {
		n.Live = &live{}
	}
	return n.Live.(*live)
}

// open returns n with its direct parts in place.
func open(n *schema.Node) *schema.Node {
	if l := liveOf(n); l.fill != nil && !l.filled {
		l.filled = true
		l.fill(n)
	}
	return n
}

// node returns the type that a value stands for. Anything that is no Zod type gives a JSON node.
func (m *model) node(value goja.Value) *schema.Node {
	if n := m.zodNode(value); n != nil {
		return n
	}
	if m.realm.IsUnknown(value) {
		return m.undetermined(value)
	}
	if m.isZ(value) { // z, for z.string()
		return &schema.Node{Kind: schema.JSON, Value: jsontree.NewString("z")}
	}
	snapshot := m.snapshot(value)
	return &schema.Node{Kind: schema.JSON, Span: snapshot.Where(), Value: snapshot}
}

func (m *model) undetermined(value goja.Value) *schema.Node {
	return &schema.Node{Kind: schema.Undetermined, Span: m.realm.Snapshot(value).Where()}
}

// zodNode returns nil for a value that is not known to be a Zod type.
func (m *model) zodNode(value goja.Value) *schema.Node {
	object, ok := value.(*goja.Object)
	if !ok {
		return nil
	}
	if n := m.nodes[object]; n != nil || m.realm.IsUnknown(object) || m.isZ(object) {
		return n
	}
	return m.readReal(object)
}

func (m *model) nodesOf(array goja.Value) []*schema.Node {
	var nodes []*schema.Node
	for _, item := range m.items(array) {
		nodes = append(nodes, m.node(item))
	}
	return nodes
}

// object returns the value that the linted code sees for a node.
func (m *model) object(n *schema.Node) goja.Value {
	switch {
	case n == nil:
		return goja.Undefined()
	case n.Kind == schema.JSON:
		return m.toJS(n.Value)
	case n.Kind == schema.Undetermined:
		return m.realm.Unknown("a Zod type")
	}
	l := liveOf(n)
	if l.object == nil {
		l.object = m.vm.CreateObject(m.prototype(n.Library, className(n)))
		m.nodes[l.object] = n
	}
	return l.object
}

func (m *model) objects(nodes []*schema.Node) goja.Value {
	values := make([]any, len(nodes))
	for i, n := range nodes {
		values[i] = m.object(n)
	}
	return m.vm.NewArray(values...)
}

// copied returns a new node that says what n says.
func copied(n *schema.Node) *schema.Node {
	clone, l := *n, *liveOf(n)
	l.object, l.real, l.settled, l.cache = nil, false, false, nil
	clone.Live, clone.Checks, clone.Parent = &l, slices.Clip(n.Checks), nil
	switch {
	case n.Kind == schema.Lazy:
		l.filled = false // the getter is called afresh, so a copy shares nothing
	case l.fill != nil && !l.filled:
		l.fill = func(clone *schema.Node) { clone.Fields = open(n).Fields }
	}
	return &clone
}

// child is copied for a method that adds a check or metadata. Zod 4 then remembers the parent.
func child(n *schema.Node) *schema.Node {
	clone := copied(n)
	if n.Library.IsZod4() {
		clone.Parent = n
		if n.Meta.Get("id") != nil {
			clone.Meta = merged(n.Meta, nil).Set("id", nil)
		}
	}
	return clone
}

// annotated is child for metadata, with which Zod 4 keeps even what a lazy type has resolved to.
func annotated(n *schema.Node) *schema.Node {
	clone := child(n)
	if n.Kind == schema.Lazy && n.Library.IsZod4() {
		liveOf(clone).fill = func(clone *schema.Node) { clone.Inner = open(n).Inner }
	}
	return clone
}

// variant is copied for a method that changes the type. Zod 4 then forgets the metadata.
func variant(n *schema.Node) *schema.Node {
	clone := copied(n)
	if n.Library.IsZod4() {
		clone.Meta = nil
	}
	return clone
}

func merged(meta, more *jsontree.Value) *jsontree.Value {
	result := jsontree.NewObject()
	for _, member := range slices.Concat(meta.Entries(), more.Entries()) {
		result.Set(member.Key, member.Value)
	}
	return result
}

// A factory that calls itself through z.lazy or a getter describes a schema without end.
const (
	maxDepth = 200
	maxNodes = 100_000
)

// settle completes everything that n reaches, so that the tree can be read without the sandbox.
// Rules read settled nodes while flow analysis settles others, so this must leave them as they are.
func (m *model) settle(n *schema.Node) *schema.Node {
	room := maxNodes
	var visit func(n *schema.Node, depth int)
	visit = func(n *schema.Node, depth int) {
		l := liveOf(n)
		if l.settled {
			return
		}
		l.settled, n.Assumed = true, m.assumed
		room--
		isCut := room < 0 || depth > maxDepth
		m.wasCut = m.wasCut || isCut
		if isCut || m.vm.Try(func() { m.complete(open(n)) }) != nil {
			*n = schema.Node{Kind: schema.Undetermined, Span: n.Span, Assumed: m.assumed, Live: &live{settled: true}}
			return
		}
		for _, part := range n.Children() {
			visit(part, depth+1)
		}
		if n.Parent != nil {
			visit(n.Parent, depth)
		}
	}
	visit(n, 0)
	return n
}

// complete runs what a converter would run: the suppliers of defaults, and Zod 3's test of optionality.
func (m *model) complete(n *schema.Node) {
	switch n.Kind {
	case schema.Default, schema.Prefault:
		m.setValue(n, m.fallback(n, goja.Undefined()))
	case schema.Catch:
		if n.Library.IsZod4() {
			_ = m.vm.Try(func() { m.setValue(n, m.fallback(n, goja.Undefined())) }) // then it has no value
		}
	}
	n.Fields = slices.Clone(n.Fields) // a copy of a type shares them
	for i, field := range n.Fields {
		if field.Node.Library == schema.Zod3 || field.Node.Kind == schema.Undetermined {
			optional := true // which is what zod-to-json-schema concludes when an effect throws
			_ = m.vm.Try(func() { optional = m.accepts(field.Node, goja.Undefined()) })
			n.Fields[i].Optional = optional
		}
	}
}

func (m *model) fallback(n *schema.Node, context goja.Value) goja.Value {
	effect := liveOf(n).effect
	if _, supplier := goja.AssertFunction(effect); supplier && !m.realm.IsUnknown(effect) {
		return m.invoke(effect, context)
	}
	return effect
}

func (m *model) setValue(n *schema.Node, value goja.Value) {
	n.Value, n.Foreign = m.snapshot(value), foreignType(value)
}

func foreignType(value goja.Value) string {
	switch {
	case goja.IsUndefined(value):
		return "undefined"
	case goja.IsBigInt(value):
		return "bigint"
	default:
		return ""
	}
}

// bound returns a check's limit as a number. Dates count milliseconds.
func (m *model) bound(value goja.Value) *jsontree.Value {
	switch {
	case m.realm.IsUnknown(value):
		return &jsontree.Value{Kind: jsontree.Unknown}
	case goja.IsBigInt(value):
		number, _ := value.Export().(*big.Int).Float64()
		return jsontree.NewNumber(number)
	default:
		return &jsontree.Value{Kind: jsontree.Number, Number: value.ToFloat(), Provenance: m.realm.ProvenanceOfArgument(value)}
	}
}
