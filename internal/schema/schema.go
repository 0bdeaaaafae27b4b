// Package schema is the input schema of a definition as its author wrote it (Zod, a raw shape or
// JSON Schema), and its conversion to the JSON Schema that each host, SDK and exporter produces.
// Converted values keep the spans of the nodes that they came from.
package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Library is what built a node.
type Library uint8

// The libraries. Raw shapes, JSON Schema and unknown values belong to none.
const (
	NoLibrary Library = iota
	Zod3
	Zod4
	ZodMini
)

// IsZod4 covers both of Zod 4's interfaces.
func (l Library) IsZod4() bool { return l >= Zod4 }

// A Kind is the type of a node. Its value is the name of the Zod function or method that makes it.
type Kind string

// The kinds that are not Zod types.
const (
	Undetermined Kind = "undetermined" // cannot be known, so no rule may conclude anything from it
	JSON         Kind = "json"         // Value is JSON Schema, or whatever else was given; Inner is the type that it also stands for
	Standard     Kind = "standard"     // the root of another library's type: Value is what it converts to, and Inner what it lets through
	Shape        Kind = "shape"        // a plain object of Fields, at least one of them a Zod type
)

// The Zod types, with the parts of a Node that each uses.
const (
	String    Kind = "string"
	Number    Kind = "number"
	Boolean   Kind = "boolean"
	BigInt    Kind = "bigint"
	Date      Kind = "date"
	Symbol    Kind = "symbol"
	Null      Kind = "null"
	Undefined Kind = "undefined"
	Void      Kind = "void"
	Never     Kind = "never"
	Any       Kind = "any"
	Unknown   Kind = "unknown"
	NaN       Kind = "nan"
	File      Kind = "file"
	Function  Kind = "function"
	Custom    Kind = "custom"
	Transform Kind = "transform" // Zod 4's; it stands on one side of a Pipe

	Literal    Kind = "literal"         // Values
	Enum       Kind = "enum"            // Values
	NativeEnum Kind = "nativeEnum"      // Values; Value is the object, reverse entries included
	Template   Kind = "templateLiteral" // Value is the pattern

	Object        Kind = "object" // Fields, Extra, Rest
	Array         Kind = "array"  // Inner
	Set           Kind = "set"    // Inner
	Tuple         Kind = "tuple"  // Members, Rest
	Record        Kind = "record" // Key, Inner, Extra
	Map           Kind = "map"    // Key, Inner
	Union         Kind = "union"  // Members
	Xor           Kind = "xor"    // Members
	Discriminated Kind = "discriminatedUnion"
	Intersection  Kind = "intersection" // two Members

	// The rest wrap Inner.
	Optional    Kind = "optional"
	NonOptional Kind = "nonoptional"
	Nullable    Kind = "nullable"
	Default     Kind = "default"  // Value
	Prefault    Kind = "prefault" // Value
	Catch       Kind = "catch"    // Value, absent when it depends on the error
	Readonly    Kind = "readonly"
	Branded     Kind = "brand"
	Promise     Kind = "promise"
	Lazy        Kind = "lazy"
	Success     Kind = "success"
	Refined     Kind = "refine"      // Zod 3's; in Zod 4 a refinement is a check
	Transformed Kind = "transformed" // Zod 3's .transform()
	Preprocess  Kind = "preprocess"  // Zod 3's
	Pipe        Kind = "pipe"        // Inner, then Out
	Codec       Kind = "codec"       // Inner, then Out
)

// Extra says what becomes of the keys that an object or a record does not declare.
type Extra uint8

// The choices. Zod 4 objects use Rest for all but the first.
const (
	Strip Extra = iota
	Strict
	Passthrough
	Partial // a record that needs none of its keys
)

// A Node is one type in a schema. Identity matters, since converters turn a node that they meet
// twice into a reference, and nodes may form cycles.
type Node struct {
	Kind    Kind
	Library Library
	Behind  int         // how many minor releases its Zod 4 is older than NewestMinor
	Span    source.Span // the call that made the type, before any chained checks

	Meta   *jsontree.Value // an object holding the description and, in Zod 4, any other metadata
	Coerce bool
	Checks []Check
	Extra  Extra

	Inner, Out, Key, Rest *Node
	Members               []*Node
	Fields                []Field
	Values                []*jsontree.Value
	Value                 *jsontree.Value
	// Foreign is the JavaScript type of a literal or default that JSON lacks: "bigint" or "undefined".
	Foreign string
	// LacksValue says that a default or an enum was given none.
	LacksValue bool

	// Parent is the Zod 4 node that this one copies, with a check or metadata added.
	Parent *Node
	// Ignored is, on a JSON node, the Zod 4 schema that zod-to-json-schema was given and could not read.
	Ignored *Node

	// Assumed is set on a type that was taken for Zod 3, and may be Zod 4.
	Assumed bool

	// Live is the value in the sandbox. Only the code that builds nodes reads it.
	Live any
}

// A Field is one key of an object or a raw shape.
type Field struct {
	Name string
	Span source.Span // the key
	Node *Node
	// Optional says that a Zod 3 type accepts undefined, which only running its effects can tell.
	Optional bool
}

// MayBeAbsent reports whether a caller may leave the field out.
func (f Field) MayBeAbsent() bool {
	return f.Optional || f.Node.Library.IsZod4() && Absence(f.Node, true)
}

// A CheckKind is the sort of a check.
type CheckKind string

// The checks. Bounds apply to a length, a size or the value, as the node's kind implies.
const (
	Min        CheckKind = "min"
	Max        CheckKind = "max"
	Length     CheckKind = "length"
	MultipleOf CheckKind = "multipleOf"
	Finite     CheckKind = "finite"
	Format     CheckKind = "format" // Name is Zod 4's word for it, such as "email", "regex" or "safeint"
	Mime       CheckKind = "mime"
	Refinement CheckKind = "refine"
	Overwrite  CheckKind = "overwrite" // Name is the method, such as "trim"
)

// A Check is one constraint on a type.
type Check struct {
	Kind      CheckKind
	Name      string
	Value     *jsontree.Value // the bound, the affix, the IP version or the media types
	Exclusive bool
	Pattern   *jsontree.Value // the source of a regular expression
	Flags     string
	Lax       bool // a date and time that RFC 3339 does not allow
	// Foreign words a bound that is neither a number nor a date, and is "" for any other.
	Foreign string
	Span    source.Span // of a refinement, or of such a bound
	Live    any         // as in Node
}

// NewestMinor is that of Zod 4.6, the release that the converter is tested against.
const NewestMinor = 6

// Minor returns the minor release of the Zod 4 that built the node. Each converts a little differently.
func (n *Node) Minor() int { return NewestMinor - n.Behind }

// Description returns the node's own description, or nil.
func (n *Node) Description() *jsontree.Value {
	if description := n.Meta.Get("description"); description.Truthy() {
		return description
	}
	return nil
}

// IsWrapper reports whether n takes the same sort of input as n.Inner.
func (n *Node) IsWrapper() bool {
	switch n.Kind {
	case Optional, NonOptional, Nullable, Default, Prefault, Catch, Readonly, Branded, Lazy,
		Refined, Transformed, Pipe, Codec:
		return true
	default:
		return false
	}
}

// maxWrappers ends the unwrapping of a lazy type that returns itself.
const maxWrappers = 100

// Layers returns n and each type that it wraps, from the outside in.
func (n *Node) Layers() []*Node {
	layers := []*Node{n}
	for n.IsWrapper() && len(layers) < maxWrappers {
		n = n.Inner
		layers = append(layers, n)
	}
	return layers
}

// Core returns the type that n's wrappers hold.
func (n *Node) Core() *Node {
	layers := n.Layers()
	return layers[len(layers)-1]
}

// Children returns the nodes that n is made of.
func (n *Node) Children() []*Node {
	children := slices.Grow([]*Node(nil), len(n.Members)+len(n.Fields))
	add := func(nodes ...*Node) {
		for _, child := range nodes {
			if child != nil {
				children = append(children, child)
			}
		}
	}
	add(n.Key, n.Inner, n.Out)
	add(n.Members...)
	for _, field := range n.Fields {
		add(field.Node)
	}
	add(n.Rest)
	return children
}

// Walk calls visit once for each node that n reaches, itself included, before its children are read.
func (n *Node) Walk(visit func(*Node)) {
	seen := map[*Node]bool{}
	var walk func(*Node)
	walk = func(node *Node) {
		if node == nil || seen[node] {
			return
		}
		seen[node] = true
		visit(node)
		for _, child := range node.Children() {
			walk(child)
		}
	}
	walk(n)
}

// Written names a type as its author would know it, such as "z.tuple()" or ".readonly()".
func (n *Node) Written() string {
	switch {
	case n.Kind == Transformed || n.Kind == Pipe && n.Out.Kind == Transform:
		return ".transform()"
	case n.Kind == Pipe && n.Inner.Kind == Transform:
		return "z.preprocess()"
	case n.IsWrapper() && n.Kind != Lazy && n.Kind != Codec:
		return "." + string(n.Kind) + "()"
	case n.Coerce:
		return "z.coerce." + string(n.Kind) + "()"
	default:
		return "z." + string(n.Kind) + "()"
	}
}

// HasUnknown reports whether any part of a schema, which may be nil, could not be determined.
func (n *Node) HasUnknown() (found bool) {
	if n != nil {
		n.Walk(func(part *Node) { found = found || part.Kind == Undetermined || part.Value.HasUnknown() })
	}
	return found
}
